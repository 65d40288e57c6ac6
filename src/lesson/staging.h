/* What the parts of lesson/ share while one step is being staged.
 *
 * Staging can be suspended, and a C function that Lua suspends loses its local variables (Lua 5.4
 * manual, section 4.5). So whatever is half done is kept here. */
#pragma once

#include "lesson/lesson.h"
#include "lesson/lua/tables.h"

/* Simulation goes in bursts of about so many warp instructions, with the limits checked between. */
enum { BURST_EFFORT = 2000 };

/* The run that is being simulated. */
typedef struct OpenRun {
    History *history; /* NULL between runs. */
    int line;         /* Of the lesson, to blame for it. */
    bool is_shown, has_ended;
    Counters counted; /* By all its launches so far. */
    Counters settled; /* By those before `first_open`, which have ended and are added up once. */
    int first_open;
} OpenRun;

/* The lesson's own picture that is being drawn. The last moment is drawn first. */
typedef struct OpenDrawing {
    Cycle cycle;
    Drawing last; /* Has no cells until it has been drawn. */
} OpenDrawing;

typedef struct Staging {
    Lesson *lesson;
    Stage *stage;
    int step;
    StageOptions options;

    Map programs; /* By all that their compilation depends on. */
    Blame blame;  /* For an error now. */
    OpenRun run;
    OpenDrawing drawing;

    /* What the step has used so far. */
    int run_count;
    int64_t bursts;
    int64_t instructions; /* Of the runs that have ended, and had no limit of their own. */
    int64_t sectors;      /* That accesses have asked for. */

    /* Of a run that is measured but not shown; here so that an error cannot leak them. */
    Arena passing_arena;
    History *passing_history;
} Staging;

/* A lesson's Lua state always has a Staging as its context; only `lesson` is set while loading. */
Staging *staging_of(lua_State *lua);
void staging_drop_passing_run(Staging *staging);
/* Call after each burst. Fails if the step's time is used up, and returns true if the caller is to
 * yield. */
bool staging_end_burst(lua_State *lua);
