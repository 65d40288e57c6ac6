/* Generated code must do exactly what the optimiser was given, however it was optimised. Set
 * WARPSTEP_SEEDS to try more programs than the usual few. */
#include "support/random_ir.h"
#include "support/suite.h"

enum { USUAL_SEEDS = 100 };

static const struct {
    FunctionKind kind;
    CompileOptions options;
} settings[] = {
    {FUNCTION_KERNEL, {.verify = true}},
    {FUNCTION_KERNEL, {.verify = true, .optimise = true}},
    {FUNCTION_KERNEL, {.verify = true, .max_registers = 16}},
    {FUNCTION_KERNEL, {.verify = true, .optimise = true, .max_registers = 16}},
    {FUNCTION_HOST, {.verify = true}},
    {FUNCTION_HOST, {.verify = true, .optimise = true}},
};

static bool behaves_alike(const IrModule *module, int trial)
{
    uint8_t memories[2][TEST_MEMORY_BYTES];
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < TEST_MEMORY_BYTES; i++)
            memories[side][i] =
                trial == 0 && i % 8 ? 0 : hash_bytes(HASH_SEED + trial, &i, sizeof i);
        interpret(module, side, memories[side], trial * trial * 16, trial * 7 - 3);
    }
    return !memcmp(memories[0], memories[1], TEST_MEMORY_BYTES);
}

START_TEST(random_programs_keep_their_meaning)
{
    const char *asked = getenv("WARPSTEP_SEEDS");
    long seeds = asked ? strtol(asked, NULL, 10) : USUAL_SEEDS;
    for (long seed = 0; seed < seeds; seed++) {
        Arena arena = {0};
        Diagnostics diagnostics = {0};
        IrModule module = random_module(&arena, seed * COUNT_OF(settings) + _i, settings[_i].kind);
        bool succeeded = generate_code(&module, &settings[_i].options, &diagnostics);
        ck_assert_msg(succeeded, "seed %ld: %s", seed,
                      message_words(&arena, diagnostics.list.items[0].message, NULL));
        for (int trial = 0; trial < 4; trial++)
            ck_assert_msg(behaves_alike(&module, trial), "seed %ld differs", seed);
        int limit = settings[_i].options.max_registers;
        array_each (function, &module.program->functions)
            ck_assert(!limit || function->register_count <= limit);
        program_free(module.program);
        arena_free(&arena);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_programs_keep_their_meaning, 0, COUNT_OF(settings));
}
