/* The instructions that change a warp's paths: branches, calls, returns, traps and waits.
 *
 * Each one cuts the first path into pieces. settle() then puts the paths back in order, merges
 * those that have reconverged, and wakes whatever can go on. */
#include "gpu/execute/control.h"

#include "gpu/execute/calls.h"
#include "gpu/execute/lanes.h"
#include "gpu/execute/loops.h"
#include "gpu/execute/observer.h"
#include "gpu/execute/paths.h"
#include "gpu/execute/screen.h"

enum { MAX_TRAP_ARGUMENTS = 32 }; /* Variadic services take the rest by address. */

/* Of __syncthreads_count, __syncthreads_and or __syncthreads_or. */
static uint64_t barrier_result(const BlockCore *core, Barrier kind)
{
    if (kind == BARRIER_COUNT)
        return core->arrived_true;
    return kind == BARRIER_AND ? core->arrived_true == core->arrived : core->arrived_true > 0;
}

static void leave_barrier(Warp *warp)
{
    array_each (path, &warp->paths) {
        const Op *op = awaited_op(path);
        assert(path->state == PATH_AT_BARRIER);
        path->state = PATH_RUNS;
        if (op->instruction->barrier != BARRIER_SYNC)
            each_lane (lane, path->lanes)
                lane_set_result(path->call, op, lane,
                                barrier_result(warp->block->core, op->instruction->barrier));
    }
    warp->core->is_parked = false;
    warp->block->core->unparked_warps++;
    if (warp->paths.count > 1)
        order_paths(warp);
}

/* Threads that have ended count as arrived, and it does not matter at which barrier the others
 * wait: so it is on real GPUs.  */
static void park(WarpStep *step)
{
    ThreadBlock *block = step->warp->block;
    assert(!step->warp->core->is_parked && block->core->unparked_warps > 0);
    step->warp->core->is_parked = true;
    if (--block->core->unparked_warps > 0 || block->core->arrived == 0)
        return;
    if (step->executor->observer)
        step->executor->observer->barrier(step->executor, block);
    for (int i = 0; i < block->warp_count; i++)
        if (block->warps[i].alive)
            leave_barrier(&block->warps[i]);
    block->core->arrived = block->core->arrived_true = 0;
    block->core->barriers++;
    if (step->effect)
        step->effect->released_barrier = true;
}

static bool has_path(const Warp *warp, PathState state)
{
    array_each (path, &warp->paths)
        if (path->state == state)
            return true;
    return false;
}

static bool settle(WarpStep *step)
{
    Warp *warp = step->warp;
    if (warp->paths.count > 1 || !warp->paths.items[0].lanes)
        order_paths(warp);
    if (has_path(warp, PATH_AWAITS_MASK)) {
        /* No path can run, so the missing lanes will never come. CUDA leaves that undefined, and
         * here the collective goes ahead without them. */
        bool is_stuck = warp->paths.items[0].state == PATH_AWAITS_MASK;
        if (complete_collectives(step->executor, warp, false) ||
            (is_stuck && complete_collectives(step->executor, warp, true)))
            order_paths(warp);
    }
    if (warp->paths.count == 0 || warp->paths.items[0].state == PATH_AT_BARRIER) {
        park(step);
    } else if (warp->paths.items[0].state == PATH_YIELDED) {
        array_each (path, &warp->paths)
            if (path->state == PATH_YIELDED)
                path->state = PATH_RUNS;
        order_paths(warp);
    }
    return true;
}

/* Takes `lanes` out of the first path, whose other lanes go on to the next instruction. */
static bool divert(WarpStep *step, LaneMask lanes, WarpCall *call, int pc, PathState state)
{
    Path *first = &step->warp->paths.items[0];
    Path diverted = {.pc = pc, .state = state, .lanes = lanes, .call = call};
    if (lanes == first->lanes) {
        *first = diverted;
        if (step->warp->paths.count == 1 && state == PATH_RUNS)
            return true;
    } else {
        assert((lanes & ~first->lanes) == 0);
        first->lanes &= ~lanes;
        first->pc++;
        add_path(step->executor, step->warp, diverted);
    }
    return settle(step);
}

static int current_pc(const WarpStep *step)
{
    return step->warp->paths.items[0].pc;
}

static Span span_of(const WarpStep *step, const Op *op)
{
    return call_span(step->executor->program, step->call, op->instruction);
}

/* Only a loop branches backwards, so that is where loops are watched. */
static bool branch(WarpStep *step, const Op *op, LaneMask lanes)
{
    int target = op->instruction->target;
    bool yields = false;
    if (target <= current_pc(step) && !watch_loop(step, op, lanes, &yields))
        return false;
    return divert(step, lanes, step->call, target, yields ? PATH_YIELDED : PATH_RUNS);
}

/* Copies some lanes of a value of the step's call into a register of another call. */
static void pass_value(WarpStep *step, RowRef from, WarpCall *to, int word, int rows,
                       LaneMask lanes)
{
    for (int half = step->engine->halves - 1; half >= 0; half--) {
        step_enter_half(step, half);
        uint32_t *row = to->registers + call_lane_word(to, step->first_lane) + word;
        for (int i = 0; i < rows * ROW_LANES; i += ROW_LANES)
            step->engine->loops->blend(row + i, step_row(step, from) + i,
                                       (RowMask)(lanes >> step->first_lane));
    }
    if (step->call->shadows || to->shadows)
        step->executor->observer->value_passed(step, from, to, word, rows, lanes);
}

/* The calling convention: arguments arrive in the callee's first registers, in order. */
static void pass_arguments(WarpStep *step, const Op *op, WarpCall *call)
{
    int row = 0;
    for (int i = 0; i < op->instruction->argument_count; i++) {
        int rows = rows_of(op->instruction->arguments[i].type);
        if (row + rows <= call->decoded->function->register_count)
            pass_value(step, op->arguments[i], call, row * ROW_LANES, rows, call->lanes);
        row += rows;
    }
}

static bool refuse_call(WarpStep *step, const Op *op, const Function *function, LaneMask lanes,
                        FaultKind kind, FaultReason reason)
{
    Fault *fault = fault_raise(&step->executor->fault, kind, reason, span_of(step, op));
    fault->function = function;
    fault->depth = step->call->depth;
    fault->limit_mib = memory_limit_mib(step->executor->memory);
    return locate_fault(step->executor, step->warp, first_lane(lanes));
}

static bool enter(WarpStep *step, const Op *op, const Function *function, LaneMask lanes)
{
    Executor *executor = step->executor;
    WarpCall *caller = step->call;
    int frame = caller->frame + caller->decoded->function->frame_bytes;
    if (caller->depth == MAX_CALL_DEPTH || function->frame_bytes > MAX_LOCAL_BYTES - frame)
        return refuse_call(step, op, function, lanes, FAULT_STACK_OVERFLOW, REASON_DEEP_RECURSION);
    if (!heap_has_room(executor->heap, 0))
        return refuse_call(step, op, function, lanes, FAULT_LIMIT, REASON_NO_ROOM_FOR_CALL);
    WarpCall *call = heap_allocate(executor->heap, sizeof *call);
    call->caller = caller;
    call->decoded = decode_function(executor, function);
    call->registers = heap_allocate(executor->heap, call_register_bytes(executor, call->decoded));
    call->lanes = lanes;
    call->call_pc = current_pc(step);
    call->depth = caller->depth + 1;
    call->frame = frame;
    call_prepare(executor, step->warp, call);
    pass_arguments(step, op, call);
    step->warp->paths.items[0].lanes &= ~lanes;
    add_path(executor, step->warp,
             (Path){.pc = function->first_pc, .state = PATH_RUNS, .lanes = lanes, .call = call});
    return true;
}

/* Lanes whose pointers differ go separate ways. */
static bool enter_by_pointer(WarpStep *step, const Op *op, LaneMask lanes)
{
    const Program *program = step->executor->program;
    while (lanes) {
        int leader = first_lane(lanes);
        Address address = lane_get(step->warp, step->call, op->operands[0], leader, 2);
        uint64_t index = address - WINDOW_CODE;
        bool exists = index < (uint64_t)program->functions.count;
        if (!exists || program->functions.items[index].kind != FUNCTION_DEVICE)
            return lane_fault(step->executor, step->warp, leader,
                              exists ? FAULT_WRONG_SIDE : FAULT_OUT_OF_BOUNDS,
                              REASON_BAD_FUNCTION_POINTER, span_of(step, op));
        LaneMask same = 0;
        each_lane (lane, lanes)
            if (lane_get(step->warp, step->call, op->operands[0], lane, 2) == address)
                same |= UINT64_C(1) << lane;
        if (!enter(step, op, &program->functions.items[index], same))
            return false;
        lanes &= ~same;
    }
    return true;
}

static bool call(WarpStep *step, const Op *op, LaneMask lanes)
{
    int callee = op->instruction->callee;
    const Function *functions = step->executor->program->functions.items;
    if (!(callee == NONE ? enter_by_pointer(step, op, lanes)
                         : enter(step, op, &functions[callee], lanes)))
        return false;
    step->warp->paths.items[0].pc++;
    return settle(step);
}

/* A return from the kernel itself ends the thread. */
static bool leave(WarpStep *step, const Op *op, LaneMask lanes)
{
    WarpCall *caller = step->call->caller;
    int call_pc = step->call->call_pc;
    if (caller && op->instruction->operands[0].kind != OPERAND_NONE) {
        const Op *site = call_op(caller, call_pc);
        int rows = MINIMUM(site->result_rows, rows_of(op->instruction->type));
        pass_value(step, op->operands[0], caller, site->results[0], rows, lanes);
    }
    call_leave(step->executor, step->call, lanes);
    if (caller)
        return divert(step, lanes, caller, call_pc + 1, PATH_RUNS);
    step->warp->alive &= ~lanes;
    step->warp->paths.items[0].lanes &= ~lanes;
    step->warp->paths.items[0].pc++;
    return settle(step);
}

static bool trap(WarpStep *step, const Op *op, LaneMask lanes)
{
    Executor *executor = step->executor;
    const Instruction *instruction = op->instruction;
    step->engine->changes++;
    if (step->screening)
        screen_order(step->warp);
    each_lane (lane, lanes) {
        uint64_t arguments[MAX_TRAP_ARGUMENTS] = {0};
        for (int i = 0; i < MINIMUM(instruction->argument_count, MAX_TRAP_ARGUMENTS); i++)
            arguments[i] = lane_get(step->warp, step->call, op->arguments[i], lane,
                                    rows_of(instruction->arguments[i].type));
        TrapRequest request = {.instruction = instruction,
                               .arguments = arguments,
                               .warp = step->warp,
                               .lane = lane,
                               .span = span_of(step, op),
                               .fault = &executor->fault};
        if (!executor->trap(executor->trap_context, &request))
            return locate_fault(executor, step->warp, lane);
        lane_set_result(step->call, op, lane, request.result);
    }
    return true;
}

static bool arrive(WarpStep *step, const Op *op, LaneMask lanes)
{
    BlockCore *core = step->warp->block->core;
    core->arrived += lane_count(lanes);
    if (op->instruction->barrier != BARRIER_SYNC)
        each_lane (lane, lanes)
            core->arrived_true += lane_get(step->warp, step->call, op->operands[0], lane, 1) != 0;
    return divert(step, lanes, step->call, current_pc(step) + 1, PATH_AT_BARRIER);
}

bool execute_control(WarpStep *step, Op *op, LaneMask lanes)
{
    int next = current_pc(step) + 1;
    if (lanes) {
        switch (op->instruction->op) {
        case OP_BRANCH: return branch(step, op, lanes);
        case OP_CALL: return call(step, op, lanes);
        case OP_RETURN: return leave(step, op, lanes);
        case OP_BARRIER: return arrive(step, op, lanes);
        case OP_TRAP:
            if (!trap(step, op, lanes))
                return false;
            break;
        case OP_SHUFFLE:
            if (shuffle_at_once(step, op, lanes))
                break;
            return divert(step, lanes, step->call, next, PATH_AWAITS_MASK);
        case OP_VOTE: return divert(step, lanes, step->call, next, PATH_AWAITS_MASK);
        case OP_WARP_BARRIER:
            step->warp->core->has_synced = true;
            return divert(step, lanes, step->call, next, PATH_AWAITS_MASK);
        default: assert(!"an instruction without a handler is executed here"); return false;
        }
    }
    return divert(step, step->warp->paths.items[0].lanes, step->call, next, PATH_RUNS);
}
