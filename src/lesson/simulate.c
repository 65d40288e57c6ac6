/* Runs a recorded script to its end, within limits that keep any lesson quick to open. */
#include "lesson/simulate.h"

#include "lesson/code.h"
#include "lesson/lua/machines.h"
#include "lesson/results.h"
#include "lesson/script.h"

enum {
    /* For all the runs of one step together: some seconds' worth, and far above a bundled step. */
    MAX_STEP_INSTRUCTIONS = 4 * 1000 * 1000,
    MAX_STEP_SECTORS = 4 * 1000 * 1000,
    SECTORS_PER_ATOMIC = 16,
    SECTORS_PER_SHARED_ACCESS = 6,
    /* Copies take bursts too, but count as neither. */
    MAX_STEP_BURSTS = 2 * MAX_STEP_INSTRUCTIONS / BURST_EFFORT,
    MAX_STEP_RUNS = 256,
    /* What one run's simulated memory may grow to, and what its snapshots may take. */
    MAX_RUN_BYTES = 192 << 20,
    HISTORY_BYTES = 24 << 20,
    PASSING_HISTORY_BYTES = 1 << 10, /* A run that is not shown needs no trace and no way back. */
};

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

/* What all launches have counted so far. */
static Counters tally_launches(OpenRun *run)
{
    const System *system = history_system(run->history);
    Counters open = {0};
    for (int i = run->first_open; i < system_activity_count(system); i++) {
        const Activity *activity = system_activity(system, i);
        bool is_settled = i == run->first_open && activity->end <= system_now(system);
        run->first_open += is_settled;
        if (activity->run && activity->moving != NEVER) {
            Counters counters = run_counters(activity->run, system_options(system)->program);
            counters_add(is_settled ? &run->settled : &open, &counters);
        }
    }
    counters_add(&open, &run->settled);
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
    bool is_too_much = staging->sectors > MAX_STEP_SECTORS || staging->bursts > MAX_STEP_BURSTS;
    if (is_too_much && !staging->options.edited_code)
        sandbox_fail(lua, line, NULL,
                     "this step was stopped because its runs move too much data: is a loop "
                     "endless, or a launch far too large?");
    if (heap_size(system_heap(system)) > MAX_RUN_BYTES)
        sandbox_fail(lua, line, NULL, "this run was stopped because it writes more than %d MiB",
                     MAX_RUN_BYTES >> 20);
}

static void simulate_burst(lua_State *lua, Staging *staging)
{
    OpenRun *run = &staging->run;
    run->has_ended = history_explore(run->history, BURST_EFFORT);
    staging->bursts++;
    int64_t sectors_before = sectors_of(&run->counted);
    run->counted = tally_launches(run);
    staging->sectors += sectors_of(&run->counted) - sectors_before;
    check_limits(lua, history_system(run->history), run->line);
}

static void refuse_failure(lua_State *lua, const History *history, int line)
{
    const Fault *fault = &history_outcome(history)->fault;
    if (fault->kind != FAULT_NONE) {
        Span span = fault->span.source ? fault->span : (Span){sandbox_of(lua)->source, line};
        Diagnostics *diagnostics = sandbox_of(lua)->diagnostics;
        report_error(diagnostics, span, "%p", fault_message(&diagnostics->arena, fault));
        sandbox_abandon(lua);
    }
    const Activity *failure = system_failure(history_system(history));
    if (failure)
        sandbox_fail(lua, failure->span.line, NULL, "%s fails with %s: %p", failure->call,
                     failure->error, failure->cause);
}

static void describe_racer(lua_State *lua, Stage *stage, int prepared)
{
    Racer *racer = &stage->racers[stage->racer_count - 1];
    racer->first_cycle = first_shown_cycle(history_outcome(racer->history), prepared);
    Machine *base = arena_new(&stage->arena, Machine);
    int line = (int)table_integer(lua, "machine_line", 0);
    lua_getfield(lua, -1, "machine");
    machine_read_base(lua, base, line);
    lua_pop(lua, 1);
    racer->base = base;
    if (!table_enter(lua, "code"))
        return;
    table_each (lua, "defines", i)
        arena_push(&stage->arena, &racer->defines, top_string(lua, &stage->arena));
    lua_pop(lua, 1);
}

/* The script is still on top of the stack, after a yield too. */
static int simulate_to_end(lua_State *lua, int status, lua_KContext context)
{
    (void)status, (void)context;
    Staging *staging = staging_of(lua);
    OpenRun *run = &staging->run;
    assert(run->history);
    while (!run->has_ended) {
        simulate_burst(lua, staging);
        if (staging_end_burst(lua))
            return lua_yieldk(lua, 0, 0, simulate_to_end);
    }
    if (!table_boolean(lua, "max_instructions"))
        staging->instructions += run->counted.instructions;
    if (!table_boolean(lua, "may_fail"))
        refuse_failure(lua, run->history, run->line);
    staging->blame = BLAME_LESSON;

    int prepared = (int)table_integer(lua, "prepared", 0);
    if (run->is_shown)
        describe_racer(lua, staging->stage, prepared);
    push_result(lua, run->history, prepared);
    staging_drop_passing_run(staging);
    *run = (OpenRun){0};
    return 1;
}

int host_simulate(lua_State *lua)
{
    Staging *staging = staging_of(lua);
    Stage *stage = staging->stage;
    int line = (int)table_integer(lua, "line", 0);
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
    staging->run = (OpenRun){.history = history, .line = line, .is_shown = is_shown};
    return simulate_to_end(lua, LUA_OK, 0);
}
