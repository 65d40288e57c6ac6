/* Gives instructions their meaning in the most direct way, to hold the optimiser against. */
#include "support/random_ir.h"

#include "isa/arithmetic.h"

enum { WINDOW_SIZE = 1 << 16, THREAD = 5, MOST_STEPS = 20000000 };

typedef struct Thread {
    const IrModule *module;
    bool is_generated;
    uint8_t *memory;
    uint8_t shared[WINDOW_SIZE], stack[WINDOW_SIZE], parameters[8 * INLINE_OPERANDS];
    int stack_top, steps;
} Thread;

typedef struct Call {
    Thread *thread;
    uint64_t *registers;
    Address *slots; /* Generated code has one: its frame. */
} Call;

static uint64_t truncated(ValueType type, uint64_t bits)
{
    return value_bytes(type) == 8 ? bits : (uint32_t)bits;
}

static void write_register(const Call *call, int index, ValueType type, uint64_t bits)
{
    bool is_pair = call->thread->is_generated && value_bytes(type) == 8;
    call->registers[index] = truncated(is_pair ? VALUE_U32 : type, bits);
    if (is_pair)
        call->registers[index + 1] = bits >> 32;
}

static uint64_t read_operand(const Call *call, Operand operand, ValueType type)
{
    const Thread *thread = call->thread;
    uint64_t bits = operand.bits;
    if (operand.kind == OPERAND_REGISTER) {
        bits = call->registers[operand.index];
        if (thread->is_generated && value_bytes(type) == 8)
            bits |= call->registers[operand.index + 1] << 32;
    } else if (operand.kind == OPERAND_FRAME) {
        bits += call->slots[operand.index];
    } else if (operand.kind == OPERAND_SYMBOL && !thread->is_generated) {
        bits += thread->module->program->symbols.items[operand.index].address;
    } else if (operand.kind == OPERAND_PARAMETER) {
        memcpy(&bits, thread->parameters + operand.index, value_bytes(type));
    } else if (operand.kind == OPERAND_SPECIAL) {
        bits = THREAD;
    }
    return truncated(type, bits);
}

static uint8_t *bytes_at(Thread *thread, Space space, Address address, int size)
{
    if (space == SPACE_SHARED || space == SPACE_LOCAL)
        address = (space == SPACE_SHARED ? WINDOW_SHARED : WINDOW_LOCAL) + (uint32_t)address;
    if (address - WINDOW_SHARED < WINDOW_SIZE && space != SPACE_GLOBAL)
        return thread->shared + (address - WINDOW_SHARED);
    if (address - WINDOW_LOCAL < WINDOW_SIZE && space != SPACE_GLOBAL)
        return thread->stack + (address - WINDOW_LOCAL);
    assert(address >= FIRST_ALLOCATION && address + size <= FIRST_ALLOCATION + TEST_MEMORY_BYTES);
    return thread->memory + (address - FIRST_ALLOCATION);
}

static void access_memory(const Call *call, const Instruction *is, const uint64_t *values)
{
    int size = value_bytes(is->type), unused = 64 - 8 * size;
    Address address = values[0] + (uint64_t)(int64_t)is->offset;
    assert(address % (uint64_t)(size * is->count) == 0);
    uint8_t *bytes = bytes_at(call->thread, is->space, address, size * is->count);
    for (int i = 0; i < is->count; i++, bytes += size) {
        uint64_t bits = 0;
        memcpy(&bits, bytes, size);
        if (is->op != OP_LOAD)
            memcpy(bytes, &(uint64_t){values[1 + i] + (is->op == OP_ATOMIC ? bits : 0)}, size);
        if (value_is_signed(is->type))
            bits = (uint64_t)((int64_t)(bits << unused) >> unused);
        if (is->results[i] != NONE)
            write_register(call, is->results[i], is->type, bits);
    }
}

static void move_bytes(const Call *call, const Instruction *is)
{
    uint8_t *sides[2] = {NULL, NULL};
    for (int i = 0; i < 2 && is->operands[i].kind != OPERAND_NONE; i++)
        sides[i] = bytes_at(call->thread, SPACE_GENERIC,
                            read_operand(call, is->operands[i], VALUE_U64), is->count);
    assert(sides[0]);
    if (sides[1])
        memmove(sides[0], sides[1], is->count);
    else
        memset(sides[0], 0, is->count);
}

static uint64_t run(Thread *thread, int index, const uint64_t *arguments);

static void perform(const Call *call, const Instruction *is)
{
    uint64_t values[INLINE_OPERANDS] = {0}, result = 0;
    for (int i = 0; i < INLINE_OPERANDS; i++)
        values[i] = read_operand(call, is->operands[i], instruction_operand_type(is, i));
    for (int i = 0; i < is->argument_count; i++)
        values[i] = read_operand(call, is->arguments[i].operand, is->arguments[i].type);
    if (instruction_is_access(is)) {
        access_memory(call, is, values);
        return;
    }
    if (is->op == OP_CALL)
        result = run(call->thread, is->target, values);
    else if (instruction_is_arithmetic(is))
        result = arithmetic_evaluate(is, values[0], values[1], values[2]);
    if (is->results[0] != NONE)
        write_register(call, is->results[0], instruction_result_type(is), result);
}

static Address push_bytes(Thread *thread, int size)
{
    thread->stack_top += ROUND_UP(size, 16);
    assert(thread->stack_top <= WINDOW_SIZE);
    return WINDOW_LOCAL + thread->stack_top - ROUND_UP(size, 16);
}

static Call begin_call(Thread *thread, int index, const uint64_t *arguments)
{
    const IrFunction *source = &thread->module->functions.items[index];
    const Function *function = &thread->module->program->functions.items[index];
    int count = thread->is_generated ? function->register_count : source->registers.count;
    Call call = {.thread = thread,
                 .registers = allocate(sizeof(uint64_t) * (count + 1)),
                 .slots = allocate(sizeof(Address) * (source->slots.count + 1))};
    for (int i = 0; i < count; i++)
        call.registers[i] = 0xdeadbeef;
    assert(source->argument_count <= INLINE_OPERANDS);
    for (int i = 0, next = 0; i < source->argument_count; i++) {
        write_register(&call, next, source->registers.items[i], arguments[i]);
        next += thread->is_generated ? value_registers(source->registers.items[i]) : 1;
    }
    if (thread->is_generated)
        call.slots[0] = push_bytes(thread, function->frame_bytes);
    for (int i = 0; i < source->slots.count && !thread->is_generated; i++)
        call.slots[i] = push_bytes(thread, source->slots.items[i].size);
    return call;
}

static const Instruction *branch_target(const Thread *thread, const Instruction *first, int target)
{
    if (thread->is_generated)
        return &thread->module->program->code.items[target];
    while (first->op != OP_LABEL || first->target != target)
        first++;
    return first;
}

static uint64_t run(Thread *thread, int index, const uint64_t *arguments)
{
    const Program *program = thread->module->program;
    int stack_top = thread->stack_top;
    Call call = begin_call(thread, index, arguments);
    const Instruction *first = thread->is_generated
                                   ? &program->code.items[program->functions.items[index].first_pc]
                                   : thread->module->functions.items[index].code.items;
    const Instruction *is = first;
    for (;; is++) {
        thread->steps++;
        assert(thread->steps < MOST_STEPS);
        if (is->guard != NONE && !call.registers[is->guard] != is->guard_negated)
            continue;
        if (is->op == OP_RETURN)
            break;
        if (is->op == OP_BRANCH)
            is = branch_target(thread, first, is->target) - 1;
        else if (is->op == OP_COPY || is->op == OP_CLEAR)
            move_bytes(&call, is);
        else if (is->op != OP_LABEL)
            perform(&call, is);
    }
    uint64_t result = read_operand(&call, is->operands[0], is->type);
    thread->stack_top = stack_top;
    free(call.registers);
    free(call.slots);
    return result;
}

void interpret(const IrModule *module, bool is_generated, uint8_t memory[TEST_MEMORY_BYTES],
               int second_offset, int number)
{
    Thread *thread = allocate(sizeof *thread);
    uint64_t arguments[INLINE_OPERANDS] = {FIRST_ALLOCATION, FIRST_ALLOCATION + second_offset,
                                           (uint32_t)number};
    thread->module = module;
    thread->is_generated = is_generated;
    thread->memory = memory;
    memcpy(thread->parameters, arguments, sizeof arguments);
    run(thread, 0, arguments);
    free(thread);
}
