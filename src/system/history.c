/* Time travel by replay. Snapshots are taken by work done, not by cycles, so that the way from one
 * to any later cycle costs about the same. When they outgrow the budget, every other one goes. */
#include "system/history.h"

#include "system/state.h"

#define DEFAULT_BUDGET ((size_t)512 << 20)

enum {
    /* Work between snapshots: a few milliseconds of replay. */
    LEAST_INTERVAL = 8000,
    /* A snapshot compares the whole heap. This keeps that to a fraction of the work in between. */
    HEAP_BYTES_PER_WORK = 512,
    /* The trace gets this part of the budget. Its arrays may be twice as large as their content. */
    TRACE_SHARE = 4,
};

typedef struct {
    Snapshot *snapshot;
    Cycle first_cycle; /* The earliest that can be reached from it. */
    int64_t work;
} Checkpoint;

struct History {
    System *system;
    size_t snapshot_budget;
    ARRAY(Checkpoint) checkpoints;
    int64_t interval;

    Trace trace;
    Cycle traced; /* The trace has seen every cycle up to this one. */

    Outcome outcome;
    int settled;                       /* Activities before this one no longer change. */
    Arena settled_arena, moving_arena; /* For what the outcome's activities point to. */
};

static Cycle first_reachable(const State *state)
{
    return state->now + state->is_mid_cycle;
}

/* Keeps the first, from which everything can be reached, and the last. */
static void thin_out(History *history)
{
    int kept = 0;
    for (int i = 0; i < history->checkpoints.count; i++) {
        Checkpoint checkpoint = history->checkpoints.items[i];
        bool is_last = i == history->checkpoints.count - 1;
        if (i % 2 == 0 || (is_last && i > 1))
            history->checkpoints.items[kept++] = checkpoint;
        else
            snapshot_free(history->system->heap, checkpoint.snapshot);
    }
    history->checkpoints.count = kept;
    history->interval *= 2;
}

static void take_checkpoint(History *history)
{
    System *system = history->system;
    Snapshot *last =
        history->checkpoints.count ? array_last(&history->checkpoints)->snapshot : NULL;
    array_push(&history->checkpoints,
               (Checkpoint){heap_snapshot(system->heap, last), first_reachable(system->state),
                            system_work(system)});
    while (history->checkpoints.count > 1 &&
           heap_snapshot_bytes(system->heap) > history->snapshot_budget)
        thin_out(history);
}

static int64_t work_to_next_checkpoint(const History *history)
{
    int64_t by_size = (int64_t)(heap_size(history->system->heap) / HEAP_BYTES_PER_WORK);
    return array_last(&history->checkpoints)->work + MAXIMUM(history->interval, by_size) -
           system_work(history->system);
}

static void restart_trace(History *history, Cycle from)
{
    trace_free(&history->trace);
    history->trace.from = from;
    history->trace.until = NEVER;
    history->traced = from - 1;
}

History *history_new(const SystemOptions *options, size_t budget_bytes)
{
    size_t budget = budget_bytes ? budget_bytes : DEFAULT_BUDGET;
    History *history = allocate(sizeof *history);
    history->system = system_new(options);
    history->trace.budget = budget / TRACE_SHARE;
    history->snapshot_budget = budget - 2 * history->trace.budget;
    history->interval = LEAST_INTERVAL;
    restart_trace(history, 0);
    take_checkpoint(history);
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    array_each (checkpoint, &history->checkpoints)
        snapshot_free(history->system->heap, checkpoint->snapshot);
    array_free(&history->checkpoints);
    array_free(&history->outcome.activities);
    arena_free(&history->settled_arena);
    arena_free(&history->moving_arena);
    trace_free(&history->trace);
    system_free(history->system);
    free(history);
}

static Activity copy_activity(const Activity *activity, Arena *arena)
{
    Activity copy = *activity;
    if (copy.run)
        copy.run = run_copy(copy.run, arena);
    if (copy.call)
        copy.call = arena_string(arena, copy.call);
    if (copy.problem)
        copy.problem = arena_string(arena, copy.problem);
    return copy;
}

static void update_outcome(History *history)
{
    const State *state = history->system->state;
    Outcome *outcome = &history->outcome;
    if (outcome->is_complete || state->now < outcome->last_cycle)
        return;
    outcome->is_complete = state->has_ended;
    outcome->last_cycle = state->now;
    outcome->fault = state->fault;
    outcome->activities.count = MINIMUM(history->settled, state->activities.count);
    arena_free(&history->moving_arena);
    for (int i = outcome->activities.count; i < state->activities.count; i++) {
        const Activity *activity = state->activities.items[i];
        bool is_settled = i == history->settled && activity->end < state->now &&
                          activity->returned < state->now && activity->kind != ACTIVITY_FAILURE;
        history->settled += is_settled;
        Arena *arena = is_settled ? &history->settled_arena : &history->moving_arena;
        array_push(&outcome->activities, copy_activity(activity, arena));
    }
}

/* Restores a snapshot if the system is past `cycle`, or if that saves work. */
static void approach(History *history, Cycle cycle)
{
    const Checkpoint *best = history->checkpoints.items;
    array_each (checkpoint, &history->checkpoints)
        if (checkpoint->first_cycle <= cycle)
            best = checkpoint;
    if (first_reachable(history->system->state) > cycle ||
        best->work > system_work(history->system))
        heap_restore(history->system->heap, best->snapshot);
}

static bool is_recording(const History *history)
{
    return history->traced < history->trace.until - 1;
}

/* Takes the system to `cycle`. The trace goes along whenever the system passes its end. */
static bool run_to(History *history, Cycle cycle, int64_t *effort)
{
    System *system = history->system;
    const State *state = system->state;
    approach(history, is_recording(history) ? MINIMUM(cycle, history->traced) : cycle);
    while (state->now < cycle && !state->has_ended && *effort > 0) {
        bool is_traced = is_recording(history) && state->now >= history->traced;
        bool is_behind = is_recording(history) && !is_traced;
        int64_t before = system_work(system);
        int64_t until_checkpoint = work_to_next_checkpoint(history);
        system_advance(system, is_behind ? MINIMUM(cycle, history->traced) : cycle,
                       MINIMUM(*effort, until_checkpoint), is_traced ? &history->trace : NULL);
        *effort -= system_work(system) - before + 1;
        if (is_traced)
            history->traced = state->now;
        if (work_to_next_checkpoint(history) <= 0 && !state->has_ended)
            take_checkpoint(history);
    }
    update_outcome(history);
    return state->now >= cycle || state->has_ended;
}

bool history_explore(History *history, int64_t effort)
{
    return run_to(history, history->outcome.is_complete ? history->outcome.last_cycle : NEVER,
                  &effort);
}

/* Records as much of the explored run as the trace will hold. */
static bool fill_trace(History *history, Cycle cycle, int64_t *effort)
{
    /* In steps, since the trace may fill up long before the run ends. */
    Cycle last = MAXIMUM(cycle, history->outcome.last_cycle);
    while (is_recording(history) && history->traced < last) {
        int64_t step = MINIMUM(*effort, LEAST_INTERVAL);
        *effort -= step;
        if (step <= 0)
            return false;
        bool has_arrived = run_to(history, last, &step);
        *effort += step;
        if (has_arrived)
            break;
    }
    return true;
}

bool history_seek(History *history, Cycle cycle, int64_t effort)
{
    const Trace *trace = &history->trace;
    for (;;) {
        cycle = CLAMP(cycle, 0, history->outcome.is_complete ? history->outcome.last_cycle : NEVER);
        if (cycle < trace->from || cycle >= trace->until) {
            /* Begins a little earlier, by a part of what the last window held. */
            Cycle held = MINIMUM(trace->until, history->traced + 1) - trace->from;
            Cycle from = MAXIMUM(0, cycle - held / 3);
            if (from == trace->from)
                break;
            restart_trace(history, from);
        }
        if (!fill_trace(history, cycle, &effort))
            return false;
        if (cycle < trace->until)
            break;
    }
    effort = MAXIMUM(effort, 1);
    return run_to(history, cycle, &effort);
}

void history_watch(History *history, int device, int sm)
{
    if (history->trace.device == device && history->trace.sm == sm)
        return;
    restart_trace(history, 0);
    history->trace.device = device;
    history->trace.sm = sm;
}

const System *history_system(const History *history)
{
    return history->system;
}

const Trace *history_trace(const History *history)
{
    return &history->trace;
}

const Outcome *history_outcome(const History *history)
{
    return &history->outcome;
}
