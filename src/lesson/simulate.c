/* Runs a recorded script to its end, within limits that keep any lesson quick to open. */
#include "lesson/machines.h"
#include "lesson/staging.h"

enum {
    /* For all the runs of one step together: well within its time limit. */
    MAX_STEP_INSTRUCTIONS = 4 * 1000 * 1000,
    MAX_STEP_RUNS = 256,
    /* What one run's simulated memory may grow to, and what its snapshots may take. */
    MAX_RUN_BYTES = 192 << 20,
    HISTORY_BYTES = 24 << 20,
    PASSING_HISTORY_BYTES = 1 << 10, /* A run that is not shown needs no trace and no way back. */
    EFFORT_BETWEEN_CHECKS = 2000,
    /* Progress is reported after about a fifth of a second, and then often. */
    CHECKS_BEFORE_REPORTS = 400,
    CHECKS_BETWEEN_REPORTS = 50,
};

void staging_drop_passing_run(Staging *staging)
{
    if (staging->passing_history)
        history_free(staging->passing_history);
    staging->passing_history = NULL;
    arena_free(&staging->passing_arena);
}

static SystemOptions *read_options(lua_State *lua, Arena *arena)
{
    int line = (int)table_integer(lua, "machine_line", 0);
    Machine *machine = arena_new(arena, Machine);
    lua_getfield(lua, -1, "machine");
    machine_read(lua, machine, line);
    lua_pop(lua, 1);

    SystemOptions *options = arena_new(arena, SystemOptions);
    options->machine = machine;
    options->program = compile_recorded(lua, machine);
    options->script = read_script(lua, options->program, machine, arena);
    options->timed = true;
    options->max_output_mib = 1;
    options->sanitize = table_boolean(lua, "sanitize");
    int64_t left = MAXIMUM(1, MAX_STEP_INSTRUCTIONS - staging_of(lua)->instructions);
    /* A challenge's cases have a limit each, so that a slow answer is not taken for an endless one.
     */
    options->max_instructions = table_integer(lua, "max_instructions", left);
    return options;
}

static bool is_cancelled(Staging *staging)
{
    const StageOptions *options = staging->options;
    int checks = ++staging->checks;
    return options->report && checks >= CHECKS_BEFORE_REPORTS &&
           checks % CHECKS_BETWEEN_REPORTS == 0 &&
           !options->report(options->report_context, (int64_t)checks * EFFORT_BETWEEN_CHECKS);
}

static void explore(lua_State *lua, History *history, int line)
{
    /* Only counting decides a student's marks, so that they are the same on every computer. */
    bool is_students = staging_of(lua)->options->edited_code != NULL;
    bool has_ended = false;
    while (!has_ended) {
        if (is_students)
            sandbox_stop_clock(sandbox_of(lua));
        has_ended = history_explore(history, EFFORT_BETWEEN_CHECKS);
        if (is_students)
            sandbox_start_clock(sandbox_of(lua));
        sandbox_check_time(
            lua, line,
            "this step was stopped because its runs take too long: is a loop endless, "
            "or a launch far too large?");
        if (heap_size(system_heap(history_system(history))) > MAX_RUN_BYTES)
            sandbox_fail(lua, line, NULL, "this run was stopped: it writes more than 192 MiB");
        if (is_cancelled(staging_of(lua)))
            sandbox_fail(lua, line, NULL, "this run was cancelled");
    }
    const System *system = history_system(history);
    array_each (activity, &history_outcome(history)->activities)
        if (activity->run)
            staging_of(lua)->instructions +=
                run_counters(activity->run, system_options(system)->program).instructions;
}

static void refuse_failure(lua_State *lua, const History *history, int line)
{
    const Fault *fault = &history_outcome(history)->fault;
    if (fault->kind != FAULT_NONE) {
        Span span = fault->span.source ? fault->span : (Span){sandbox_of(lua)->source, line};
        report_error(sandbox_of(lua)->diagnostics, span, "%s", fault->message);
        sandbox_abandon(lua);
    }
    const Activity *failure = system_failure(history_system(history));
    if (failure)
        sandbox_fail(lua, failure->span.line, NULL, "%s fails with %s: %s", failure->call,
                     failure->error, failure->problem);
}

static void describe_racer(lua_State *lua, Stage *stage, int prepared)
{
    Racer *racer = &stage->racers[stage->racer_count - 1];
    racer->first_cycle = first_shown_cycle(history_outcome(racer->history), prepared);
    if (!table_enter(lua, "code"))
        return;
    table_each (lua, "defines", i)
        arena_push(&stage->arena, &racer->defines, top_string(lua, &stage->arena));
    lua_pop(lua, 1);
}

int host_simulate(lua_State *lua)
{
    Staging *staging = staging_of(lua);
    Stage *stage = staging->stage;
    int line = (int)table_integer(lua, "line", 0);
    int prepared = (int)table_integer(lua, "prepared", 0);
    if (!stage)
        sandbox_fail(lua, line, "measure", "measure may only be called inside a step's functions");
    if (++staging->run_count > MAX_STEP_RUNS)
        sandbox_fail(lua, line, NULL, "a step may make at most %d runs", MAX_STEP_RUNS);
    bool is_shown = table_boolean(lua, "shown") && stage->racer_count < MAX_RACERS;

    SystemOptions *options = read_options(lua, is_shown ? &stage->arena : &staging->passing_arena);
    History *history = history_new(options, is_shown ? HISTORY_BYTES : PASSING_HISTORY_BYTES);
    if (is_shown)
        stage->racers[stage->racer_count++].history = history;
    else
        staging->passing_history = history;
    explore(lua, history, line);

    if (!table_boolean(lua, "may_fail"))
        refuse_failure(lua, history, line);
    if (is_shown)
        describe_racer(lua, stage, prepared);
    push_result(lua, history, prepared);
    staging_drop_passing_run(staging);
    return 1;
}
