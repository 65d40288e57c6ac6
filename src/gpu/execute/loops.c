/* Tells loops that work from loops that wait, and those from loops that can never end.
 *
 * A loop that polls memory soon yields to the warp's other paths. A warp that comes back to exactly
 * the same state, while no memory changed, is idle: it will repeat itself until someone else
 * writes. If it reads nothing that is endless, and if every warp is idle it is a deadlock. */
#include "gpu/execute/loops.h"

#include "gpu/execute/calls.h"
#include "gpu/execute/lanes.h"

enum {
    /* A polling loop yields after 4 trips in which nothing changed, or 64 in which something did.
     */
    PATIENCE = 64,
    QUIET_IMPATIENCE = 16,
    TRIPS_BETWEEN_LOOKS = 256, /* Hashing every register is too slow for each trip. */
    /* Idle trips for each warp before a deadlock is declared: time for the others to wake up. */
    DEADLOCK_TRIPS = 1024,
};

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

/* Local memory is left out, since a store to it counts as a change. */
static uint64_t hash_warp(const Executor *executor, const Warp *warp)
{
    uint64_t hash = HASH_SEED;
    array_each (path, &warp->paths) {
        hash = mix(mix(hash, path->lanes), (uint64_t)path->pc << 2 | path->state);
        for (const WarpCall *call = path->call; call; call = call->caller) {
            size_t words = call_register_bytes(executor, call->decoded) / sizeof(uint32_t);
            for (size_t i = 0; i < words; i += 2)
                hash = mix(hash, (uint64_t)call->registers[i + 1] << 32 | call->registers[i]);
        }
    }
    return hash;
}

/* Brent's cycle detection (1980): compare with a state that is saved at ever longer intervals. */
static void look_for_repeat(const WarpStep *step, LoopWatch *watch)
{
    uint64_t state = hash_warp(step->executor, step->warp);
    watch->is_idle = watch->quiet_trips > TRIPS_BETWEEN_LOOKS && state == watch->saved_state;
    if (!watch->is_idle && is_power_of_two(watch->quiet_trips)) {
        watch->saved_state = state;
        watch->loop.instruction = NULL;
        watch->loop.traits = 0;
    }
}

/* Of loops one inside another, the outer one ends later or lies in a caller. */
static void note_loop(const WarpStep *step, const Op *op, LoopWatch *watch)
{
    int depth = step->call->depth;
    watch->loop.traits |= op->traits;
    if (!watch->loop.instruction || depth < watch->loop.depth ||
        (depth == watch->loop.depth && op->instruction > watch->loop.instruction)) {
        watch->loop.instruction = op->instruction;
        watch->loop.depth = depth;
    }
}

static Span loop_span(const Executor *executor, const Warp *warp)
{
    const Instruction *loop = warp->core->watch.loop.instruction;
    const Path *path = &warp->paths.items[0];
    if (loop && span_is_users(loop->span))
        return loop->span;
    return call_span(executor->program, path->call, &executor->program->code.items[path->pc]);
}

static bool has_other_runner(const Warp *warp)
{
    return warp->paths.count > 1 && warp->paths.items[1].state <= PATH_YIELDED;
}

static bool raise_stuck(WarpStep *step, LaneMask lanes)
{
    Executor *executor = step->executor;
    const Warp *warp = step->warp;
    Span span = loop_span(executor, warp);
    if (!(warp->core->watch.loop.traits & TRAIT_POLLS))
        return lane_fault(executor, warp, first_lane(lanes), FAULT_ENDLESS, REASON_IDLE_LOOP, span);
    /* Without independent thread scheduling (before Volta), a spinning path starves the others. */
    bool starves = has_other_runner(warp) && !executor->spec->independent_lanes;
    return lane_fault(executor, warp, first_lane(lanes), FAULT_DEADLOCK,
                      starves ? REASON_SIMT_DEADLOCK : REASON_ALL_WAITING, span);
}

static void count_trip(WarpStep *step, const Op *op, LoopWatch *watch)
{
    watch->trips++;
    if (watch->changes_seen != step->engine->changes) {
        watch->changes_seen = step->engine->changes;
        watch->quiet_trips = 0;
        watch->is_idle = false;
        if (is_power_of_two(watch->trips))
            watch->loop.instruction = NULL;
    } else if (++watch->quiet_trips % TRIPS_BETWEEN_LOOKS == 0 && !watch->is_idle) {
        look_for_repeat(step, watch);
    }
    note_loop(step, op, watch);
}

bool watch_loop(WarpStep *step, const Op *op, LaneMask lanes, bool *yields)
{
    Engine *engine = step->engine;
    Warp *warp = step->warp;
    LoopWatch *watch = &warp->core->watch;
    count_trip(step, op, watch);
    bool is_hopeless = watch->is_idle && !step->executor->may_be_woken;
    engine->idle_trips = is_hopeless ? engine->idle_trips + 1 : 0;
    if (watch->is_idle && (!(watch->loop.traits & TRAIT_READS) ||
                           engine->idle_trips > DEADLOCK_TRIPS * engine->live_warps))
        return raise_stuck(step, lanes);
    if (!(op->traits & TRAIT_POLLS) && !watch->is_idle)
        return true;
    watch->impatience += watch->quiet_trips ? QUIET_IMPATIENCE : 1;
    if (watch->impatience < PATIENCE)
        return true;
    watch->impatience = 0;
    watch->is_waiting = true;
    *yields = step->executor->spec->independent_lanes &&
              (has_other_runner(warp) || lanes != warp->paths.items[0].lanes);
    /* A loop that does not poll has starved the other paths so far: they may not be idle. */
    if (*yields && !(op->traits & TRAIT_POLLS)) {
        watch->is_idle = false;
        watch->quiet_trips = 0;
    }
    return true;
}

void warp_raise_endless(Executor *executor, const Warp *warp)
{
    if (warp->paths.count == 0) {
        lane_fault(executor, warp, 0, FAULT_ENDLESS, REASON_LONG_LAUNCH,
                   warp->block->launch->kernel->span);
        return;
    }
    bool is_looping = warp->core->watch.trips >= TRIPS_BETWEEN_LOOKS;
    lane_fault(executor, warp, first_lane(warp->paths.items[0].lanes), FAULT_ENDLESS,
               is_looping ? REASON_LONG_LOOP : REASON_LONG_THREAD, loop_span(executor, warp));
}
