/* What the parts of lesson/ share while one step is being staged. */
#pragma once

#include "lesson/lesson.h"
#include "lesson/lua/tables.h"

/* Simulation goes in slices of about so many warp instructions, with the limits checked between. */
enum { SLICE_EFFORT = 2000 };

typedef struct Staging {
    Lesson *lesson;
    Stage *stage;
    int step;
    const StageOptions *options;

    Map programs; /* By all that their compilation depends on. */
    Blame blame;  /* For an error now. */
    int run_count;
    int64_t slices;       /* Of simulation so far. */
    int64_t instructions; /* Of the runs that have ended, and had no limit of their own. */
    int64_t sectors;      /* That accesses have asked for so far. */

    /* Of a run that is measured but not shown; here so that an error cannot leak them. */
    Arena passing_arena;
    History *passing_history;
} Staging;

/* A lesson's Lua state always has a Staging as its context; only `lesson` is set while loading. */
Staging *staging_of(lua_State *lua);

/* These read the recorded script on top of the stack (see assets/lua/recorder.lua). */
const Program *compile_recorded(lua_State *lua, const Machine *machine);
Script *read_script(lua_State *lua, const Program *program, const Machine *machine, Arena *arena);

/* The text of the `cuda` or `cuda_file` on top of the stack. */
const char *read_code_text(lua_State *lua, Arena *arena);

/* host.simulate(script): runs it to its end, and returns its result. */
int host_simulate(lua_State *lua);
/* host.buffer_names(script): what its buffers would be called in a run. */
int host_buffer_names(lua_State *lua);
void staging_drop_passing_run(Staging *staging);
/* Fails if simulating has used up the time for opening a step. */
void staging_end_slice(lua_State *lua);

/* Pushes the figures of an explored run, leaving out its first `prepared` copies and launches. */
void push_result(lua_State *lua, const History *history, int prepared);
/* Sets `buffers`, in the table on top of the stack, to what they hold at the system's cycle. */
void set_buffers(lua_State *lua, const System *system);
/* Fills in the stage's drawings, from the opened step on top of the stack. Needs its pauses. */
void read_drawings(lua_State *lua, Stage *stage);
Cycle first_shown_cycle(const Outcome *outcome, int prepared);

/* The path of a lesson that a talk or a course names: one in its folder, or else a bundled one. */
const char *find_lesson(lua_State *lua, const char *id, int line);
/* Loads a lesson within the limits of the file that names it; `outer` may be NULL. */
Lesson *lesson_load_within(Sandbox *outer, const char *path, const char *language,
                           Diagnostics *diagnostics);

/* Runs a lesson's or a course's file, and pushes the fields of the `kind` that it returns. */
void run_lesson_file(lua_State *lua, const char *kind);
