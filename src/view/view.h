/* A view is one picture of a run at one cycle. It is a function of the scene, keeps no state, and
 * never knows which lesson it serves. */
#pragma once

#include "base/phrases.h"
#include "system/history/history.h"
#include "view/canvas/canvas.h"

typedef struct Highlights {
    LaneMask lanes;
    uint64_t banks;
    ARRAY(int) lines;
} Highlights;

/* What a launch had done before the run's zero, and so is not counted. */
typedef struct Preparation {
    int launch;
    Counters counters;
} Preparation;

/* A warp's variables just before its last instruction, since its registers go when it ends. */
typedef struct LastValues LastValues;

/* Gathers the entries of both racers' legends, for one row beneath them. See parts.h. */
typedef struct Legend Legend;

typedef struct Scene {
    const History *history; /* Standing at `cycle`, or at its end if that is earlier. */
    Cycle cycle;
    Cycle axis_start; /* The zero of the run: cycles are shown counted from here. */
    Cycle axis_end;   /* The last cycle on a time axis: in a race, the slower run's. */
    const Preparation *preparation; /* NULL unless the zero lies within a launch. */
    const LastValues *last_values;  /* May be NULL, or another warp's. */
    const Phrases *phrases;
    const char *label;     /* In a race: "A  stride 32". Else NULL. */
    Legend *shared_legend; /* NULL for a picture that draws its own. */

    int warp; /* Into the trace's warps, or NONE to follow the first one that is resident. */
    int lane;
    int activity; /* Selected on the timeline, or NONE. */
    int line;     /* The line being explained or selected, or 0. */
    Highlights highlights;
    ARRAY(int) breakpoints;

    int scroll;             /* Rows away from where the view would put itself. */
    bool show_instructions; /* Beside the source. */
    bool show_whole_source; /* And not only the kernel that a script launches. */
    bool is_introductory;   /* Speak of threads and lines, not of warps, sectors or opcodes. */
    bool hide_outcome;      /* A prediction is open: show nothing that the future holds. */
    bool counts_seconds;    /* Not cycles: on a timeline, or where the racers' clocks differ. */
    bool is_aside;          /* In a race: another picture already shows the racer's time. */
    bool presenting;        /* For the back row: larger cells, fewer words. */
} Scene;

/* In rows, the title included. */
typedef struct Heights {
    int least; /* Below this it is left out. */
    int good;  /* It is complete. */
    int most;  /* More rows would stay empty. */
    int step;  /* If not 0, fewer than the most are fully used only in steps of so many. */
} Heights;

typedef struct View {
    const char *name;  /* As a lesson's `show` writes it. */
    const char *title; /* For tr(). */
    int least_width;
    /* The same at every cycle of a run, so that the layout holds still. */
    Heights (*measure)(const Scene *scene, int width);
    /* Draws the title rule in the first row, then the picture and its legend. */
    void (*draw)(const Scene *scene, Pane pane);
    /* One sentence on what this picture shows in this cycle; false if it has nothing to say. */
    bool (*narrate)(const Scene *scene, Text *sentence);
    /* The next cycle after `cycle` in which this picture changes, or NEVER. */
    Cycle (*next_change)(const Scene *scene, Cycle cycle);
    bool steps_by_event; /* Its time scale is too coarse for single cycles. */
} View;

/* Views run out with NULL. */
const View *view_at(int index);
const View *view_named(const char *name);

/* The warp that the scene follows; NONE if there is none. */
int scene_warp(const Scene *scene);
/* Always has a sentence: that of the first of `views` with something to say, or a general one. */
void scene_narrate(const Scene *scene, const View *const *views, int count, Text *sentence);
/* Why the scene's warp is in its state: a chain of causes as prose, one link a line. */
void scene_explain(const Scene *scene, Text *prose);
/* The value of a variable, or of `a[3]` or `p.x`, in the scene's lane; or why there is none. */
bool scene_inspect(const Scene *scene, const char *expression, Text *out);

/* The cycle at which the history must stand for last_values_take(); NEVER if the scene's warp has
 * not ended, if the scene has its values already, or if they are too far back to be worth it. */
Cycle last_values_cycle(const Scene *scene);
/* Release them with free(). */
LastValues *last_values_take(const Scene *scene) NEVER_NULL;
