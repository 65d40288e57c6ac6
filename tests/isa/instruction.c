/* The tables of opcodes and types, and instructions with many operands or two accesses. */

#include "isa/arithmetic.h"
#include "support/random_ir.h"
#include "support/suite.h"

#define X(name, ...) OP_##name,
static const Opcode opcodes[] = {OPCODES(X)};
#undef X
#define X(name, ...) VALUE_##name,
static const ValueType types[] = {VALUE_TYPES(X)};
#undef X

START_TEST(each_opcode_has_properties_that_agree)
{
    Opcode op = opcodes[_i];
    if (opcode_has(op, OPCODE_READS_B))
        ck_assert(opcode_has(op, OPCODE_WRITES_A) && !opcode_has(op, OPCODE_READS_A));
    if (opcode_has(op, OPCODE_ONLY_GIVES | OPCODE_ARITHMETIC))
        ck_assert(!opcode_has(op, OPCODE_WRITES_A | OPCODE_COLLECTIVE | OPCODE_ORDERS_MEMORY |
                                      OPCODE_CALLS | OPCODE_ENDS_BLOCK));
    if (!opcode_has(op, OPCODE_ARITHMETIC))
        return;
    int defined = 0;
    for (int i = 0; i < COUNT_OF(types); i++) {
        Instruction instruction = instruction_new(op, types[i], NO_SPAN);
        instruction.from = VALUE_S32;
        defined += arithmetic_is_defined(&instruction);
    }
    ck_assert_msg(defined > 0, "opcode %d has no row in operations.h", op);
}

START_TEST(widening_keeps_the_encoding_and_the_registers)
{
    ValueType type = types[_i], wide = value_widened(type);
    ck_assert_int_eq(value_properties[wide].encoding, value_properties[type].encoding);
    ck_assert_int_eq(value_registers(wide), value_registers(type));
    ck_assert_int_eq(value_widened(wide), wide);
}

START_TEST(what_the_machine_cannot_do_has_no_mnemonic)
{
    static const char *const bad[] = {"phi.u32", "copy", "label", "rem.f32", "math.sqrt.s32"};
    Instruction instruction = instruction_new(OP_MOVE, VALUE_NONE, NO_SPAN);
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!instruction_parse_mnemonic(&instruction, bad[i]), "%s", bad[i]);
}

START_TEST(a_copy_has_two_accesses)
{
    Instruction copy = instruction_new(OP_COPY, VALUE_NONE, NO_SPAN);
    copy.count = 12;
    copy.operands[0] = (Operand){.kind = OPERAND_REGISTER, .index = 1};
    copy.operands[1] = (Operand){.kind = OPERAND_REGISTER, .index = 2};
    copy.accesses[0] =
        (MemoryOperand){.space = SPACE_SHARED, .offset = 4, .offset_symbol = NONE, .site = 7};
    copy.accesses[1] =
        (MemoryOperand){.space = SPACE_GLOBAL, .offset = 8, .offset_symbol = NONE, .site = 9};
    ck_assert_int_eq(instruction_access_count(&copy), 2);
    ck_assert_int_eq(instruction_access_bytes(&copy), 12);
    ck_assert_int_eq(instruction_site(&copy, true), 7);
    ck_assert_int_eq(instruction_site(&copy, false), 9);
    Program program = {.code = {.items = &copy, .count = 1}};
    Text text = {0};
    disassemble_instruction(&program, 0, &text);
    ck_assert_str_eq(text_string(&text), "copy.shared.global [r1 + 4], [r2:3 + 8]");
    text_free(&text);
}

enum { OPERANDS = 10, RESULTS = 8, BYSTANDERS = 6, FIRST_BYSTANDER = 20 };

static int add_register_of(Arena *arena, IrFunction *function, ValueType type)
{
    arena_push(arena, &function->registers, type);
    return function->registers.count - 1;
}

/* Loads or stores p[word], where p is the function's argument. Gives the value's register. */
static int add_access(Arena *arena, IrFunction *function, Opcode op, int word, int stored)
{
    Instruction access = instruction_new(op, VALUE_S32, NO_SPAN);
    access.operands[0] = in_register(0);
    access.offset = 4 * word;
    access.is_volatile = true;
    if (op == OP_LOAD)
        access.results[0] = add_register_of(arena, function, VALUE_S32);
    else
        access.operands[1] = in_register(stored);
    arena_push(arena, &function->code, access);
    return access.results[0];
}

/* No opcode needs so many operands yet, so a shuffle is given them. Some other values stay live
 * across it, and are spilled where registers are few. */
static IrFunction wide_function(Arena *arena)
{
    IrFunction function = {.argument_count = 1, .inlining = INLINE_ALWAYS};
    add_register_of(arena, &function, VALUE_U64);
    int bystanders[BYSTANDERS];
    for (int i = 0; i < BYSTANDERS; i++)
        bystanders[i] = add_access(arena, &function, OP_LOAD, FIRST_BYSTANDER + i, NONE);
    Instruction wide = instruction_new(OP_SHUFFLE, VALUE_S32, NO_SPAN);
    wide.operands[0] = (Operand){.kind = OPERAND_IMMEDIATE, .bits = 1};
    for (int i = 1; i <= OPERANDS; i++) {
        Operand loaded = in_register(add_access(arena, &function, OP_LOAD, i, NONE));
        instruction_set_operand(arena, &wide, i, (Argument){.operand = loaded, .type = VALUE_S32});
    }
    for (int i = 0; i < RESULTS; i++)
        instruction_set_result(arena, &wide, i, add_register_of(arena, &function, VALUE_S32));
    arena_push(arena, &function.code, wide);
    for (int i = 0; i < RESULTS; i++)
        add_access(arena, &function, OP_STORE, i, instruction_result(&wide, i));
    for (int i = 0; i < BYSTANDERS; i++)
        add_access(arena, &function, OP_STORE, FIRST_BYSTANDER + i, bystanders[i]);
    return function;
}

/* Its kernel calls that function twice, so that inlining has to copy the long lists. */
static IrModule wide_module(Arena *arena)
{
    IrModule module = random_module(arena, 0, FUNCTION_KERNEL);
    ck_assert_int_ge(module.functions.count, 2);
    Instruction call = instruction_new(OP_CALL, VALUE_NONE, NO_SPAN);
    call.callee = 1;
    instruction_set_operand(arena, &call, INLINE_OPERANDS,
                            (Argument){.operand = {.kind = OPERAND_PARAMETER}, .type = VALUE_U64});
    IrFunction kernel = {0};
    arena_push(arena, &kernel.code, call);
    arena_push(arena, &kernel.code, call);
    module.functions.items[0] = kernel;
    module.functions.items[1] = wide_function(arena);
    return module;
}

/* Follows values through the straight code. A load of p[i] gives i, and result i is 100 + i. */
START_TEST(many_operands_and_results_pass_through_the_backend)
{
    Diagnostics diagnostics = {0};
    Arena arena = {0};
    IrModule module = wide_module(&arena);
    CompileOptions options = {.optimise = true, .verify = true, .max_registers = _i ? 16 : 0};
    ck_assert(generate_code(&module, &options, &diagnostics));
    Program *program = module.program;
    const Function *kernel = &program->functions.items[0];
    int registers[256] = {0}, frame[256] = {0}, wide_count = 0, store_count = 0;
    for (int pc = kernel->first_pc; pc < kernel->end_pc; pc++) {
        const Instruction *is = &program->code.items[pc];
        int word = (is->offset + (int)is->operands[0].bits) / 4;
        if (is->op == OP_LOAD) {
            registers[is->results[0]] = is->space == SPACE_LOCAL ? frame[word] : word;
        } else if (is->op == OP_STORE && is->space == SPACE_LOCAL) {
            frame[word] = registers[is->operands[1].index];
        } else if (is->op == OP_STORE) {
            ck_assert_int_eq(registers[is->operands[1].index], word < RESULTS ? 100 + word : word);
            store_count++;
        } else if (is->op == OP_SHUFFLE) {
            ck_assert_int_eq(instruction_operand_count(is), 1 + OPERANDS);
            ck_assert_int_eq(instruction_result_count(is), RESULTS);
            Text expected = {0}, text = {0};
            for (int i = 0; i < RESULTS; i++)
                text_format(&expected, "%sr%d", i ? ", " : "shfl.idx.s32 {",
                            instruction_result(is, i));
            text_append(&expected, "}, 1");
            for (int i = 1; i <= OPERANDS; i++) {
                ck_assert_int_eq(registers[instruction_operand(is, i).index], i);
                text_format(&expected, ", r%d", instruction_operand(is, i).index);
            }
            for (int i = 0; i < RESULTS; i++)
                registers[instruction_result(is, i)] = 100 + i;
            disassemble_instruction(program, pc, &text);
            ck_assert_str_eq(text_string(&text), text_string(&expected));
            text_free(&expected);
            text_free(&text);
            wide_count++;
        }
    }
    ck_assert_int_eq(wide_count, 2);
    ck_assert_int_eq(store_count, 2 * (RESULTS + BYSTANDERS));
    ck_assert_int_eq(kernel->spilled_bytes > 0, _i);
    program_free(program);
    arena_free(&arena);
    diagnostics_free(&diagnostics);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_opcode_has_properties_that_agree, 0, COUNT_OF(opcodes));
    tcase_add_loop_test(tests, widening_keeps_the_encoding_and_the_registers, 0, COUNT_OF(types));
    tcase_add_test(tests, what_the_machine_cannot_do_has_no_mnemonic);

    tcase_add_test(tests, a_copy_has_two_accesses);
    tcase_add_loop_test(tests, many_operands_and_results_pass_through_the_backend, 0, 2);
}
