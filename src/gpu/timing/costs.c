/* Our instructions are a little richer than real ones. One that real hardware needs a sequence
 * for, such as a division, takes that sequence's issue slots, unit time and latency. */
#include "gpu/timing/costs.h"

#include "isa/math.h"

static bool is_wide(ValueType type)
{
    return value_bytes(type) == 8;
}

/* A unit with fewer lanes than a warp takes the warp in several cycles: its initiation interval. */
static void use_unit(Cost *cost, const GpuSpec *spec, Unit unit, int turns)
{
    cost->unit = unit;
    cost->unit_time = (Tick)turns * TICKS_PER_CYCLE * spec->warp_size * spec->schedulers /
                      spec->units[unit].lanes;
    cost->latency = spec->units[unit].latency;
}

static void use_slots(Cost *cost, const GpuSpec *spec, int slots)
{
    cost->issue_time = (Tick)slots * DIVIDE_UP(TICKS_PER_CYCLE, spec->issue_width);
}

/* The SFU gives a first guess, and arithmetic refines it. For 64 bits that takes twice the steps,
 * and for doubles about half of them need the FP64 unit. */
static void use_sequence(Cost *cost, const GpuSpec *spec, Sequence which, ValueType type)
{
    const SequenceSpec *sequence = &spec->sequences[which];
    int length = is_wide(type) ? 2 : 1;
    if (type == VALUE_F64)
        use_unit(cost, spec, UNIT_FP64, sequence->instructions);
    else
        use_unit(cost, spec, UNIT_SFU, sequence->sfu_instructions);
    use_slots(cost, spec, length * sequence->instructions);
    cost->latency = length * sequence->latency;
}

static void cost_integer(Cost *cost, const GpuSpec *spec, const Instruction *instruction)
{
    Opcode op = instruction->op;
    bool multiplies = opcode_has(op, OPCODE_MULTIPLIES);
    bool adds = op == OP_MOVE || op == OP_ADD || op == OP_SUBTRACT || op == OP_NEGATE;
    int slots = 1;
    if (spec->splits_int64 && is_wide(instruction->type) && op != OP_MULTIPLY_ADD_WIDE)
        slots = multiplies ? 4 : 2;
    use_unit(cost, spec, UNIT_INT, slots);
    use_slots(cost, spec, slots);
    if (spec->fp32_helps_int && multiplies)
        cost->unit = UNIT_FP32; /* Only as many of its lanes can multiply as INT has. */
    else if (spec->fp32_helps_int && adds)
        use_unit(cost, spec, UNIT_FP32, slots);
    if (slots > 1 && op != OP_MOVE)
        cost->latency *= slots; /* Each part waits for the carry from the last. */
}

static void cost_arithmetic(Cost *cost, const GpuSpec *spec, const Instruction *instruction)
{
    Opcode op = instruction->op;
    if (!value_is_float(instruction->type) || op == OP_MOVE || op == OP_SELECT) {
        cost_integer(cost, spec, instruction);
        return;
    }
    use_unit(cost, spec, instruction->type == VALUE_F64 ? UNIT_FP64 : UNIT_FP32, 1);
    cost->flops =
        op == OP_MULTIPLY_ADD ? 2 : op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY;
}

static void cost_conversion(Cost *cost, const GpuSpec *spec, ValueType to, ValueType from)
{
    bool involves_double = to == VALUE_F64 || from == VALUE_F64;
    if (involves_double && spec->units[UNIT_FP64].lanes < spec->units[UNIT_SFU].lanes)
        use_unit(cost, spec, UNIT_FP64, 1);
    else if (involves_double || value_is_float(from))
        use_unit(cost, spec, UNIT_SFU, 1);
    else
        use_unit(cost, spec, UNIT_INT, 1);
}

static void cost_math(Cost *cost, const GpuSpec *spec, const Instruction *instruction)
{
    ValueType type = instruction->type;
    MathCost kind = math_cost(instruction->math_function);
    bool is_exponential =
        instruction->math_function == MATH_EXP || instruction->math_function == MATH_EXP10;
    cost->flops = 1;
    if (kind == MATH_COST_SIMPLE)
        use_unit(cost, spec, UNIT_FP32, 1);
    else if (kind == MATH_COST_ROUND)
        cost_conversion(cost, spec, type, type);
    else if (instruction->math_function == MATH_FAST_SIN ||
             instruction->math_function == MATH_FAST_COS)
        use_sequence(cost, spec, SEQUENCE_FAST_SINE, type);
    else if (type == VALUE_F32 && (kind == MATH_COST_SPECIAL || is_exponential))
        use_sequence(cost, spec, SEQUENCE_FAST_MATH, type);
    else if (kind == MATH_COST_SPECIAL || kind == MATH_COST_REFINED)
        use_sequence(cost, spec, SEQUENCE_SQUARE_ROOT, type);
    else
        use_sequence(cost, spec, kind == MATH_COST_LONG ? SEQUENCE_POWER : SEQUENCE_LIBRARY_MATH,
                     type);
}

static void cost_access(Cost *cost, const GpuSpec *spec, const Instruction *instruction)
{
    Space space = instruction->space;
    bool is_constant = space == SPACE_CONSTANT || space == SPACE_PARAMETER;
    cost->kind = COST_ACCESS;
    if (is_constant && instruction->operands[0].kind != OPERAND_REGISTER) {
        /* At a fixed address, it is an operand of the instruction that uses it. */
        use_unit(cost, spec, UNIT_FP32, 1);
        return;
    }
    use_unit(cost, spec, instruction->op == OP_TEXTURE ? UNIT_TEXTURE : UNIT_LOAD_STORE, 1);
    cost->busy_reason =
        space == SPACE_SHARED || is_constant ? STALL_SHARED_BUSY : STALL_MEMORY_BUSY;
}

static void cost_operation(Cost *cost, const GpuSpec *spec, const Instruction *instruction)
{
    bool is_float = value_is_float(instruction->type);
    switch (instruction->op) {
    case OP_CONVERT: cost_conversion(cost, spec, instruction->type, instruction->from); break;
    case OP_DIVIDE:
    case OP_REMAINDER:
        use_sequence(cost, spec, is_float ? SEQUENCE_FLOAT_DIVIDE : SEQUENCE_INT_DIVIDE,
                     instruction->type);
        cost->flops = is_float;
        break;
    case OP_COUNT_BITS:
    case OP_LEADING_ZEROS:
    case OP_REVERSE_BITS: use_unit(cost, spec, UNIT_SFU, value_registers(instruction->type)); break;
    case OP_MATH: cost_math(cost, spec, instruction); break;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC:
    case OP_TEXTURE: cost_access(cost, spec, instruction); break;
    case OP_SHUFFLE:
        use_unit(cost, spec, UNIT_LOAD_STORE, value_registers(instruction->type));
        cost->kind = COST_SHUFFLE;
        cost->result_reason = STALL_SHARED;
        cost->busy_reason = STALL_SHARED_BUSY;
        break;
    case OP_VOTE:
        use_unit(cost, spec, UNIT_INT, 1);
        cost->latency = spec->vote_latency;
        break;
    case OP_BARRIER:
        use_unit(cost, spec, UNIT_CONTROL, 1);
        cost->kind = COST_BARRIER;
        break;
    case OP_WARP_BARRIER:
    case OP_FENCE:
    case OP_BOUND:
    case OP_REACH:
    case OP_UNDEFINE:
    case OP_BRANCH:
    case OP_CALL:
    case OP_TRAP:
    case OP_RETURN:
        use_unit(cost, spec, UNIT_CONTROL, 1);
        cost->kind = COST_BRANCH;
        break;
    case OP_MOVE:
    case OP_SELECT:
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_MULTIPLY_HIGH:
    case OP_MULTIPLY_ADD:
    case OP_MULTIPLY_ADD_WIDE:
    case OP_NEGATE:
    case OP_ABSOLUTE:
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_NOT:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_COMPARE:
        cost_arithmetic(cost, spec, instruction);
        break;
        /* clang-format off */
    IR_OPCODES(OPCODE_CASE) assert(!"the compiler has removed these");
        /* clang-format on */
    }
}

static void add_registers(Cost *cost, int first, ValueType type)
{
    cost->registers[cost->register_count++] = first;
    if (is_wide(type))
        cost->registers[cost->register_count++] = first + 1;
}

/* A call's arguments are not read by the call itself, which waits for every register anyway. */
static int operands_read(const Instruction *instruction)
{
    return opcode_has(instruction->op, OPCODE_CALLS) ? INLINE_OPERANDS
                                                     : instruction_operand_count(instruction);
}

/* A guard, and both halves of every operand and result. */
static int most_registers(const Instruction *instruction)
{
    return 1 + 2 * (operands_read(instruction) + instruction_result_count(instruction));
}

static void list_registers(Cost *cost, const Instruction *instruction)
{
    for (int i = 0; i < instruction_result_count(instruction); i++)
        if (instruction_result(instruction, i) != NONE)
            add_registers(cost, instruction_result(instruction, i),
                          instruction_result_type(instruction));
    cost->result_count = cost->register_count;
    for (int i = 0, count = operands_read(instruction); i < count; i++) {
        Operand operand = instruction_operand(instruction, i);
        if (operand.kind == OPERAND_REGISTER)
            add_registers(cost, operand.index, instruction_operand_type(instruction, i));
    }
    if (instruction->guard != NONE)
        add_registers(cost, instruction->guard, VALUE_U32);
}

static bool name_same_value(Operand a, Operand b)
{
    return (a.kind == OPERAND_REGISTER || a.kind == OPERAND_PARAMETER) && a.kind == b.kind &&
           a.index == b.index;
}

/* Real code can name one parameter in an instruction, and keeps two or more in registers. */
static int count_reads(const Instruction *instruction)
{
    int registers = 0, parameters = 0;
    for (int i = 0, count = operands_read(instruction); i < count; i++) {
        Operand operand = instruction_operand(instruction, i);
        bool is_repeated = false;
        for (int j = 0; j < i; j++)
            is_repeated |= name_same_value(operand, instruction_operand(instruction, j));
        registers += operand.kind == OPERAND_REGISTER && !is_repeated;
        parameters += operand.kind == OPERAND_PARAMETER && !is_repeated;
    }
    return registers + (parameters > 1 ? parameters : 0);
}

static bool shares_operand(const Instruction *instruction, const Instruction *before)
{
    for (int i = 0, count = operands_read(instruction); i < count; i++) {
        Operand operand = instruction_operand(instruction, i);
        bool is_overwritten =
            operand.kind == OPERAND_REGISTER && operand.index == before->results[0];
        for (int j = 0; j < operands_read(before) && !is_overwritten; j++)
            if (name_same_value(operand, instruction_operand(before, j)))
                return true;
    }
    return false;
}

/* Each bank of the register file gives one operand a cycle, and a compiler spreads the operands
 * over the banks. With more operands than banks, one bank has to be asked twice. */
static void cost_reads(Cost *cost, const GpuSpec *spec, const Instruction *instruction,
                       bool is_first)
{
    int banks = spec->register_reads, reads = count_reads(instruction);
    if (!banks)
        return;
    bool conflicts = reads > banks && instruction->op == OP_MULTIPLY_ADD;
    cost->read_time = conflicts ? DIVIDE_UP(reads, banks) * TICKS_PER_CYCLE
                                : MINIMUM(reads, banks) * TICKS_PER_CYCLE / banks;
    cost->shares_operand = conflicts && !is_first && shares_operand(instruction, instruction - 1);
}

static void fill_cost(Cost *cost, const Executor *executor, const Function *function, int pc)
{
    const Instruction *instruction = &executor->program->code.items[pc];
    Opcode op = instruction->op;
    cost->pc = pc;
    cost->crossing_latency = op == OP_BRANCH ? executor->spec->branch.condition_latency
                                             : executor->spec->crossing_latency;
    cost->result_reason = STALL_DEPENDENCY;
    cost->busy_reason = STALL_UNIT_BUSY;
    cost->ends_thread = op == OP_RETURN && function->kind == FUNCTION_KERNEL;
    cost->waits_for_all =
        opcode_has(op, OPCODE_CALLS) || op == OP_FENCE || (op == OP_RETURN && !cost->ends_thread);
    use_slots(cost, executor->spec, 1);
    cost_operation(cost, executor->spec, instruction);
    cost_reads(cost, executor->spec, instruction, pc == function->first_pc);
    list_registers(cost, instruction);
}

void costs_set_up(Costs *costs, const Executor *executor)
{
    const Program *program = executor->program;
    size_t register_room = 0;
    array_each (function, &program->functions) {
        if (function->kind == FUNCTION_HOST)
            continue;
        costs->list.capacity += function->end_pc - function->first_pc;
        for (int pc = function->first_pc; pc < function->end_pc; pc++)
            register_room += most_registers(&program->code.items[pc]);
        if (function->kind == FUNCTION_DEVICE)
            costs->call_registers = MAXIMUM(costs->call_registers, function->register_count);
    }
    costs->list.items = heap_allocate(executor->heap, costs->list.capacity * sizeof(Cost));
    /* All lists of registers lie end to end, since the scoreboard reads them at every issue. */
    int *registers = heap_allocate(executor->heap, register_room * sizeof(int));
    costs->index_of_pc = heap_allocate(executor->heap, program->code.count * sizeof(int));
    array_each (function, &program->functions) {
        if (function->kind == FUNCTION_HOST)
            continue;
        for (int pc = function->first_pc; pc < function->end_pc; pc++) {
            costs->index_of_pc[pc] = costs->list.count;
            Cost *cost = &costs->list.items[costs->list.count++];
            cost->registers = registers;
            fill_cost(cost, executor, function, pc);
            registers += cost->register_count;
        }
    }
}
