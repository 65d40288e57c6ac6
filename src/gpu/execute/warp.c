/* The three loops that execute a warp's instructions, all through the same handlers.
 *
 * warp_execute() does one and records its effect, for the timed driver. run_straight() does a
 * whole run of them and records nothing, for the fast driver. run_observed() takes its place
 * when there is an observer, and calls warp_execute() for just what that wants to see. */
#include "gpu/execute/control.h"
#include "gpu/execute/lanes.h"
#include "gpu/execute/meter.h"
#include "gpu/execute/observer.h"
#include "gpu/execute/paths.h"
#include "gpu/execute/screen.h"

/* Long enough that changing warps costs nothing, short enough that a key press never waits. */
enum { TURN_INSTRUCTIONS = 4096 };

WarpProgress warp_progress(const Warp *warp)
{
    if (warp->paths.count == 0)
        return WARP_ENDED;
    return warp->paths.items[0].state == PATH_AT_BARRIER ? WARP_AT_BARRIER : WARP_CAN_RUN;
}

/* Predication: the lanes of the path for which the instruction's guard holds. */
ALWAYS_INLINE LaneMask guarded_lanes(const WarpStep *step, const Op *op, LaneMask lanes)
{
    if (op->guard == NONE)
        return lanes;
    const WarpCall *call = step->call;
    RowMask (*true_lanes)(const uint32_t *) = step->engine->loops->true_lanes;
    LaneMask holds = true_lanes(call->registers + op->guard);
    if (lanes >> ROW_LANES)
        holds |= (LaneMask)true_lanes(call->registers + call_lane_word(call, ROW_LANES) + op->guard)
                 << ROW_LANES;
    return lanes & (op->instruction->guard_negated ? ~holds : holds);
}

/* Arithmetic for all of a call's lanes, the commonest case by far, needs no mask and no handler. */
ALWAYS_INLINE bool execute_half(WarpStep *step, Op *op, RowMask lanes)
{
    if (!op->loop || lanes != step->whole) {
        if (op->screening & step->screening && lanes)
            screen_instruction(step, op, lanes);
        return !lanes || op->handler(step, op, lanes);
    }
    op->loop(step_register(step, op->results[0]), step_row(step, op->operands[0]),
             step_row(step, op->operands[1]), step_row(step, op->operands[2]));
    return true;
}

static bool execute_upper_half(WarpStep *step, Op *op, LaneMask lanes)
{
    step_enter_half(step, 1);
    bool is_fine = execute_half(step, op, (RowMask)(lanes >> ROW_LANES));
    step_enter_half(step, 0);
    return is_fine;
}

ALWAYS_INLINE bool execute_data(WarpStep *step, Op *op, LaneMask lanes)
{
    return execute_half(step, op, (RowMask)lanes) &&
           (!(lanes >> ROW_LANES) || execute_upper_half(step, op, lanes));
}

/* Moves the first path on, within its function. It reconverges if it catches up with the second. */
ALWAYS_INLINE void advance(Warp *warp, int pc)
{
    Path *paths = warp->paths.items;
    paths[0].pc = pc;
    if (warp->paths.count > 1 && paths[1].pc <= pc)
        order_paths(warp);
}

/* Before the access, which may overwrite its own address. */
ALWAYS_INLINE void note_addresses(WarpStep *step, const Op *op, Effect *effect)
{
    WarpAccess *access = &effect->accesses[effect->access_count++];
    widen_addresses(op, step_row(step, op->operands[0]), access->addresses);
    if (step->engine->halves > 1) {
        step_enter_half(step, 1);
        widen_addresses(op, step_row(step, op->operands[0]), access->addresses + ROW_LANES);
        step_enter_half(step, 0);
    }
    access->mode = op->mode;
    access->bytes = op->access_bytes;
    access->space = space_of(access->addresses[first_lane(effect->executed)]);
}

static void note_overwritten(const WarpStep *step, const Op *op, Effect *effect)
{
    assert(op->access_bytes <= WIDEST_ACCESS_BYTES);
    each_lane (lane, effect->executed)
        if (!warp_read_memory(step->executor, step->warp, lane, effect->accesses[0].addresses[lane],
                              effect->overwritten[lane], op->access_bytes))
            memset(effect->overwritten[lane], 0, WIDEST_ACCESS_BYTES);
}

static void note_values(const WarpStep *step, const Op *op, Effect *effect)
{
    if (op->source) {
        each_lane (lane, effect->executed) {
            uint64_t value = 0;
            warp_read_memory(step->executor, step->warp, lane, effect->accesses[0].addresses[lane],
                             &value, op->element_bytes);
            effect->accesses[0].values[lane] = effect->accesses[1].values[lane] = value;
        }
        return;
    }
    bool is_store = op->mode == MODE_WRITE;
    RowRef ref = is_store ? op->operands[1] : (RowRef){ROWS_REGISTERS, op->results[0]};
    each_lane (lane, effect->executed)
        effect->accesses[0].values[lane] =
            lane_get(step->warp, step->call, ref, lane, op->element_bytes == 8 ? 2 : 1);
}

bool warp_execute(Executor *executor, Warp *warp, Effect *effect)
{
    Effect unwanted;
    if (!effect) {
        effect = &unwanted;
        effect->wants_values = false;
    }
    const Path *path = &warp->paths.items[0];
    WarpStep step;
    step_begin(&step, executor, warp, effect);
    Op *op = call_op(path->call, path->pc);
    effect->pc = path->pc;
    effect->lanes = path->lanes;
    effect->executed = guarded_lanes(&step, op, path->lanes);
    effect->diverged =
        op->instruction->op == OP_BRANCH && effect->executed && effect->executed != path->lanes;
    effect->released_barrier = false;
    effect->access_count = 0;
    executor->instructions++;

    if (op->access_bytes && effect->executed) {
        note_addresses(&step, op, effect);
        if (op->source)
            note_addresses(&step, op->source, effect);
        if (effect->wants_values && op->mode != MODE_READ)
            note_overwritten(&step, op, effect);
    }
    if (executor->observer)
        executor->observer->instruction(&step, op, effect);
    if (!op->handler)
        return execute_control(&step, op, effect->executed);
    if (!execute_data(&step, op, effect->executed))
        return false;
    if (effect->wants_values && effect->access_count)
        note_values(&step, op, effect);
    advance(warp, effect->pc + 1);
    return true;
}

void warp_prefetch_state(const Warp *warp)
{
    __builtin_prefetch(warp->block);
    __builtin_prefetch(warp->block + 1);
    __builtin_prefetch(warp->core);
    __builtin_prefetch(&warp->core->is_parked);
    __builtin_prefetch(warp->paths.items);
}

static void prefetch_row(const uint32_t *row)
{
    __builtin_prefetch(row);
    __builtin_prefetch(row + ROW_LANES / 2);
}

void warp_prefetch_operands(const Warp *warp)
{
    const Path *path = &warp->paths.items[0];
    const Op *op = call_op(path->call, path->pc);
    const uint32_t *registers = path->call->registers;
    for (int i = 0; i < INLINE_OPERANDS && op->instruction->operands[i].kind != OPERAND_NONE; i++) {
        RowRef operand = op->operands[i];
        if (operand.table != ROWS_CONSTANTS)
            prefetch_row((operand.table == ROWS_BLOCK ? warp->block->core->rows : registers) +
                         operand.word);
    }
    for (int i = 0; i < INLINE_RESULTS && op->instruction->results[i] != NONE; i++)
        prefetch_row(registers + op->results[i]);
    if (op->instruction->guard != NONE)
        prefetch_row(registers + op->guard);
}

/* Runs the first path up to and including its next change of course. */
static bool run_straight(Executor *executor, Warp *warp)
{
    Path *paths = warp->paths.items;
    WarpStep step;
    step_begin(&step, executor, warp, NULL);
    LaneMask lanes = paths[0].lanes;
    Op *start = call_op(step.call, paths[0].pc), *op = start;
    bool has_company =
        warp->paths.count > 1 && paths[1].state == PATH_RUNS && paths[1].call == step.call;
    const Op *reconvergence = has_company ? call_op(step.call, paths[1].pc) : NULL;
    for (; op->handler && op != reconvergence; op++)
        if (!execute_data(&step, op, guarded_lanes(&step, op, lanes)))
            return false;
    executor->instructions += op - start;
    paths[0].pc += (int)(op - start);
    if (op == reconvergence) {
        order_paths(warp);
        return true;
    }
    executor->instructions++;
    return execute_control(&step, op, guarded_lanes(&step, op, lanes));
}

/* Arithmetic and a thread's own variables concern no other thread, so they are left out until
 * the observer has a shadow to carry through them. Unoptimised code is little else. */
static bool is_observed(const WarpStep *step, const Op *op)
{
    if (op->registers & step->call->shadowed)
        return true;
    if (op->window == WINDOW_LOCAL && !op->source)
        return op->may_stray || step->warp->core->local_shadows;
    return !op->loop && op->instruction->op != OP_BOUND;
}

/* Runs the first path up to and including the next instruction that the observer must see. */
static bool run_observed(Executor *executor, Warp *warp, int64_t end, Effect *effect)
{
    Path *path = warp->paths.items;
    WarpStep step;
    step_begin(&step, executor, warp, NULL);
    int reconvergence = warp->paths.count > 1 ? path[1].pc : INT32_MAX;
    for (Op *op = call_op(step.call, path->pc);
         !is_observed(&step, op) && path->pc + 1 < reconvergence &&
         executor->instructions + 1 < end;
         op++, path->pc++) {
        executor->instructions++;
        if (!execute_data(&step, op, guarded_lanes(&step, op, path->lanes)))
            return false;
    }
    return warp_execute(executor, warp, effect);
}

static bool waits_for_memory(const Effect *effect)
{
    for (int i = 0; i < effect->access_count; i++) {
        const WarpAccess *access = &effect->accesses[i];
        if (access->mode & MODE_READ &&
            (access->space == SPACE_GLOBAL || access->space == SPACE_SHARED))
            return true;
    }
    return false;
}

static bool run_to_load(Executor *executor, Warp *warp, Turn *turn)
{
    Effect effect;
    effect.wants_values = false;
    if (!run_observed(executor, warp, turn->end, &effect))
        return false;
    turn->end = waits_for_memory(&effect) ? 0 : turn->end;
    return true;
}

bool warp_run_piece(Executor *executor, Warp *warp, Turn *turn)
{
    if (turn->is_short)
        return run_to_load(executor, warp, turn);
    return executor->observer ? run_observed(executor, warp, turn->end, NULL)
                              : run_straight(executor, warp);
}

/* Stops wherever the turn would have ended with warp_run_piece(). */
bool warp_step_piece(Executor *executor, Warp *warp, Turn *turn)
{
    Meter *meter = executor->engine->meter;
    const Path *paths = warp->paths.items;
    bool has_company =
        warp->paths.count > 1 && paths[1].state == PATH_RUNS && paths[1].call == paths[0].call;
    int reconvergence = has_company ? paths[1].pc : NONE;
    Effect effect;
    effect.wants_values = false;
    for (bool goes_on = true; goes_on;) {
        goes_on = call_op(paths[0].call, paths[0].pc)->handler && paths[0].pc + 1 != reconvergence;
        if (!warp_execute(executor, warp, &effect))
            return false;
        meter->step(meter, warp, &effect);
        if (turn->is_short && waits_for_memory(&effect))
            turn->end = 0;
        if (turn->is_short || executor->observer)
            goes_on &= executor->instructions < turn->end;
    }
    return true;
}

ALWAYS_INLINE bool take_turn(Executor *executor, Warp *warp, bool is_short)
{
    WarpCore *core = warp->core;
    Meter *meter = executor->engine->meter;
    Turn turn = {.end = executor->instructions + TURN_INSTRUCTIONS, .is_short = is_short};
    core->watch.is_waiting = false;
    while (!core->is_parked && !core->watch.is_waiting && executor->instructions < turn.end)
        if (!(meter ? meter->run_piece(meter, warp, &turn) : warp_run_piece(executor, warp, &turn)))
            return false;
    return true;
}

bool warp_take_turn(Executor *executor, Warp *warp)
{
    return take_turn(executor, warp, false);
}

bool warp_take_short_turn(Executor *executor, Warp *warp)
{
    return take_turn(executor, warp, true);
}
