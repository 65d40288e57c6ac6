/* Random programs must print the same from the C compiler, from the simulated host and from a
 * diverging warp, with optimisation on and off.
 *
 * WARPSTEP_RANDOM_PROGRAMS=20000 runs more of them; WARPSTEP_RANDOM_SEED gives the first seed. */
#include "random/generator.h"
#include "support/command.h"
#include "support/suite.h"

enum { BATCH = 50, USUAL_PROGRAMS = 200 };

static int setting(const char *name, int usual)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : usual;
}

static void assert_same_lines(const char *expected, Finished run, const char *option)
{
    assert_status(run, 0);
    for (const char *found = run.out; *expected;) {
        int length = (int)strcspn(expected, "\n") + 1;
        ck_assert_msg(
            strncmp(expected, found, (size_t)length) == 0,
            "with %s, the seed and its host and device hashes should be\n%.*sbut are\n%.*s", option,
            length, expected, (int)strcspn(found, "\n"), found);
        expected += length;
        found += length;
    }
}

static void assert_agreement(int first_seed, int count)
{
    Text text = {0};
    generate_batch(&text, first_seed, count);
    const char *source = scratch_file("batch.cu", text_string(&text));
    const char *native = scratch_path("batch");
    text_free(&text);

    assert_status(run_program("", (const char *[]){"cc", "-w", "-xc", source, "-o", native, NULL}),
                  0);
    Finished expected = run_program("", (const char *[]){native, NULL});
    assert_status(expected, 0);
    assert_same_lines(expected.out, warpstep("run", "-O0", source), "-O0");
    assert_same_lines(expected.out, warpstep("run", "-O3", source), "-O3");
    assert_same_lines(expected.out, warpstep("run", "--maxrregcount=24", source), "few registers");
}

START_TEST(a_batch_agrees_with_the_c_compiler)
{
    assert_agreement(setting("WARPSTEP_RANDOM_SEED", 0) + _i * BATCH, BATCH);
}

/* In these, a goto enters a loop, and constant folding takes away one of its two entries. */
START_TEST(a_loop_may_lose_an_entry)
{
    assert_agreement(528, 1);
    assert_agreement(836, 1);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_loop_may_lose_an_entry);
    int programs = setting("WARPSTEP_RANDOM_PROGRAMS", USUAL_PROGRAMS);
    tcase_add_loop_test(tests, a_batch_agrees_with_the_c_compiler, 0, DIVIDE_UP(programs, BATCH));
}
