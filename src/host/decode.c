/* Pre-decodes a host function the first time that it runs: each operand becomes a pointer, and
 * each instruction gets the one number that the interpreter's switch needs. */

#include "host/state.h"

static int frame_slot(const HostRoutine *routine, int offset)
{
    for (int i = 0; i < routine->frame_offsets.count; i++)
        if (routine->frame_offsets.items[i] == offset)
            return i;
    return NONE;
}

static bool is_load_or_store(const Instruction *instruction)
{
    return instruction->op == OP_LOAD || instruction->op == OP_STORE;
}

/* An access adds its own place in the frame to the frame's address. */
static int frame_offset(const Instruction *instruction, int operand)
{
    return operand == 0 && is_load_or_store(instruction) ? 0
                                                         : (int)instruction->operands[operand].bits;
}

static void list_frame_offsets(HostLane *lane, HostRoutine *routine)
{
    for (int pc = routine->function->first_pc; pc < routine->function->end_pc; pc++) {
        const Instruction *instruction = &lane->program->code.items[pc];
        for (int i = 0; i < 3; i++)
            if (instruction->operands[i].kind == OPERAND_FRAME &&
                frame_slot(routine, frame_offset(instruction, i)) == NONE)
                heap_push(lane->heap, &routine->frame_offsets, frame_offset(instruction, i));
    }
}

static const uint32_t *decode_operand(const HostRoutine *routine, HostOp *op, int index)
{
    Operand operand = op->instruction->operands[index];
    if (operand.kind == OPERAND_REGISTER)
        return routine->registers + operand.index;
    if (operand.kind == OPERAND_FRAME)
        return host_frame_addresses(routine) +
               2 * frame_slot(routine, frame_offset(op->instruction, index));
    uint32_t *constant = op->constants[index];
    host_set(constant, sizeof operand.bits, operand.bits);
    return constant;
}

static int decode_access(const HostLane *lane, HostOp *op)
{
    const Instruction *instruction = op->instruction;
    Operand address = instruction->operands[0];
    op->offset = instruction->offset + (address.kind == OPERAND_FRAME ? (int64_t)address.bits : 0);
    op->access_bytes = instruction_access_bytes(instruction);
    op->region = op->watched = &lane->memory->nowhere;
    LocalArray local = lane->observer
                           ? local_array_of(lane->program, instruction, instruction->op != OP_LOAD)
                           : (LocalArray){0};
    op->local_start = local.start;
    op->local_end = local.end;
    bool is_load = instruction->op == OP_LOAD;
    switch (is_load_or_store(instruction) && instruction->count == 1
                ? value_bytes(instruction->type)
                : 0) {
    case 1: return is_load ? HOST_LOAD_8 : HOST_STORE_8;
    case 4: return is_load ? HOST_LOAD_32 : HOST_STORE_32;
    case 8: return is_load ? HOST_LOAD_64 : HOST_STORE_64;
    default: return HOST_ACCESS;
    }
}

static int decode_arithmetic(HostOp *op)
{
    const Instruction *instruction = op->instruction;
    if (instruction->op == OP_MATH)
        return HOST_MATH;
    op->operation = host_operation_of(instruction);
    /* A CPU traps on a division by zero, where a GPU gives some value and goes on. */
    bool may_trap =
        opcode_has(instruction->op, OPCODE_DIVIDES) && !value_is_float(instruction->type);
    return may_trap ? HOST_CHECK_DIVISOR : op->operation;
}

static int decode_kind(const HostLane *lane, const HostRoutine *routine, HostOp *op)
{
    const Instruction *instruction = op->instruction;
    switch (instruction->op) {
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC: return decode_access(lane, op);
    case OP_BRANCH:
        op->target = routine->ops + (instruction->target - routine->function->first_pc);
        return !op->guard                   ? HOST_JUMP
               : instruction->guard_negated ? HOST_JUMP_UNLESS
                                            : HOST_JUMP_IF;
    case OP_CALL: return HOST_CALL;
    case OP_RETURN: return HOST_RETURN;
    case OP_TRAP: return HOST_TRAP;
    case OP_BOUND: return HOST_BOUND;
    case OP_REACH: return HOST_REACH;
    case OP_UNDEFINE: return lane->observer ? HOST_UNDEFINE : HOST_NOTHING;
    case OP_FENCE:
        return HOST_NOTHING; /* It runs one thread, in order. */
        /* clang-format off */
    ARITHMETIC_OPCODES(OPCODE_CASE) return decode_arithmetic(op);
    IR_OPCODES(OPCODE_CASE)
    case OP_TEXTURE:
    case OP_SHUFFLE:
    case OP_VOTE:
    case OP_WARP_BARRIER:
    case OP_BARRIER: break;
        /* clang-format on */
    }
    assert(!"the compiler leaves none of these in host code");
    return HOST_NOTHING;
}

static void decode_instruction(const HostLane *lane, const HostRoutine *routine, HostOp *op)
{
    const Instruction *instruction = op->instruction;
    int result = instruction->results[0];
    op->result = routine->registers + (result == NONE ? routine->function->register_count : result);
    for (int i = 0; i < 3; i++)
        op->operands[i] = decode_operand(routine, op, i);
    op->guard = instruction->guard == NONE ? NULL : routine->registers + instruction->guard;
    op->registers = instruction_registers(instruction);
    op->guarded_kind = decode_kind(lane, routine, op);
    assert(op->guarded_kind != OPERATION_COUNT && "an instruction with no meaning for its type");
    op->kind = op->guard && instruction->op != OP_BRANCH ? HOST_GUARD : op->guarded_kind;
}

HostRoutine *host_routine(HostLane *lane, int function)
{
    HostRoutine *routine = &lane->routines[function];
    if (routine->ops)
        return routine;
    routine->function = &lane->program->functions.items[function];
    assert(routine->function->kind == FUNCTION_HOST);
    list_frame_offsets(lane, routine);
    routine->register_words =
        routine->function->register_count + 2 + 2 * routine->frame_offsets.count;
    routine->registers = heap_allocate(lane->heap, routine->register_words * sizeof(uint32_t));
    int first_pc = routine->function->first_pc, count = routine->function->end_pc - first_pc;
    routine->ops = heap_allocate(lane->heap, count * sizeof(HostOp));
    for (int i = 0; i < count; i++) {
        routine->ops[i].instruction = &lane->program->code.items[first_pc + i];
        decode_instruction(lane, routine, &routine->ops[i]);
    }
    return routine;
}
