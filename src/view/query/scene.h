/* All that a picture may depend on: a run's history at one cycle, what the user has selected, and
 * how it is to be shown. The player fills one in for each frame. */
#pragma once

#include "base/phrases.h"
#include "system/history/history.h"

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

typedef struct LastValues LastValues; /* See last_values.h. */
typedef struct Legend Legend;         /* See view/widgets/legend.h. */
typedef struct Viewports Viewports;   /* See view/widgets/viewport.h. */

typedef struct TimeAxis {
    Cycle start;         /* The zero of the run: cycles are shown counted from here. */
    Cycle end;           /* In a race, the slower run's last cycle. */
    bool counts_seconds; /* Not cycles: on a timeline, or where the racers' clocks differ. */
} TimeAxis;

/* A race shows two runs side by side, each in a scene of its own. */
typedef struct RaceOptions {
    const char *label;     /* "A  stride 32". NULL outside a race. */
    Legend *shared_legend; /* NULL for a picture that draws its own. */
    bool is_aside;         /* Another picture already shows this racer's time. */
} RaceOptions;

typedef struct Audience {
    bool is_introductory; /* Speak of threads and lines, not of warps, sectors or opcodes. */
    bool is_projected;    /* For the back row: larger cells, fewer words. */
} Audience;

/* For the source view alone. */
typedef struct SourceOptions {
    bool show_instructions; /* Beside the source. */
    bool show_whole;        /* And not only the kernel that a script launches. */
} SourceOptions;

typedef struct Scene {
    const History *history; /* Standing at `cycle`, or at its end if that is earlier. */
    Cycle cycle;
    TimeAxis axis;
    /* A prediction is open, so nothing may give its answer away. See ViewContext.revealed. */
    bool hide_outcome;
    const Preparation *preparation; /* NULL unless the zero lies within a launch. */
    const LastValues *last_values;  /* May be NULL, or another warp's. */
    const Phrases *phrases;

    int warp; /* Into the trace's warps, or NONE to follow the first one that is resident. */
    int lane;
    int activity; /* Selected on the timeline, or NONE. */
    int line;     /* The line being explained or selected, or 0. */
    Highlights highlights;
    ARRAY(int) breakpoints;

    int scroll;           /* Rows away from where the view would put itself. */
    Viewports *viewports; /* If not NULL, the view notes here what it can scroll. */
    Legend *legend;       /* If not NULL, the view notes here what its marks mean. */

    RaceOptions race;
    Audience audience;
    SourceOptions source;
} Scene;

/* The warp that the scene follows; NONE if there is none. */
int scene_warp(const Scene *scene);
/* For View.measure, whose answer must not change with the cycle. */
Scene scene_at_start(const Scene *scene);
