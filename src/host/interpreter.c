/* The host's interpreter: one switch over decoded instructions, and its calls and traps.
 *
 * It shares its arithmetic with the GPU, but not its loop: rows of 32 lanes would make one
 * lane's work many times slower. */
#include "host/state.h"
#include "isa/arithmetic.h"

/* What a real call would put on the stack beside its frame, so that all recursion ends. */
enum { CALL_OVERHEAD_BYTES = 32 };

/* Red zones do not count against the stack's limit, so it needs this many times the addresses. */
enum { RED_ZONE_FACTOR = 8 };

HostLane *host_lane_new(Heap *heap, const Program *program, Memory *memory)
{
    HostLane *lane = heap_allocate(heap, sizeof *lane);
    lane->heap = heap;
    lane->program = program;
    lane->memory = memory;
    lane->stack = region_new_stack(memory, (program->is_instrumented ? RED_ZONE_FACTOR : 1) *
                                               (uint64_t)HOST_STACK_BYTES);
    lane->routines = heap_allocate(heap, program->functions.count * sizeof(HostRoutine));
    return lane;
}

/* Into a list first, since a recursive call's arguments lie in the registers that it overwrites. */
static void gather_arguments(HostLane *lane, const Argument *arguments, int count)
{
    lane->arguments.count = 0;
    for (int i = 0; i < count; i++)
        heap_push(lane->heap, &lane->arguments,
                  host_operand(lane, arguments[i].operand, arguments[i].type));
}

/* A small frame can only fill the stack by recursion. A large one is itself to blame. */
static void raise_overflow(HostLane *lane, const Function *function)
{
    if (function->frame_bytes < HOST_STACK_BYTES / 64)
        fault_raise(&lane->fault, FAULT_STACK_OVERFLOW, REASON_DEEP_RECURSION,
                    host_lane_span(lane));
    else
        fault_raise(&lane->fault, FAULT_STACK_OVERFLOW, REASON_LARGE_FRAME, function->span);
    lane->fault.function = function;
}

static void save_registers(HostLane *lane, const HostRoutine *routine)
{
    for (int i = 0; i < routine->register_words; i++)
        heap_push(lane->heap, &lane->saved_registers, routine->registers[i]);
}

static void receive_arguments(HostLane *lane, const HostRoutine *routine, const Argument *arguments)
{
    int word = 0;
    for (int i = 0; i < lane->arguments.count; i++) {
        int words = value_bytes(arguments[i].type) == 8 ? 2 : 1;
        if (word + words <= routine->function->register_count)
            host_set(routine->registers + word, 4 * words, lane->arguments.items[i]);
        word += words;
    }
}

/* The callee's registers are saved only if it is running already, which means recursion. */
static bool enter(HostLane *lane, int function, const Argument *arguments, int argument_count)
{
    HostRoutine *routine = host_routine(lane, function);
    HostFrame frame = {.routine = routine,
                       .call = lane->next,
                       .address = lane->stack->address,
                       .stack_bytes = routine->function->frame_bytes -
                                      routine->function->frame_red_bytes + CALL_OVERHEAD_BYTES};
    if (lane->frames.count > 0) {
        const HostFrame *caller = array_last(&lane->frames);
        frame.address = caller->address + caller->routine->function->frame_bytes;
        frame.stack_bytes += caller->stack_bytes;
    }
    if (routine->active_calls > 0)
        frame.stack_bytes += routine->register_words * (int64_t)sizeof(uint32_t) / 2;
    if (frame.stack_bytes > HOST_STACK_BYTES ||
        !region_holds(lane->stack, frame.address, routine->function->frame_bytes)) {
        raise_overflow(lane, routine->function);
        return false;
    }
    gather_arguments(lane, arguments, argument_count);
    if (routine->active_calls++ > 0)
        save_registers(lane, routine);
    receive_arguments(lane, routine, arguments);
    for (int i = 0; i < routine->frame_offsets.count; i++)
        host_set(host_frame_addresses(routine) + 2 * i, sizeof(Address),
                 frame.address + routine->frame_offsets.items[i]);
    heap_push(lane->heap, &lane->frames, frame);
    if (lane->observer && lane->frames.count > 1 && array_last(&lane->frames)[-1].shadowed)
        shadows_enter(lane, arguments, argument_count);
    lane->next = routine->ops;
    return true;
}

void host_lane_start(HostLane *lane, int function, const Argument *arguments, int argument_count)
{
    assert(lane->frames.count == 0);
    enter(lane, function, arguments, argument_count);
}

static bool call(HostLane *lane, const HostOp *op)
{
    const Instruction *instruction = op->instruction;
    uint64_t index = instruction->callee != NONE ? (uint64_t)instruction->callee
                                                 : host_get(op->operands[0], 8) - WINDOW_CODE;
    const Function *functions = lane->program->functions.items;
    if (index < (uint64_t)lane->program->functions.count && functions[index].kind == FUNCTION_HOST)
        return enter(lane, (int)index, instruction->arguments, instruction->argument_count);
    fault_raise(&lane->fault, FAULT_OUT_OF_BOUNDS, REASON_BAD_FUNCTION_POINTER,
                host_lane_span(lane));
    return false;
}

static void leave(HostLane *lane, const HostOp *op)
{
    uint64_t value = host_get(op->operands[0], value_bytes(op->instruction->type));
    if (lane->observer) {
        shadows_leave(lane, op->instruction);
        lane->returns += array_last(&lane->frames)->routine->function->frame_bytes > 0;
    }
    const HostFrame *frame = &lane->frames.items[--lane->frames.count];
    HostRoutine *routine = frame->routine;
    assert(routine->active_calls > 0);
    if (--routine->active_calls > 0) {
        lane->saved_registers.count -= routine->register_words;
        memcpy(routine->registers, lane->saved_registers.items + lane->saved_registers.count,
               routine->register_words * sizeof(uint32_t));
    }
    lane->next = lane->frames.count > 0 ? frame->call + 1 : NULL;
    if (lane->next)
        host_set(frame->call->result, value_bytes(frame->call->instruction->type), value);
}

static void start_trap(HostLane *lane, const Instruction *instruction)
{
    gather_arguments(lane, instruction->arguments, instruction->argument_count);
    lane->is_trapped = true;
    lane->trap.instruction = instruction;
    lane->trap.arguments = lane->arguments.items;
    lane->trap.result = 0;
    lane->trap.fault = &lane->fault;
    span_assign(&lane->trap.span, host_lane_span(lane));
}

TrapRequest *host_lane_trap(HostLane *lane)
{
    return &lane->trap;
}

void host_lane_finish_trap(HostLane *lane)
{
    if (!lane->is_trapped || lane->fault.kind != FAULT_NONE)
        return;
    host_set(lane->next->result, value_bytes(lane->next->instruction->type), lane->trap.result);
    lane->is_trapped = false;
    lane->next++;
}

ALWAYS_INLINE bool has_divisor(const HostOp *op)
{
    return *op->operands[1] != 0 || host_get(op->operands[1], value_bytes(op->instruction->type));
}

/* x86-64 traps on this too. A compiler turns a division by the constant -1 into a negation. */
ALWAYS_INLINE bool quotient_overflows(const HostOp *op)
{
    if (*op->operands[1] != UINT32_MAX)
        return false;
    ValueType type = op->instruction->type;
    int size = value_bytes(type);
    return value_is_signed(type) && op->instruction->operands[1].kind != OPERAND_IMMEDIATE &&
           host_get(op->operands[1], size) == low_bits(8 * size) &&
           host_get(op->operands[0], size) == UINT64_C(1) << (8 * size - 1);
}

static void compute_math(const HostOp *op)
{
    int size = value_bytes(op->instruction->type);
    host_set(op->result, size,
             host_arithmetic_evaluate(op->instruction, host_get(op->operands[0], size),
                                      host_get(op->operands[1], size), 0));
}

ALWAYS_INLINE uint64_t operand_of(const HostOp *op, int index)
{
    return host_get(op->operands[index], value_bytes(op->instruction->type));
}

static void undefine(HostLane *lane, Address address, uint64_t size)
{
    Region *region = region_find(lane->memory, address);
    if (region && region_holds(region, address, size))
        region_set_states(lane->memory, region, address, size, BYTE_NEVER_WRITTEN);
}

/* Executes what is rare or long. Returns false where the lane has to stop. */
static bool execute_slowly(HostLane *lane, int kind, TouchedPages *touches)
{
    HostOp *op = lane->next;
    switch (kind) {
    case HOST_CALL: return call(lane, op);
    case HOST_RETURN: leave(lane, op); return lane->next != NULL;
    case HOST_TRAP: start_trap(lane, op->instruction); return false;
    case HOST_CHECK_DIVISOR:
        fault_raise(&lane->fault, FAULT_DIVIDE_BY_ZERO,
                    has_divisor(op) ? REASON_QUOTIENT_TOO_LARGE : REASON_DIVIDE_BY_ZERO,
                    host_lane_span(lane));
        return false;
    case HOST_MATH: compute_math(op); break;
    case HOST_BOUND:
        fault_raise_index(&lane->fault, op->instruction, operand_of(op, 0), operand_of(op, 1),
                          host_lane_span(lane));
        return false;
    case HOST_REACH:
        if (!host_check_reach(lane, op->instruction, operand_of(op, 0), operand_of(op, 1)))
            return false;
        break;
    case HOST_UNDEFINE: undefine(lane, operand_of(op, 0), operand_of(op, 1)); break;
    case HOST_NOTHING: break;
    default:
        if (!host_access(lane, op, touches))
            return false;
    }
    lane->next++;
    return true;
}

/* The accessed bytes, if they lie in one written page of the region that the op used last. */
ALWAYS_INLINE uint8_t *simple_bytes(const HostOp *op, uint64_t size, bool is_write)
{
    const Region *region = op->region;
    uint64_t offset = host_get(op->operands[0], 8) + op->offset - region->address;
    if (offset >= region->live_size || offset + size > region->live_size || offset % size != 0)
        return NULL;
    uint8_t *page = page_bytes(&region->pages[offset >> PAGE_SHIFT], is_write);
    return page ? page + offset % PAGE_BYTES : NULL;
}

ALWAYS_INLINE bool load_simply(const HostOp *op, uint64_t size)
{
    const uint8_t *bytes = simple_bytes(op, size, false);
    if (bytes && size == 1)
        *op->result = value_extend(op->instruction->type, *bytes);
    else if (bytes)
        memcpy(op->result, bytes, size);
    return bytes != NULL;
}

ALWAYS_INLINE bool store_simply(const HostOp *op, uint64_t size)
{
    uint8_t *bytes = simple_bytes(op, size, true);
    if (bytes)
        memcpy(bytes, op->operands[1], size);
    return bytes != NULL;
}

/* The low word nearly always tells, whatever the type. */
/* Returns the op that comes next, or NULL where this one needs execute_slowly(). */
ALWAYS_INLINE HostOp *execute_quickly(HostOp *op)
{
    for (int kind = op->kind;;) {
        switch (kind) {
#define COMPUTE_CASE(row, compute, R, A, B, C, expression)       \
    case row:                                                    \
        host_set(op->result, sizeof(R),                          \
                 compute(host_get(op->operands[0], sizeof(A)),   \
                         host_get(op->operands[1], sizeof(B)),   \
                         host_get(op->operands[2], sizeof(C)))); \
        return op + 1;
#define X(opcode, type, detail, ...)                                                           \
    COMPUTE_CASE(OPERATION_##opcode##_##type##_##detail, compute_##opcode##_##type##_##detail, \
                 __VA_ARGS__)
            OPERATIONS(X) /* NOLINT(bugprone-branch-clone) */
#undef X
#define X(opcode, type, detail, ...)                          \
    COMPUTE_CASE(HOST_OPERATION_##opcode##_##type##_##detail, \
                 host_compute_##opcode##_##type##_##detail, __VA_ARGS__)
            HOST_OPERATIONS(X) /* NOLINT(bugprone-branch-clone) */
#undef X
        case HOST_GUARD:
            if ((*op->guard != 0) == op->instruction->guard_negated)
                return op + 1;
            kind = op->guarded_kind;
            break;
        case HOST_CHECK_DIVISOR:
            if (!has_divisor(op) || quotient_overflows(op))
                return NULL;
            kind = op->operation;
            break;
        case HOST_LOAD_8: return load_simply(op, 1) ? op + 1 : NULL;
        case HOST_LOAD_32: return load_simply(op, 4) ? op + 1 : NULL;
        case HOST_LOAD_64: return load_simply(op, 8) ? op + 1 : NULL;
        case HOST_STORE_8: return store_simply(op, 1) ? op + 1 : NULL;
        case HOST_STORE_32: return store_simply(op, 4) ? op + 1 : NULL;
        case HOST_STORE_64: return store_simply(op, 8) ? op + 1 : NULL;
        case HOST_BOUND: return operand_of(op, 0) < operand_of(op, 1) ? op + 1 : NULL;
        case HOST_REACH: return operand_of(op, 0) >= FIRST_ALLOCATION ? op + 1 : NULL;
        case HOST_JUMP: return op->target;
        case HOST_JUMP_IF: return *op->guard ? op->target : op + 1;
        case HOST_JUMP_UNLESS: return *op->guard ? op + 1 : op->target;
        default: return NULL;
        }
    }
}

/* Returns how many of the `count` instructions are left when it comes to a slow one. */
static int64_t run_quickly(HostLane *lane, int64_t count)
{
    HostOp *op = lane->next;
    for (HostOp *next; count > 0 && (next = execute_quickly(op)); count--)
        op = next;
    lane->next = op;
    return count;
}

/* Likewise while some register has a shadow, which the observer must follow. */
static int64_t run_observed(HostLane *lane, int64_t count)
{
    const HostFrame *frame = array_last(&lane->frames);
    for (; count > 0 && frame->shadowed; count--) {
        if (lane->next->registers & frame->shadowed)
            lane->observer->instruction(lane->observer_context, lane, lane->next->instruction);
        if (run_quickly(lane, 1) > 0)
            return count;
    }
    return run_quickly(lane, count);
}

static HostStop state_of(const HostLane *lane)
{
    if (lane->fault.kind != FAULT_NONE)
        return HOST_FAULTED;
    return lane->is_trapped ? HOST_TRAPPED : lane->next ? HOST_PAUSED : HOST_RETURNED;
}

HostStop host_lane_run(HostLane *lane, int64_t count)
{
    int64_t left = count;
    TouchedPages touches = {0};
    for (bool goes_on = state_of(lane) == HOST_PAUSED; goes_on;) {
        left = lane->observer && array_last(&lane->frames)->shadowed ? run_observed(lane, left)
                                                                     : run_quickly(lane, left);
        if (left <= 0)
            break;
        left--;
        goes_on = execute_slowly(lane, lane->next->guarded_kind, &touches);
    }
    lane->instructions += count - left;
    return state_of(lane);
}

int64_t host_lane_instructions(const HostLane *lane)
{
    return lane->instructions;
}

const Fault *host_lane_fault(const HostLane *lane)
{
    return &lane->fault;
}

void host_lane_raise_endless(HostLane *lane)
{
    fault_raise(&lane->fault, FAULT_ENDLESS, REASON_LONG_LOOP, host_lane_span(lane));
}

void host_lane_observe(HostLane *lane, const HostObserver *observer, void *context)
{
    assert(lane->memory->tracks_initialised);
    lane->observer = observer;
    lane->observer_context = context;
}
