/* Gives each picture its pane. In an A/B comparison both runs get the same layout, side by side or
 * one above the other, so that the eye can compare them. */
#pragma once

#include "player/panes/pane_set.h"

typedef struct ArrangeRules {
    int screen_width;
    int padding;        /* Blank rows under each picture. */
    bool is_one_column; /* However wide the screen is. */
    bool is_calm;       /* See TileLayout. */
    /* Two ways out where not everything fits. */
    bool may_fold;
    const View *favourite; /* If not NULL, it is shown whole before any other view gets room. */
    /* While a question is open, the code is worth more than pictures in which nothing has happened.
     */
    bool puts_code_first;
    bool has_no_fillers;
} ArrangeRules;

typedef struct PanePlacement {
    Pane panes[MAX_RACERS]; /* For each track; of height 0 if it is left out. */
    Viewports viewports;    /* Of the first, once it is drawn. */
} PanePlacement;

typedef struct PanePlacements {
    PanePlacement items[MAX_TILES]; /* In the order of the PaneSet. */
    int count;
    bool is_folded;
    bool is_complete; /* Every picture that was asked for has the height that it needs. */
} PanePlacements;

void panes_arrange(const PaneSet *panes, const PaneContext *context, ArrangeRules rules, Pane area,
                   PanePlacements *placements);

/* Whether the picture at `index`, which may be NONE, is on the screen. */
bool is_placed(const PanePlacements *placements, int index);
/* The index of the picture at that cell of the screen, or NONE. Sets `track` to the one shown. */
int placed_at(const PanePlacements *placements, int row, int column, int *track);
/* The row below the lowest picture, and at least `top`. */
int placements_bottom(const PanePlacements *placements, int top);
void placements_move_down(PanePlacements *placements, int rows);
