/* A pane is one picture's place on the screen. This is what can fill one: a view of a run, or a
 * stage's figure, drawing, goals or difference. Each kind says how high it wants to be, and draws
 * itself. */
#pragma once

#include "lesson/stage.h"
#include "player/panes/layout.h"

typedef struct PaneContent PaneContent;

/* All that the panes of one frame are drawn from. */
typedef struct PaneContext {
    const Phrases *phrases;
    Scene scenes[MAX_RACERS];
    int track_count;
    const PaneContent *main;

    const Stage *stage;       /* NULL where only views are shown. */
    bool is_veiled;           /* Its figure and drawing are kept back for now. */
    const char *answer_place; /* Where the code is that its goals speak of. */
    bool is_short_of_rows;    /* Long explanations are cut to their first sentences. */
    bool is_folded;           /* What can fold takes as few rows as it can. */
} PaneContext;

typedef struct PaneOps {
    /* Whether the stage has something of this kind to show. */
    bool (*is_in)(const Stage *stage);
    Heights (*measure)(const PaneContent *content, const PaneContext *context, int width);
    /* The columns that it has a use for, if it stands without a run. May be NULL. */
    int (*useful_width)(const PaneContext *context);
    /* Only a view is drawn for a second track. What can be scrolled is noted in `viewports`. */
    void (*draw)(const PaneContent *content, const PaneContext *context, int track, Pane pane,
                 Viewports *viewports);
} PaneOps;

extern const PaneOps view_pane, figure_pane, drawing_pane, goals_pane, difference_pane;

struct PaneContent {
    const PaneOps *ops;
    const View *view; /* NULL in the other kinds, which belong to no track. */
    PaneRank rank;
    int scroll;
};
