/* Executes a warp's instructions: one at a time for the timed driver, or a turn's worth for the
 * fast one. Both go through the same handlers. */
#include "gpu/execute/engine.h"
#include "sanitizer/hooks.h"

/* Long enough that changing warps costs nothing, short enough that a key press never waits. */
enum { TURN_INSTRUCTIONS = 4096 };

WarpProgress warp_progress(const Warp *warp)
{
    if (warp->paths.count == 0)
        return WARP_ENDED;
    return warp->paths.items[0].state == PATH_AT_BARRIER ? WARP_AT_BARRIER : WARP_CAN_RUN;
}

bool locate_fault(Executor *executor, const Warp *warp, int lane)
{
    const Block *block = warp->block;
    Fault *fault = &executor->fault;
    fault->block = dim3_position(block->launch->grid, block->index);
    fault->thread = dim3_position(block->launch->block, warp_thread(executor, warp, lane));
    fault->sm = block->sm;
    fault->cycle = executor->now;
    if (executor->sanitizer)
        check_fault(executor, block);
    return false;
}

bool lane_fault(Executor *executor, const Warp *warp, int lane, FaultKind kind, Span span,
                const char *format, ...)
{
    Text text = {0};
    launch_name_thread(warp->block->launch, warp->block->index, warp_thread(executor, warp, lane),
                       &text);
    text_append(&text, " ");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    fault_raise(&executor->fault, kind, span, "%s", text_string(&text));
    text_free(&text);
    return locate_fault(executor, warp, lane);
}

ALWAYS_INLINE LaneMask guarded_lanes(const Step *step, const Op *op, LaneMask lanes)
{
    if (op->guard == NONE)
        return lanes;
    const Call *call = step->call;
    RowMask (*true_lanes)(const uint32_t *) = step->engine->loops->true_lanes;
    LaneMask holds = true_lanes(call->registers + op->guard);
    if (lanes >> ROW_LANES)
        holds |= (LaneMask)true_lanes(call->registers + call_lane_word(call, ROW_LANES) + op->guard)
                 << ROW_LANES;
    return lanes & (op->instruction->guard_negated ? ~holds : holds);
}

ALWAYS_INLINE bool execute_half(Step *step, Op *op, RowMask lanes)
{
    if (!op->loop || lanes != step->whole)
        return !lanes || op->handler(step, op, lanes);
    op->loop(step_register(step, op->results[0]), step_row(step, op->operands[0]),
             step_row(step, op->operands[1]), step_row(step, op->operands[2]));
    return true;
}

static bool execute_upper_half(Step *step, Op *op, LaneMask lanes)
{
    step_enter_half(step, 1);
    bool is_fine = execute_half(step, op, (RowMask)(lanes >> ROW_LANES));
    step_enter_half(step, 0);
    return is_fine;
}

ALWAYS_INLINE bool execute_data(Step *step, Op *op, LaneMask lanes)
{
    return execute_half(step, op, (RowMask)lanes) &&
           (!(lanes >> ROW_LANES) || execute_upper_half(step, op, lanes));
}

/* Moves the first path on, within its function. It may catch up with the second. */
ALWAYS_INLINE void advance(Warp *warp, int pc)
{
    Path *paths = warp->paths.items;
    paths[0].pc = pc;
    if (warp->paths.count > 1 && paths[1].pc <= pc)
        order_paths(warp);
}

/* Before the access, which may overwrite its own address. */
ALWAYS_INLINE void note_addresses(Step *step, const Op *op, Effect *effect)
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

static void note_values(const Step *step, const Op *op, Effect *effect)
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
    RowRef ref = is_store ? op->operands[1] : (RowRef){BANK_REGISTERS, op->results[0]};
    each_lane (lane, effect->executed)
        effect->accesses[0].values[lane] =
            lane_get(step->warp, step->call, ref, lane, op->element_bytes == 8 ? 2 : 1);
}

static bool execute_observed(Step *step, Op *op, Effect *effect)
{
    if (op->access_bytes && effect->executed) {
        note_addresses(step, op, effect);
        if (op->source)
            note_addresses(step, op->source, effect);
    }
    if (step->warp->block->core->checks)
        check_instruction(step, op, effect);
    if (!op->handler)
        return execute_control(step, op, effect->executed);
    if (!execute_data(step, op, effect->executed))
        return false;
    if (effect->wants_values && effect->access_count)
        note_values(step, op, effect);
    advance(step->warp, effect->pc + 1);
    return true;
}

bool warp_execute(Executor *executor, Warp *warp, Effect *effect)
{
    Effect unwanted;
    if (!effect) {
        effect = &unwanted;
        effect->wants_values = false;
    }
    const Path *path = &warp->paths.items[0];
    Step step;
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
    return execute_observed(&step, op, effect);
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
        if (operand.bank != BANK_CONSTANTS)
            prefetch_row((operand.bank == BANK_BLOCK ? warp->block->core->rows : registers) +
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
    Step step;
    step_begin(&step, executor, warp, NULL);
    LaneMask lanes = paths[0].lanes;
    Op *start = call_op(step.call, paths[0].pc), *op = start;
    bool has_company =
        warp->paths.count > 1 && paths[1].state == PATH_RUNS && paths[1].call == step.call;
    const Op *meeting = has_company ? call_op(step.call, paths[1].pc) : NULL;
    for (; op->handler && op != meeting; op++)
        if (!execute_data(&step, op, guarded_lanes(&step, op, lanes)))
            return false;
    executor->instructions += op - start;
    paths[0].pc += (int)(op - start);
    if (op == meeting) {
        order_paths(warp);
        return true;
    }
    executor->instructions++;
    return execute_control(&step, op, guarded_lanes(&step, op, lanes));
}

/* The sanitizer has nothing to say about arithmetic or about a thread's own variables until the
 * warp holds a meaningless value, and unoptimised code is little else. */
static bool needs_check(const Step *step, const Op *op)
{
    bool is_local = op->window == WINDOW_LOCAL && !op->source;
    return step->call->shadows || (is_local ? step->warp->core->local_shadows != NULL : !op->loop);
}

/* Runs the first path up to and including the next instruction that needs a check. */
static bool run_checked(Executor *executor, Warp *warp, int64_t end)
{
    Path *path = warp->paths.items;
    Step step;
    step_begin(&step, executor, warp, NULL);
    int meeting = warp->paths.count > 1 ? path[1].pc : INT32_MAX;
    for (Op *op = call_op(step.call, path->pc);
         !needs_check(&step, op) && path->pc + 1 < meeting && executor->instructions + 1 < end;
         op++, path->pc++) {
        executor->instructions++;
        if (!execute_data(&step, op, guarded_lanes(&step, op, path->lanes)))
            return false;
    }
    return warp_execute(executor, warp, NULL);
}

bool warp_take_turn(Executor *executor, Warp *warp)
{
    WarpCore *core = warp->core;
    int64_t end = executor->instructions + TURN_INSTRUCTIONS;
    core->watch.is_waiting = false;
    while (!core->is_parked && !core->watch.is_waiting && executor->instructions < end)
        if (!(executor->sanitizer ? run_checked(executor, warp, end)
                                  : run_straight(executor, warp)))
            return false;
    return true;
}
