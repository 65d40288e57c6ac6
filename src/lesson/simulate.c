/* Runs a recorded script to its end, within limits that keep any lesson quick to open. */
#include "lesson/lua/machines.h"
#include "lesson/staging.h"

enum {
    /* For all the runs of one step together: some seconds' worth, and far above a bundled step. */
    MAX_STEP_INSTRUCTIONS = 4 * 1000 * 1000,
    MAX_STEP_SECTORS = 4 * 1000 * 1000,
    SECTORS_PER_ATOMIC = 16,
    SECTORS_PER_SHARED_ACCESS = 6,
    /* Copies take slices too, but count as neither. */
    MAX_STEP_SLICES = 2 * MAX_STEP_INSTRUCTIONS / SLICE_EFFORT,
    MAX_STEP_RUNS = 256,
    /* What one run's simulated memory may grow to, and what its snapshots may take. */
    MAX_RUN_BYTES = 192 << 20,
    HISTORY_BYTES = 24 << 20,
    PASSING_HISTORY_BYTES = 1 << 10, /* A run that is not shown needs no trace and no way back. */
    /* Progress is reported after about a fifth of a second, and then often. */
    SLICES_BEFORE_REPORTS = 400,
    SLICES_BETWEEN_REPORTS = 50,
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

int host_buffer_names(lua_State *lua)
{
    Diagnostics *diagnostics = sandbox_of(lua)->diagnostics;
    int reported = diagnostics->list.count;
    const Script *script = read_options(lua, &staging_of(lua)->passing_arena)->script;
    /* Warnings about code that is not being run would only puzzle. */
    diagnostics->list.count = reported;
    lua_newtable(lua);
    for (int i = 0; i < script->buffers.count; i++) {
        lua_pushstring(lua, script->buffers.items[i].name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static bool is_cancelled(const Staging *staging)
{
    const StageOptions *options = staging->options;
    return options->report && staging->slices >= SLICES_BEFORE_REPORTS &&
           staging->slices % SLICES_BETWEEN_REPORTS == 0 &&
           !options->report(options->report_context, staging->slices * SLICE_EFFORT);
}

/* What launches have counted so far. Those that have ended are added up only once. */
typedef struct {
    Counters ended;
    int first_open;
} Tally;

static Counters tally_launches(Tally *tally, const System *system)
{
    Counters open = {0};
    for (int i = tally->first_open; i < system_activity_count(system); i++) {
        const Activity *activity = system_activity(system, i);
        bool is_settled = i == tally->first_open && activity->end <= system_now(system);
        tally->first_open += is_settled;
        if (activity->run && activity->moving != NEVER) {
            Counters counters = run_counters(activity->run, system_options(system)->program);
            counters_add(is_settled ? &tally->ended : &open, &counters);
        }
    }
    counters_add(&open, &tally->ended);
    return open;
}

/* Following a sector through the caches takes about as long as an instruction does. The other
 * accesses are followed lane by lane, and count as so many sectors. */
static int64_t sectors_of(const Counters *counters)
{
    return counters->global_load_sectors + counters->global_store_sectors +
           counters->local_load_sectors + counters->local_store_sectors +
           counters->texture_sectors + SECTORS_PER_ATOMIC * counters->atomic_requests +
           SECTORS_PER_SHARED_ACCESS *
               (counters->shared_load_requests + counters->shared_store_requests);
}

static void check_limits(lua_State *lua, const System *system, int line)
{
    const Staging *staging = staging_of(lua);
    /* A student's slow answer must get its marks, so only its instructions are limited. */
    bool is_too_much = staging->sectors > MAX_STEP_SECTORS || staging->slices > MAX_STEP_SLICES;
    if (is_too_much && !staging->options->edited_code)
        sandbox_fail(lua, line, NULL,
                     "this step was stopped because its runs move too much data: is a loop "
                     "endless, or a launch far too large?");
    if (heap_size(system_heap(system)) > MAX_RUN_BYTES)
        sandbox_fail(lua, line, NULL, "this run was stopped because it writes more than %d MiB",
                     MAX_RUN_BYTES >> 20);
    if (is_cancelled(staging))
        sandbox_fail(lua, line, NULL, "this run was cancelled");
}

void staging_end_slice(lua_State *lua)
{
    /* No clock may decide a student's marks. */
    if (staging_of(lua)->options->edited_code)
        budget_excuse_stretch(sandbox_of(lua)->budget);
    sandbox_spend(lua, 0);
}

static void explore(lua_State *lua, History *history, int line)
{
    Staging *staging = staging_of(lua);
    Tally tally = {0};
    Counters counted = {0};
    for (bool has_ended = false; !has_ended;) {
        has_ended = history_explore(history, SLICE_EFFORT);
        staging->slices++;
        int64_t sectors_before = sectors_of(&counted);
        counted = tally_launches(&tally, history_system(history));
        staging->sectors += sectors_of(&counted) - sectors_before;
        check_limits(lua, history_system(history), line);
        staging_end_slice(lua);
    }
    if (!table_boolean(lua, "max_instructions"))
        staging->instructions += counted.instructions;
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
    if (staging->blame == BLAME_EDITED_CODE)
        staging->blame = BLAME_EDITED_RUN;
    explore(lua, history, line);

    if (!table_boolean(lua, "may_fail"))
        refuse_failure(lua, history, line);
    staging->blame = BLAME_LESSON;
    if (is_shown)
        describe_racer(lua, stage, prepared);
    push_result(lua, history, prepared);
    staging_drop_passing_run(staging);
    return 1;
}
