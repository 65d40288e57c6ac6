/* Writes random functions the way lowering would: every variable in a slot, every loop a pair of
 * labels. They are dense in what optimisers get wrong: overlapping memory, narrow and punned
 * accesses, awkward constants, early exits and jumps into loops. */
#include "support/random_ir.h"

#include "compiler/link/shared.h"

enum { FUNCTIONS = 3, SCALARS = 7, ARRAYS = 2, ARRAY_BYTES = 32, FAR_BYTES = 256, DEEPEST = 3 };

typedef struct Writer {
    IrModule *module;
    IrFunction *function;
    int index;
    uint64_t state;
    bool is_device;
    int label_count, line;
    ValueType scalar_types[SCALARS]; /* Slots: scalars, arrays, two pointers, then counters. */
    int counters[DEEPEST + 1], loop_depth;
    int break_label, continue_label, end_label;
} Writer;

static int below(Writer *writer, int count)
{
    writer->state = writer->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((writer->state >> 33) % (uint64_t)count);
}

#define ONE_OF(Type, ...) \
    ((Type[]){__VA_ARGS__})[below(writer, (int)(sizeof((Type[]){__VA_ARGS__}) / sizeof(Type)))]

static Operand number(ValueType type, int64_t value)
{
    return (Operand){.kind = OPERAND_IMMEDIATE,
                     .index = 0,
                     .bits = value_bytes(type) == 8 ? (uint64_t)value : (uint32_t)value};
}

static Operand slot(int index)
{
    return (Operand){.kind = OPERAND_FRAME, .index = index};
}

static Instruction *put(Writer *writer, Opcode op, ValueType type, Operand a, Operand b)
{
    Span span = {.source = writer->module->program->sources.items[0], .line = writer->line};
    Instruction instruction = instruction_new(op, type, span);
    instruction.operands[0] = a;
    instruction.operands[1] = b;
    arena_push(writer->module->arena, &writer->function->code, instruction);
    return array_last(&writer->function->code);
}

static const Operand nothing;

static ValueType held(ValueType type)
{
    return value_bytes(type) >= 4 ? type : VALUE_S32;
}

static Operand result(Writer *writer, Instruction *instruction)
{
    instruction->results[0] = writer->function->registers.count;
    arena_push(writer->module->arena, &writer->function->registers,
               held(instruction_result_type(instruction)));
    return (Operand){.kind = OPERAND_REGISTER, .index = instruction->results[0]};
}

static Operand compute(Writer *writer, Opcode op, ValueType type, Operand a, Operand b)
{
    return result(writer, put(writer, op, type, a, b));
}

static Operand load(Writer *writer, ValueType type, Operand address)
{
    return compute(writer, OP_LOAD, type, address, nothing);
}

static Operand convert(Writer *writer, ValueType to, ValueType from, Operand value)
{
    Instruction *conversion = put(writer, OP_CONVERT, to, value, nothing);
    conversion->from = from;
    return result(writer, conversion);
}

static Operand compare(Writer *writer, Comparison comparison, ValueType type, Operand a, Operand b)
{
    Instruction *test = put(writer, OP_COMPARE, type, a, b);
    test->comparison = comparison;
    return result(writer, test);
}

static void mark(Writer *writer, int label, int unroll)
{
    Instruction *instruction = put(writer, OP_LABEL, VALUE_NONE, nothing, nothing);
    instruction->label = label;
    instruction->unrolling = unroll;
}

static void jump(Writer *writer, int label, Operand condition, bool negated)
{
    Instruction *branch = put(writer, OP_BRANCH, VALUE_NONE, nothing, nothing);
    branch->target = label;
    branch->guard = condition.kind == OPERAND_REGISTER ? condition.index : NONE;
    branch->guard_negated = negated;
}

static int add_slot(Writer *writer, int size)
{
    Program *program = writer->module->program;
    static const DataType scalar = {.kind = DATA_SCALAR};
    Variable variable = {.name = "v",
                         .span = {program->sources.items[0], writer->line},
                         .last_line = writer->line + 9,
                         .type = &scalar};
    arena_push(&program->arena, &program->variables, variable);
    arena_push(writer->module->arena, &writer->function->slots,
               (IrSlot){.size = size,
                        .alignment = MINIMUM(size, 16),
                        .variable = program->variables.count - 1});
    return writer->function->slots.count - 1;
}

static ValueType any_type(Writer *writer)
{
    return ONE_OF(ValueType, VALUE_S32, VALUE_S32, VALUE_U32, VALUE_U32, VALUE_S64, VALUE_U64);
}

static ValueType any_stored_type(Writer *writer)
{
    return below(writer, 4) ? any_type(writer)
                            : ONE_OF(ValueType, VALUE_S8, VALUE_U8, VALUE_S16, VALUE_U16);
}

static Operand expression(Writer *writer, ValueType type, int depth);

/* An index from 0 to just below `count`, which is a power of two. */
static Operand any_index(Writer *writer, int count, int depth)
{
    if (count >= 32 && writer->loop_depth && below(writer, 2)) {
        Operand counter = load(writer, VALUE_S32, slot(writer->counters[writer->loop_depth - 1]));
        Operand rest = compute(writer, OP_AND, VALUE_S32, load(writer, VALUE_S32, slot(0)),
                               number(VALUE_S32, 3));
        return compute(writer, OP_ADD, VALUE_S32, counter, rest);
    }
    if (below(writer, 2) || count < 4)
        return number(VALUE_S32, below(writer, MINIMUM(count, 8)));
    Operand half = compute(writer, OP_AND, VALUE_S32, expression(writer, VALUE_S32, depth),
                           number(VALUE_S32, count / 2 - ONE_OF(int, 1, 1, 2)));
    return compute(writer, OP_ADD, VALUE_S32, half, number(VALUE_S32, below(writer, count / 2)));
}

static Operand any_address(Writer *writer, int bytes, int depth)
{
    int choice = below(writer, 5), size = choice < ARRAYS ? ARRAY_BYTES : FAR_BYTES;
    Operand base = choice < ARRAYS ? slot(SCALARS + choice)
                   : choice == 4 && writer->is_device
                       ? (Operand){.kind = OPERAND_SYMBOL, .index = below(writer, 2)}
                       : load(writer, VALUE_U64, slot(SCALARS + ARRAYS + choice % 2));
    Operand index = choice == 0 ? number(VALUE_S32, below(writer, size / bytes))
                                : any_index(writer, size / bytes, depth);
    Operand wide = convert(writer, VALUE_S64, ONE_OF(ValueType, VALUE_S32, VALUE_U32), index);
    return compute(writer, OP_ADD, VALUE_U64, base,
                   compute(writer, OP_MULTIPLY, VALUE_S64, wide, number(VALUE_S64, bytes)));
}

static Operand any_constant(Writer *writer, ValueType type)
{
    if (below(writer, 2))
        return number(type, below(writer, 12));
    return number(type, ONE_OF(int64_t, -1, -7, 16, 31, 32, 255, 1000, 641, 65536, INT32_MAX,
                               INT32_MIN, 0x55555556, INT64_MAX, below(writer, INT32_MAX)));
}

static Operand leaf(Writer *writer, ValueType type)
{
    int choice = below(writer, 12), scalar = below(writer, SCALARS);
    if (choice < 3)
        return any_constant(writer, type);
    if (choice == 3 && writer->is_device)
        return convert(writer, type, VALUE_U32,
                       compute(writer, OP_MOVE, VALUE_U32,
                               (Operand){.kind = OPERAND_SPECIAL, .index = SPECIAL_THREAD_X},
                               nothing));
    if (choice < 6 && writer->loop_depth)
        return convert(
            writer, type, VALUE_S32,
            load(writer, VALUE_S32, slot(writer->counters[below(writer, writer->loop_depth)])));
    ValueType from = writer->scalar_types[scalar];
    return convert(writer, type, from, load(writer, from, slot(scalar)));
}

static Operand condition(Writer *writer, int depth)
{
    ValueType type = any_type(writer);
    Operand a = expression(writer, type, depth);
    return compare(writer, below(writer, 6), type, a,
                   below(writer, 3) ? leaf(writer, type) : number(type, 0));
}

static Operand operation(Writer *writer, ValueType type, int depth)
{
    Opcode op =
        ONE_OF(Opcode, OP_ADD, OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_AND, OP_OR, OP_XOR,
               OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_DIVIDE, OP_REMAINDER, OP_MINIMUM, OP_MAXIMUM);
    Operand a = expression(writer, type, depth), b;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        b = number(VALUE_U32, below(writer, 32));
    else if (op == OP_DIVIDE || op == OP_REMAINDER || below(writer, 3) == 0)
        b = any_constant(writer, type);
    else
        b = expression(writer, type, depth);
    /* A signed sum promises not to overflow. */
    if (op == OP_ADD || op == OP_SUBTRACT)
        type = value_bytes(type) == 8 ? VALUE_U64 : VALUE_U32;
    return compute(writer, op, type, a, b);
}

static Operand call(Writer *writer, ValueType type, int depth)
{
    Argument arguments[3] = {{load(writer, VALUE_U64, slot(SCALARS + ARRAYS + 1)), VALUE_U64},
                             {load(writer, VALUE_U64, slot(SCALARS + ARRAYS)), VALUE_U64},
                             {nothing, VALUE_S32}};
    if (writer->is_device && below(writer, 2))
        arguments[1].operand = (Operand){.kind = OPERAND_SYMBOL, .index = 0};
    arguments[2].operand = expression(writer, VALUE_S32, depth);
    Instruction *instruction = put(writer, OP_CALL, VALUE_S32, nothing, nothing);
    instruction->callee = writer->index + 1;
    instruction->arguments = arena_copy(writer->module->arena, arguments, sizeof arguments);
    instruction->argument_count = COUNT_OF(arguments);
    return convert(writer, type, VALUE_S32, result(writer, instruction));
}

static Operand expression(Writer *writer, ValueType type, int depth)
{
    int choice = depth-- > 0 ? below(writer, 24) : 0;
    ValueType other = any_stored_type(writer);
    if (choice < 4)
        return leaf(writer, type);
    if (choice < 8)
        return convert(writer, type, other,
                       load(writer, other, any_address(writer, value_bytes(other), depth)));
    if (choice == 8)
        return convert(writer, type, VALUE_U32, condition(writer, depth));
    if (choice == 9) {
        ValueType wide = any_type(writer);
        return convert(writer, type, other,
                       convert(writer, other, wide, expression(writer, wide, depth)));
    }
    if (choice == 10 && writer->index + 1 < FUNCTIONS && writer->loop_depth < 2)
        return call(writer, type, depth);
    return operation(writer, type, depth);
}

static void store_random(Writer *writer, ValueType type, Operand address)
{
    Operand value = expression(writer, held(type), below(writer, 4));
    put(writer, OP_STORE, type, address, convert(writer, type, held(type), value));
}

static void statements(Writer *writer, int depth);

static void conditional(Writer *writer, int depth)
{
    int otherwise = writer->label_count++, end = writer->label_count++,
        body = writer->label_count++;
    if (below(writer, 4) == 0)
        jump(writer, ONE_OF(int, body, otherwise), condition(writer, 0), below(writer, 2));
    jump(writer, otherwise, condition(writer, 1), true);
    mark(writer, body, 0);
    statements(writer, below(writer, 2) ? 0 : depth);
    jump(writer, end, nothing, false);
    mark(writer, otherwise, 0);
    if (below(writer, 2))
        statements(writer, below(writer, 2) ? 0 : depth);
    mark(writer, end, 0);
}

/* Both sides update the same place. */
static void update_either_way(Writer *writer)
{
    int otherwise = writer->label_count++, end = writer->label_count++;
    Operand address = any_address(writer, 4, 0);
    jump(writer, otherwise, condition(writer, 0), true);
    for (int side = 0; side < 2; side++) {
        Operand old =
            load(writer, VALUE_U32, below(writer, 4) ? address : any_address(writer, 4, 0));
        put(writer, OP_STORE, VALUE_U32, address,
            compute(writer, OP_XOR, VALUE_U32, old, leaf(writer, VALUE_U32)));
        if (below(writer, 3) == 0)
            store_random(writer, writer->scalar_types[1], slot(1));
        jump(writer, end, nothing, false);
        mark(writer, side ? end : otherwise, 0);
    }
}

/* Reads or writes neighbouring words in any order, with something else between them. */
static void access_neighbours(Writer *writer)
{
    Operand address = any_address(writer, 16, 0);
    bool stores = below(writer, 2);
    for (int i = 0, first = below(writer, 4); i < 4; i++) {
        Operand value = stores ? leaf(writer, VALUE_U32) : nothing;
        Instruction *access = put(writer, stores ? OP_STORE : OP_LOAD, VALUE_U32, address, value);
        access->offset = 4 * (i ^ first);
        access->alignment_hint = 16 + access->offset;
        if (!stores) {
            value = result(writer, access);
            put(writer, OP_STORE, VALUE_U32, slot(0),
                compute(writer, OP_SUBTRACT, VALUE_U32, value, load(writer, VALUE_U32, slot(0))));
        }
        if (below(writer, 6) == 0)
            store_random(writer, VALUE_U32, any_address(writer, 4, 0));
    }
}

static Operand loop_bound(Writer *writer, int least)
{
    if (below(writer, 2))
        return number(VALUE_S32, least + below(writer, 12));
    return compute(
        writer, OP_ADD, VALUE_S32,
        compute(writer, OP_AND, VALUE_S32, leaf(writer, VALUE_S32), number(VALUE_S32, 23)),
        number(VALUE_S32, least));
}

/* The counter stays between 0 and 28 inside the body. */
static void loop(Writer *writer, int depth)
{
    Writer outer = *writer;
    int head = writer->label_count++, body = writer->label_count++, counter = add_slot(writer, 4);
    bool counts_down = below(writer, 4) == 0, doubles = !counts_down && below(writer, 6) == 0;
    Operand high = loop_bound(writer, 2), low = number(VALUE_S32, doubles + below(writer, 2));
    Operand step = number(VALUE_S32, ONE_OF(int, 1, 1, 2, 3) * (counts_down ? -1 : 1));
    if (!counts_down && below(writer, 5) == 0)
        step = loop_bound(writer, 1);
    writer->break_label = writer->label_count++;
    writer->continue_label = writer->label_count++;
    put(writer, OP_STORE, VALUE_S32, slot(counter), counts_down ? high : low);
    if (below(writer, 8) == 0)
        jump(writer, body, below(writer, 2) ? condition(writer, 0) : nothing, false);
    mark(writer, head, ONE_OF(int, 0, 0, 0, UNROLL_FULLY, 1, 2, 3, 4));
    Comparison comparison = (counts_down ? COMPARE_GT : COMPARE_LT) + below(writer, 2);
    jump(writer, writer->break_label,
         compare(writer, comparison,
                 counts_down ? VALUE_S32 : ONE_OF(ValueType, VALUE_S32, VALUE_U32),
                 load(writer, VALUE_S32, slot(counter)), counts_down ? low : high),
         true);
    mark(writer, body, 0);
    writer->counters[writer->loop_depth++] = counter;
    statements(writer, depth);
    mark(writer, writer->continue_label, 0);
    Operand old = load(writer, VALUE_S32, slot(counter));
    put(writer, OP_STORE, VALUE_S32, slot(counter),
        compute(writer, OP_ADD, VALUE_S32, old, doubles ? old : step));
    jump(writer, head, nothing, false);
    mark(writer, writer->break_label, 0);
    writer->loop_depth--;
    writer->break_label = outer.break_label;
    writer->continue_label = outer.continue_label;
}

static void copy(Writer *writer, Operand to, Operand from, int bytes, int alignment)
{
    Instruction *bulk =
        put(writer, from.kind == OPERAND_NONE ? OP_CLEAR : OP_COPY, VALUE_NONE, to, from);
    bulk->count = bytes;
    bulk->alignment = alignment;
}

static void statement(Writer *writer, int depth)
{
    int choice = below(writer, depth > 0 ? 20 : 13), scalar = below(writer, SCALARS);
    ValueType type = any_stored_type(writer);
    writer->line++;
    if (choice < 4) {
        store_random(writer, writer->scalar_types[scalar], slot(scalar));
    } else if (choice == 4) {
        access_neighbours(writer);
    } else if (choice == 5) {
        update_either_way(writer);
    } else if (choice == 6) {
        Operand address = any_address(writer, 4, 0);
        Operand old = load(writer, VALUE_U32, address);
        put(writer, OP_STORE, VALUE_U32, address,
            compute(writer, OP_ADD, VALUE_U32, old, expression(writer, VALUE_U32, 1)));
    } else if (choice < 9) {
        store_random(writer, type, any_address(writer, value_bytes(type), 1));
    } else if (choice == 9) {
        Operand to = any_address(writer, 16, 0);
        copy(writer, to, below(writer, 4) ? any_address(writer, 16, 0) : nothing, 16,
             1 << below(writer, 5));
    } else if (choice == 10) {
        Operand address = load(writer, VALUE_U64, slot(SCALARS + ARRAYS));
        compute(writer, OP_ATOMIC, VALUE_U32, address, leaf(writer, VALUE_U32));
    } else if (choice == 11) {
        put(writer, OP_STORE, writer->scalar_types[scalar], slot(scalar),
            leaf(writer, writer->scalar_types[scalar]));
    } else if (choice == 12) {
        int target = ONE_OF(int, writer->break_label, writer->continue_label, writer->end_label);
        jump(writer, target, condition(writer, 0), false);
    } else if (choice < 17) {
        conditional(writer, depth - 1);
    } else {
        loop(writer, depth - 1);
    }
}

static void statements(Writer *writer, int depth)
{
    for (int count = 1 + below(writer, 2 + depth); count > 0; count--)
        statement(writer, depth);
}

static Operand argument(const Writer *writer, int index)
{
    bool is_kernel = writer->is_device && writer->index == 0;
    return (Operand){.kind = is_kernel ? OPERAND_PARAMETER : OPERAND_REGISTER,
                     .index = is_kernel ? 8 * index : index};
}

static void declare_variables(Writer *writer)
{
    for (int i = 0; i < SCALARS; i++) {
        writer->scalar_types[i] = i ? any_stored_type(writer) : VALUE_S32;
        add_slot(writer, value_bytes(writer->scalar_types[i]));
    }
    for (int i = 0; i < ARRAYS; i++)
        add_slot(writer, ARRAY_BYTES);
    for (int i = 0; i < 2; i++)
        put(writer, OP_STORE, VALUE_U64, slot(add_slot(writer, 8)), argument(writer, i));
    put(writer, OP_STORE, VALUE_S32, slot(0), argument(writer, 2));
    for (int i = 1; i < SCALARS; i++) {
        ValueType type = writer->scalar_types[i];
        Operand address = compute(writer, OP_ADD, VALUE_U64, argument(writer, 0),
                                  number(VALUE_U64, 8 * (int64_t)i));
        put(writer, OP_STORE, type, slot(i),
            below(writer, 3) ? load(writer, type, address) : number(type, below(writer, 9)));
    }
    copy(writer, slot(SCALARS), argument(writer, 1), ARRAY_BYTES, 16);
    copy(writer, slot(SCALARS + 1), nothing, ARRAY_BYTES, 16);
}

/* Leaves every variable where it can be seen: in memory for function 0, or in the result. */
static void reveal_variables(Writer *writer)
{
    Operand all = number(VALUE_S32, 0);
    for (int i = 0; i < SCALARS; i++) {
        ValueType type = writer->scalar_types[i];
        Operand value = load(writer, type, slot(i));
        all = compute(writer, OP_XOR, VALUE_S32, all, convert(writer, VALUE_S32, type, value));
        if (writer->index == 0)
            put(writer, OP_STORE, type,
                compute(writer, OP_ADD, VALUE_U64, argument(writer, 0),
                        number(VALUE_U64, 2 * FAR_BYTES + 8 * (int64_t)i)),
                value);
    }
    for (int i = 0; i < ARRAYS + writer->is_device && writer->index == 0; i++)
        copy(writer,
             compute(writer, OP_ADD, VALUE_U64, argument(writer, 0),
                     number(VALUE_U64, 2 * FAR_BYTES + 64 * (int64_t)(i + 1))),
             i < ARRAYS ? slot(SCALARS + i) : (Operand){.kind = OPERAND_SYMBOL, .index = 0},
             i < ARRAYS ? ARRAY_BYTES : FAR_BYTES - 3, 1 << below(writer, 5));
    put(writer, OP_RETURN, writer->function->result, writer->index ? all : nothing, nothing);
}

static void write_function(Writer *writer, FunctionKind kind)
{
    static const DataType pointer = {.kind = DATA_POINTER, .name = "void *", .size = 8};
    static const DataType integer = {.kind = DATA_SCALAR, .name = "int", .size = 4};
    IrModule *module = writer->module;
    Program *program = module->program;
    Function function = {.name = "f",
                         .full_name = "f",
                         .kind = kind,
                         .span = {program->sources.items[0], writer->line}};
    IrFunction source = {.result = writer->index ? VALUE_S32 : VALUE_NONE,
                         .inlining = below(writer, 3)};
    for (int i = 0; i < 3; i++) {
        if (kind == FUNCTION_KERNEL)
            arena_push(
                &program->arena, &function.parameters,
                (Parameter){.name = "v", .type = i < 2 ? &pointer : &integer, .offset = 8 * i});
        else
            arena_push(module->arena, &source.registers, i < 2 ? VALUE_U64 : VALUE_S32);
    }
    source.argument_count = source.registers.count;
    writer->function = &source;
    writer->label_count = 1;
    writer->break_label = writer->continue_label = writer->end_label = 0;
    declare_variables(writer);
    statements(writer, writer->index ? 1 : DEEPEST);
    statements(writer, 1);
    mark(writer, writer->end_label, 0);
    reveal_variables(writer);
    function.last_line = writer->line;
    writer->function = NULL;
    arena_push(&program->arena, &program->functions, function);
    arena_push(module->arena, &module->functions, source);
}

IrModule random_module(Arena *arena, uint64_t seed, FunctionKind kind)
{
    Arena own = {0};
    Program *program = arena_new(&own, Program);
    *program = (Program){.arena = own, .entry = NONE};
    arena_push(&program->arena, &program->sources, source_new(&program->arena, "random.cu", ""));
    for (int i = 0; i < 2; i++)
        arena_push(
            &program->arena, &program->symbols,
            (Symbol){.name = "s", .space = SPACE_SHARED, .size = FAR_BYTES, .alignment = 16});
    IrModule module = {.arena = arena, .program = program};
    Writer writer = {
        .module = &module, .state = seed, .is_device = kind != FUNCTION_HOST, .line = 1};
    for (; writer.index < FUNCTIONS; writer.index++)
        write_function(&writer, writer.index && writer.is_device ? FUNCTION_DEVICE : kind);
    bool fits = lay_out_shared_memory(&module, &(Diagnostics){0});
    assert(fits);
    return module;
}
