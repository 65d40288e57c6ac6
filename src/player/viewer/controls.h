/* What the keys do to a viewer, once its mode has passed them by. */
#pragma once

#include "player/panes/arrange.h"
#include "player/viewer/viewer.h"

/* Whether the action depends on which pictures fit the screen. */
bool action_needs_placements(ActionKind kind);
/* `placements` may be NULL unless the action needs them. The viewer must have a track. */
void viewer_perform(Viewer *viewer, Action action, const PanePlacements *placements);
void viewer_scroll(Viewer *viewer, const PanePlacements *placements, int pane, int rows);
/* Leaves a picked pane, or else stops playing. False if there is nothing to leave. */
bool viewer_leave(Viewer *viewer);
