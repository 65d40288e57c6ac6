/* Each file in tests/compiler/code says in comments what its kernels must compile to:
 *
 *     // kernel NAME       what follows is about this function, optimised
 *     // plain NAME        the same, without optimisation
 *     // has TEXT          some instruction contains TEXT
 *     // lacks TEXT        none does
 *     // count N TEXT      exactly N do
 *     // next TEXT         one does, after the one that the last `next` found
 *     // at most N         there are no more than N instructions
 */
#include "compiler/compiler.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>

static Program *compile_or_fail(CompileOptions options)
{
    Diagnostics diagnostics = {0};
    options.verify = true;
    Program *program = compile(&options, &diagnostics);
    Text text = {0};
    diagnostics_render(&diagnostics, NULL, &text);
    ck_assert_msg(program, "%s", text_string(&text));
    text_free(&text);
    diagnostics_free(&diagnostics);
    return program;
}

static const Function *function_named(const Program *program, const char *name)
{
    array_each (function, &program->functions)
        if (string_equal(function->name, name))
            return function;
    ck_abort_msg("no function '%s'", name);
}

static bool holds(const char *line, const char *listing, const char **cursor)
{
    char *rest;
    if (string_starts_with(line, "// has "))
        return strstr(listing, line + strlen("// has "));
    if (string_starts_with(line, "// lacks "))
        return !strstr(listing, line + strlen("// lacks "));
    if (string_starts_with(line, "// next "))
        return (*cursor = strstr(*cursor + 1, line + strlen("// next ")));
    if (string_starts_with(line, "// at most "))
        return occurrences(listing, "\n") <= strtol(line + strlen("// at most "), NULL, 10);
    if (!string_starts_with(line, "// count "))
        return true;
    long wanted = strtol(line + strlen("// count "), &rest, 10);
    return occurrences(listing, rest + 1) == wanted;
}

static void check_file(const char *path)
{
    Program *programs[] = {compile_or_fail((CompileOptions){.path = path}),
                           compile_or_fail((CompileOptions){.path = path, .optimise = true})};
    char *source = string_copy(read_whole(path)), name[64];
    Text listing = {0};
    const char *cursor = "";
    for (char *line = strtok(source, "\n"); line; line = strtok(NULL, "\n")) {
        bool optimise = sscanf(line, "// kernel %63s", name) == 1;
        if (optimise || sscanf(line, "// plain %63s", name) == 1) {
            const Function *function = function_named(programs[optimise], name);
            text_truncate(&listing, 0);
            for (int pc = function->first_pc; pc < function->end_pc; pc++) {
                text_append(&listing, "\n");
                disassemble_instruction(programs[optimise], pc, &listing);
            }
            cursor = text_string(&listing);
        }
        ck_assert_msg(holds(line, text_string(&listing), &cursor), "%s: %s: %s%.3000s", path, name,
                      line, text_string(&listing));
    }
    text_free(&listing);
    free(source);
    program_free(programs[0]);
    program_free(programs[1]);
}

START_TEST(kernels_compile_as_their_comments_say)
{
    Paths paths = find_files("tests/compiler/code/*.cu");
    array_each (path, &paths)
        check_file(*path);
}

static const Placement *placement_at(const Program *program, const char *name, int pc)
{
    array_each (variable, &program->variables)
        array_each (placement, &variable->placements)
            if (string_equal(variable->name, name) && pc >= placement->first_pc &&
                pc < placement->end_pc)
                return placement;
    return NULL;
}

START_TEST(plain_code_follows_the_source_and_keeps_its_variables)
{
    Program *program = compile_or_fail((CompileOptions){.path = "a.cu",
                                                        .text = "__global__ void k(int *a) {\n"
                                                                "    int i = threadIdx.x;\n"
                                                                "    int once = a[i];\n"
                                                                "    int twice = once * 2;\n"
                                                                "    a[0] = twice;\n"
                                                                "    a[1] = 7;\n"
                                                                "}\n"});
    const Function *kernel = function_named(program, "k");
    for (int pc = kernel->first_pc + 1; pc < kernel->end_pc; pc++)
        ck_assert_int_le(program->code.items[pc - 1].span.line, program->code.items[pc].span.line);
    int last = kernel->end_pc - 1;
    ck_assert_ptr_null(placement_at(program, "once", kernel->first_pc));
    ck_assert_int_eq(placement_at(program, "a", last)->where.kind, OPERAND_PARAMETER);
    ck_assert_int_ne(placement_at(program, "i", last)->where.index,
                     placement_at(program, "once", last)->where.index);
    program_free(program);
}

static const char hungry_kernel[] =
    "__global__ void BOUNDS k(float *a, int n) {\n"
    "    float x[48];\n"
    "    for (int i = 0; i < 48; i++) x[i] = a[i];\n"
    "    for (int r = 0; r < n; r++)\n"
    "        for (int i = 0; i < 48; i++) x[i] *= x[(i + 1) % 48];\n"
    "    for (int i = 0; i < 48; i++) a[i] = x[i];\n"
    "}\n";

START_TEST(a_register_limit_causes_spills)
{
    static const struct {
        const char *bounds;
        int max_registers, least, most;
    } cases[] = {{"BOUNDS=", 0, 50, 64},
                 {"BOUNDS=", 24, 20, 24},
                 {"BOUNDS=__launch_bounds__(1024, 2)", 0, 28, 32}};
    const char *define = cases[_i].bounds;
    Program *program = compile_or_fail((CompileOptions){.path = "a.cu",
                                                        .text = hungry_kernel,
                                                        .defines = {&define, 1},
                                                        .optimise = true,
                                                        .max_registers = cases[_i].max_registers});
    const Function *kernel = function_named(program, "k");
    ck_assert_int_ge(kernel->thread_registers, cases[_i].least);
    ck_assert_int_le(kernel->thread_registers, cases[_i].most);
    ck_assert_int_eq(kernel->spilled_bytes > 0, _i > 0);
    ck_assert_int_ge(kernel->local_bytes, kernel->spilled_bytes);
    program_free(program);
}

START_TEST(a_kernel_is_charged_for_what_it_calls_through_pointers)
{
    Program *program = compile_or_fail((CompileOptions){
        .path = "a.cu",
        .text = "__device__ int f(int i) { volatile int table[100]; return table[i]; }\n"
                "__device__ int (*pointer)(int) = f;\n"
                "__global__ void k(int *a) { *a = pointer(*a); }",
        .optimise = true});
    ck_assert_int_ge(function_named(program, "k")->local_bytes, 400);
    program_free(program);
}

START_TEST(each_kernel_has_its_own_shared_memory)
{
    Program *program = compile_or_fail((CompileOptions){
        "a.cu", "__shared__ char both[6];\n"
                "__global__ void a() { __shared__ int own[4]; own[0] = both[0]; }\n"
                "__global__ void b() { extern __shared__ int rest[]; rest[0] = both[0]; }\n"});
    ck_assert_int_eq(function_named(program, "a")->shared_bytes, 8 + 16);
    ck_assert_int_eq(function_named(program, "b")->shared_bytes, 16);
    program_free(program);
}

START_TEST(limits_hold_on_each_side)
{
    static const struct {
        const char *code, *error;
    } cases[] = {
        {"__global__ void k() { __shared__ char s[49152]; s[0] = 1; }", NULL},
        {"__global__ void k() { __shared__ char s[49153]; s[0] = 1; }", "shared memory"},
        {"int f(int i) { char a[1 << 29], b[1 << 29]; return a[i] + b[i]; } int main(int n, char "
         "**) "
         "{ return f(n); }",
         NULL},
        {"int f(int i) { char a[1 << 29], b[1 << 29], c[2]; return a[i] + b[i] + c[i]; } int "
         "main(int n, char **) { return f(n); }",
         "1 GiB"},
    };
    Diagnostics diagnostics = {0};
    Program *program =
        compile(&(CompileOptions){.path = "a.cu", .text = cases[_i].code}, &diagnostics);
    ck_assert_int_eq(!program, cases[_i].error != NULL);
    if (cases[_i].error)
        assert_contains(
            message_words(&diagnostics.arena, array_last(&diagnostics.list)->message, NULL),
            cases[_i].error);
    program_free(program);
    diagnostics_free(&diagnostics);
}

/* Each function calls the one before twice, so inlining them all doubles the code each time. */
START_TEST(inlining_stops_at_its_limit)
{
    int depth = _i ? 40 : 8;
    Text source = {0}, listing = {0};
    text_append(&source, "__device__ void f0(volatile int *p) { *p = 1; }\n");
    for (int i = 1; i <= depth; i++)
        text_format(&source, "__device__ void f%d(volatile int *p) { f%d(p); f%d(p); }\n", i, i - 1,
                    i - 1);
    text_format(&source, "__global__ void k(int *p) { f%d(p); }\n", depth);
    Program *program = compile_or_fail(
        (CompileOptions){.path = "a.cu", .text = text_string(&source), .optimise = true});
    disassemble_function(program, function_named(program, "k"), &listing);
    ck_assert_int_eq(strstr(text_string(&listing), "call") != NULL, _i);
    ck_assert_int_lt(program->code.count, 150000);
    program_free(program);
    text_free(&source);
    text_free(&listing);
}

START_TEST(mnemonics_read_back_as_they_print)
{
    static const char *const good[] = {"atom.add.s32",     "cvt.f32.s32",  "tex.2d.v4.f32",
                                       "mul.f32.exact",    "math.pow.f64", "bar.sync",
                                       "ld.shared.v2.f64", "mulhi.u64"};
    static const char *const bad[] = {"", "add.", "add.f33", "atom.s32", "cvt.f32", "add.s32.s32"};
    Instruction instruction = instruction_new(OP_MOVE, VALUE_NONE, NO_SPAN);
    for (int i = 0; i < COUNT_OF(good); i++) {
        Text text = {0};
        ck_assert(instruction_parse_mnemonic(&instruction, good[i]));
        instruction_format_mnemonic(&instruction, &text);
        ck_assert_str_eq(text_string(&text), good[i]);
        text_free(&text);
    }
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!instruction_parse_mnemonic(&instruction, bad[i]), "%s", bad[i]);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, kernels_compile_as_their_comments_say);
    tcase_add_test(tests, plain_code_follows_the_source_and_keeps_its_variables);
    tcase_add_loop_test(tests, a_register_limit_causes_spills, 0, 3);
    tcase_add_test(tests, a_kernel_is_charged_for_what_it_calls_through_pointers);
    tcase_add_test(tests, each_kernel_has_its_own_shared_memory);
    tcase_add_loop_test(tests, limits_hold_on_each_side, 0, 4);
    tcase_add_loop_test(tests, inlining_stops_at_its_limit, 0, 2);
    tcase_add_test(tests, mnemonics_read_back_as_they_print);
}
