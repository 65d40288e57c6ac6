/* A viewer is a timeline and the pictures of it. Every mode that shows a run has one, so the keys
 * for moving in time and for looking closer work alike in all of them. */
#pragma once

#include "player/panes/pane_set.h"
#include "player/shell/shell.h"
#include "player/timeline/timeline.h"

typedef struct Viewer {
    Shell *shell;
    Timeline timeline;
    PaneSet panes;
    Pace pace; /* Unless the pictures need an even one. */
    bool show_instructions;
    Text expression; /* For PANEL_VARIABLE. */
} Viewer;

Viewer viewer_new(Shell *shell, Pace pace);
void viewer_free(Viewer *viewer);
/* Drops the tracks and the pictures. */
void viewer_clear(Viewer *viewer);
/* Makes it the main view. */
void viewer_show(Viewer *viewer, const View *view);

/* Whether times are told in seconds: on a timeline, and where the racers' cycles differ. */
bool viewer_counts_seconds(const Viewer *viewer);
Scene viewer_scene(const Viewer *viewer, int track);
