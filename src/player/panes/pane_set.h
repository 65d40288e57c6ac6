/* The pictures that are to be shown, from top to bottom. Which of them fit the screen, and where,
 * is worked out anew for each frame: see arrange.h. */
#pragma once

#include "player/panes/pane.h"

typedef struct PaneSet {
    PaneContent items[MAX_TILES];
    int count;
    int focus; /* The one that the user has picked, or NONE. */
    bool is_zoomed;
    bool has_chosen_main; /* The main view was asked for, and so must not make way for another. */
} PaneSet;

void panes_clear(PaneSet *panes);
/* A view that is there already keeps its place and its rank. */
void panes_add_view(PaneSet *panes, const View *view, PaneRank rank);
/* Adds a pane of that kind if the stage has something for it. */
void panes_add_from_stage(PaneSet *panes, const PaneOps *ops, const Stage *stage, PaneRank rank);
/* Makes it the main view, which gets room first and so is sure to be seen. */
void panes_show(PaneSet *panes, const View *view);
void panes_remove(PaneSet *panes, int index);
void panes_unfocus(PaneSet *panes);

/* The index of the pane that shows `view`, or NONE. */
int panes_find(const PaneSet *panes, const View *view);
/* The one that narrates and sets the time scale; NULL if there are no panes. */
const PaneContent *panes_main(const PaneSet *panes);
/* Whether the main picture's time scale is too coarse for single cycles. */
bool panes_step_by_event(const PaneSet *panes);
