/* Time travel by checkpoint and replay: to go back, restore an earlier snapshot of the heap and run
 * forward again. The run is deterministic, so it arrives at the same state.
 *
 * Checkpoints are taken by work done, not by cycles, so that the way from one to any later cycle
 * costs about the same. When they outgrow the budget, every other one goes.
 *
 * The trace covers as much of the run, from its start, as its budget allows. For a cycle beyond
 * that, a short window around the cycle is recorded by replay. */
#include "system/history/history.h"

#define DEFAULT_BUDGET ((size_t)512 << 20)

enum {
    /* Work between snapshots: a few milliseconds of replay. */
    LEAST_INTERVAL = 8000,
    /* A snapshot compares the whole heap. This keeps that to a fraction of the work in between. */
    HEAP_BYTES_PER_WORK = 512,
    /* The traces get these parts of the budget; snapshots get a half. The rest is slack, since a
     * trace's arrays are larger than their content. */
    WHOLE_SHARE = 4,
    WINDOW_SHARE = 16,
};

typedef struct {
    Snapshot *snapshot;
    Cycle first_cycle; /* The earliest that can be reached from it. */
    int64_t work;
} Checkpoint;

typedef struct {
    Trace trace;
    Cycle traced; /* It has seen every cycle up to this one. */
} TraceRecording;

struct History {
    System *system;
    size_t snapshot_budget;
    ARRAY(Checkpoint) checkpoints;
    int64_t interval;

    TraceRecording shown, spare; /* One is the trace from the start, the other the window. */
    bool shows_window;
    Cycle window_cycle; /* That the window was placed for. */
    Cycle whole_until;  /* Where the trace from the start ran out, on any SM so far. */

    Outcome outcome;
    int settled;                       /* Activities before this one no longer change. */
    Arena settled_arena, moving_arena; /* For what the outcome's activities point to. */
};

/* A system that has begun a cycle cannot stand at the end of the one before. */
static Cycle first_reachable(const System *system)
{
    return system_completed_cycle(system) + system_is_mid_cycle(system);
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
            snapshot_free(system_heap(history->system), checkpoint.snapshot);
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
               (Checkpoint){.snapshot = heap_snapshot(system_heap(system), last),
                            .first_cycle = first_reachable(system),
                            .work = system_work(system)});
    while (history->checkpoints.count > 1 &&
           heap_snapshot_bytes(system_heap(system)) > history->snapshot_budget)
        thin_out(history);
}

static int64_t work_to_next_checkpoint(const History *history)
{
    int64_t by_size = (int64_t)(heap_size(system_heap(history->system)) / HEAP_BYTES_PER_WORK);
    return array_last(&history->checkpoints)->work + MAXIMUM(history->interval, by_size) -
           system_work(history->system);
}

static void restart(TraceRecording *recording, Cycle from, Cycle until)
{
    trace_free(&recording->trace);
    recording->trace.from = from;
    recording->trace.until = until;
    recording->traced = from - 1;
}

History *history_new(const SystemOptions *options, size_t budget_bytes)
{
    size_t usable = system_usable_memory();
    size_t budget = MINIMUM(budget_bytes ? budget_bytes : DEFAULT_BUDGET, usable / 3);
    /* A new snapshot may be as large as the heap, before the budget thins it out. */
    SystemOptions limited = *options;
    if (!limited.max_memory_bytes)
        limited.max_memory_bytes = (usable - budget) / 2;
    History *history = allocate(sizeof *history);
    history->system = system_new(&limited);
    system_allow_replay(history->system);
    history->shown.trace.budget = budget / WHOLE_SHARE;
    history->spare.trace.budget = budget / WINDOW_SHARE;
    history->snapshot_budget = budget / 2;
    history->whole_until = NEVER;
    history->interval = LEAST_INTERVAL;
    restart(&history->shown, 0, NEVER);
    take_checkpoint(history);
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    array_each (checkpoint, &history->checkpoints)
        snapshot_free(system_heap(history->system), checkpoint->snapshot);
    array_free(&history->checkpoints);
    array_free(&history->outcome.activities);
    arena_free(&history->settled_arena);
    arena_free(&history->moving_arena);
    trace_free(&history->shown.trace);
    trace_free(&history->spare.trace);
    system_free(history->system);
    free(history);
}

/* With all that it points to in the heap, which a restore would change. */
static Activity copy_activity(const Activity *activity, Arena *arena)
{
    Activity copy = *activity;
    if (copy.run)
        copy.run = run_copy(copy.run, arena);
    if (copy.call)
        copy.call = arena_string(arena, copy.call);
    copy.cause = arena_copy_message(arena, copy.cause);
    return copy;
}

static void update_outcome(History *history)
{
    const System *system = history->system;
    Outcome *outcome = &history->outcome;
    if (outcome->is_complete || system_completed_cycle(system) < outcome->last_cycle)
        return;
    outcome->is_complete = system_has_ended(system);
    outcome->last_cycle = system_completed_cycle(system);
    outcome->fault = system_fault(system) ? *system_fault(system) : (Fault){0};
    outcome->activities.count = MINIMUM(history->settled, system_activity_count(system));
    arena_free(&history->moving_arena);
    outcome->fault.text = arena_copy_message(&history->moving_arena, outcome->fault.text);
    for (int i = outcome->activities.count; i < system_activity_count(system); i++) {
        const Activity *activity = system_activity(system, i);
        /* What has ended is copied once, and the rest each time. A failure never settles, since the
         * program may notice it later. */
        bool is_settled = i == history->settled && activity->end < system_completed_cycle(system) &&
                          activity->returned < system_completed_cycle(system) &&
                          activity->kind != ACTIVITY_FAILURE;
        history->settled += is_settled;
        Arena *arena = is_settled ? &history->settled_arena : &history->moving_arena;
        array_push(&outcome->activities, copy_activity(activity, arena));
    }
}

/* The last checkpoint from which `cycle` can be reached. */
static int checkpoint_for(const History *history, Cycle cycle)
{
    assert(history->checkpoints.count > 0);
    int index = history->checkpoints.count - 1;
    while (index > 0 && history->checkpoints.items[index].first_cycle > cycle)
        index--;
    return index;
}

/* Restores a snapshot if the system is past `cycle`, or if that saves work. */
static void approach(History *history, Cycle cycle)
{
    const Checkpoint *best = &history->checkpoints.items[checkpoint_for(history, cycle)];
    if (first_reachable(history->system) > cycle || best->work > system_work(history->system))
        heap_restore(system_heap(history->system), best->snapshot);
}

static bool is_recording(const History *history)
{
    return history->shown.traced < history->shown.trace.until - 1;
}

/* Takes the system to `cycle`. The trace goes along whenever the system passes its end. */
static bool run_to(History *history, Cycle cycle, int64_t *effort)
{
    System *system = history->system;
    /* A call may have stopped in the middle of the cycle after the trace's end. Going back from
     * there would do the same work again, and stop in the same place for ever. */
    if (!is_recording(history) || system_completed_cycle(system) != history->shown.traced ||
        cycle <= system_completed_cycle(system))
        approach(history, is_recording(history) ? MINIMUM(cycle, history->shown.traced) : cycle);
    while (system_completed_cycle(system) < cycle && !system_has_ended(system) && *effort > 0) {
        bool is_traced =
            is_recording(history) && system_completed_cycle(system) >= history->shown.traced;
        bool is_behind = is_recording(history) && !is_traced;
        int64_t before = system_work(system);
        int64_t until_checkpoint = work_to_next_checkpoint(history);
        system_advance(system, is_behind ? MINIMUM(cycle, history->shown.traced) : cycle,
                       MINIMUM(*effort, until_checkpoint),
                       is_traced ? &history->shown.trace : NULL);
        *effort -= system_work(system) - before + 1;
        if (is_traced)
            history->shown.traced = system_completed_cycle(system);
        if (work_to_next_checkpoint(history) <= 0 && !system_has_ended(system))
            take_checkpoint(history);
    }
    update_outcome(history);
    return system_completed_cycle(system) >= cycle || system_has_ended(system);
}

bool history_explore(History *history, int64_t effort)
{
    return run_to(history, history->outcome.is_complete ? history->outcome.last_cycle : NEVER,
                  &effort);
}

/* Records the explored run for as long as the trace takes it. */
static bool fill_trace(History *history, Cycle cycle, int64_t *effort)
{
    const TraceRecording *shown = &history->shown;
    Cycle last = MINIMUM(MAXIMUM(cycle, history->outcome.last_cycle), shown->trace.until - 1);
    while (is_recording(history) && shown->traced < last) {
        /* In steps, since the trace may fill up long before. */
        int64_t step = MINIMUM(*effort, LEAST_INTERVAL);
        if (step <= 0)
            return false;
        *effort -= step;
        bool has_arrived = run_to(history, last, &step);
        *effort += step;
        if (has_arrived)
            break;
    }
    return true;
}

/* Both recordings are kept, so that going back to the other one costs no replay. */
static void show_window(History *history, bool is_wanted)
{
    if (history->shows_window == is_wanted)
        return;
    TraceRecording other = history->spare;
    history->spare = history->shown;
    history->shown = other;
    history->shows_window = is_wanted;
}

/* A window reaches back far enough to hold the accesses that are still in flight at `cycle`. */
static void place_window(History *history, Cycle cycle)
{
    const Trace *trace = &history->shown.trace;
    const Checkpoint *checkpoints = history->checkpoints.items;
    Cycle margin = 2 * (Cycle)system_options(history->system)->machine->gpu.dram.latency + 1;
    bool has_overflowed = trace->bytes > trace->budget;
    bool is_inside = trace->from <= cycle && cycle < trace->until;
    if (is_inside && (has_overflowed || trace->from <= MAXIMUM(0, cycle - margin / 2) ||
                      history->window_cycle == cycle))
        return;
    int next = checkpoint_for(history, MINIMUM(cycle, NEVER - margin) + margin) + 1;
    Cycle from = checkpoints[checkpoint_for(history, cycle - margin)].first_cycle;
    /* What one window could not hold, the next leaves out at its start. */
    if (has_overflowed)
        from = MAXIMUM(from, cycle - (trace->until - trace->from) / 2);
    restart(&history->shown, MAXIMUM(from, 0),
            next < history->checkpoints.count ? checkpoints[next].first_cycle : NEVER);
    history->window_cycle = cycle;
}

bool history_seek(History *history, Cycle cycle, int64_t effort)
{
    const Outcome *outcome = &history->outcome;
    do {
        /* Recording may fill the trace before `cycle`, or find the run's end. Then choose again. */
        const TraceRecording *whole = history->shows_window ? &history->spare : &history->shown;
        history->whole_until = MINIMUM(history->whole_until, whole->trace.until);
        cycle = CLAMP(cycle, 0, outcome->is_complete ? outcome->last_cycle : NEVER - 1);
        show_window(history, cycle >= history->whole_until);
        if (history->shows_window)
            place_window(history, cycle);
        if (!fill_trace(history, cycle, &effort))
            return false;
    } while (cycle >= history->shown.trace.until ||
             (outcome->is_complete && cycle > outcome->last_cycle));
    effort = MAXIMUM(effort, 1);
    return run_to(history, cycle, &effort);
}

void history_watch(History *history, int device, int sm)
{
    TraceRecording *whole = history->shows_window ? &history->spare : &history->shown;
    TraceRecording *window = history->shows_window ? &history->shown : &history->spare;
    if (whole->trace.device == device && whole->trace.sm == sm)
        return;
    history->whole_until = MINIMUM(history->whole_until, whole->trace.until);
    restart(whole, 0, history->whole_until);
    restart(window, 0, 0);
    whole->trace.device = window->trace.device = device;
    whole->trace.sm = window->trace.sm = sm;
}

const System *history_system(const History *history)
{
    return history->system;
}

const Trace *history_trace(const History *history)
{
    return &history->shown.trace;
}

const Outcome *history_outcome(const History *history)
{
    return &history->outcome;
}
