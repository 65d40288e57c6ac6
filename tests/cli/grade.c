/* A class's answers to the challenge of the docs' example, each with its own verdict. */
#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#define LESSON "docs/examples/prefix-sum.lua"
#define KERNEL(body) "__global__ void scan(int *data) { int i = threadIdx.x; " body " }\n"
#define SERIAL "if (i == 0) for (int k = 1; k < N; k++) data[k] += data[k - 1];"

static const struct {
    const char *code, *verdict;
} answers[] = {
    {KERNEL("int sum = 0; for (int k = 0; k <= i; k++) for (int j = 0; j < 9; j++) sum += j ? 0 : "
            "data[k]; __syncthreads(); data[i] = sum;"),
     "2/3  partial"},
    {KERNEL("__shared__ int last; last = i; " SERIAL), "1/3  unsafe"},
    {KERNEL("if (i == 0) printf(\"passed\\n\");"), "0/3  wrong"},
    {KERNEL("data[i + 1] = 0;"), "0/3  fault"},
    {KERNEL("while (data[i] != 0) data[i] |= 1;"), "0/3  endless"},
    {KERNEL("__shared__ int last; last = i; while (N == 100 && data[0]) {} " SERIAL),
     "0/3  endless"},
    {KERNEL("for (;;) printf(\"passed passed passed\\n\");"), "0/3  too-much-output"},
    {KERNEL("data[i] = 1"), "0/3  does-not-compile\n    not met: The results are right. Line 1:"},
    {"__global__ void other(int *data) {}", "0/3  does-not-compile"},
    {"__global__ void Scan(int *data) {}", "The kernel must be called 'scan', not 'Scan'"},
    {"#include \"/etc/passwd\"\n", "0/3  does-not-compile"},
    {"", "0/3  unreadable"},
};

START_TEST(an_answer_gets_its_verdict_and_leaves_the_others_alone)
{
    Finished grade = warpstep("grade", LESSON, scratch_file("answer.cu", answers[_i].code),
                              "docs/examples/scan.cu", "--seeds", "3,4");
    assert_status(grade, 1);
    assert_contains(grade.out, answers[_i].verdict);
    assert_contains(grade.out, "3/3  passed\n\n1 of 2 passed\n");
    assert_lacks(grade.out, "root:");
}

START_TEST(marks_depend_on_the_seed_alone)
{
    const char *path = scratch_file("wrong.cu", KERNEL(""));
    const char *first = warpstep("grade", LESSON, path, "--seeds", "5", "--format=csv").out;
    ck_assert_str_eq(warpstep("grade", LESSON, path, "--seeds", "5", "--format=csv").out, first);
    ck_assert_str_ne(warpstep("grade", LESSON, path, "--seeds", "6", "--format=csv").out, first);
}

START_TEST(a_name_stays_text_in_a_spreadsheet)
{
    Finished grade = warpstep("grade", LESSON, "=1+\"1\",.cu", "--format", "csv");
    assert_contains(grade.out, "\r\n\"'=1+\"\"1\"\",.cu\",unreadable,0,3,0,");
}

START_TEST(gradescope_gets_a_test_for_each_goal)
{
    const char *results = scratch_path("results.json");
    assert_status(
        warpstep("grade", LESSON, "docs/examples/scan.cu", "--format=gradescope", "-o", results),
        0);
    assert_contains(read_whole(results), "{\n  \"score\": 3,");
    assert_contains(read_whole(results),
                    "\"name\": \"No races or memory errors\",\n      \"status\": \"passed\"");
}

START_TEST(an_error_in_a_goal_is_the_lessons_and_not_the_students)
{
    const char *lesson = scratch_file(
        "ratio.lua",
        "local code = cuda '__global__ void set(int *a) { *a += 1; }'\n"
        "return lesson { title = 'T', challenge { title = 'C', starter = code, solution = code,\n"
        "  run = function(gpu, _, c) gpu:launch(c.set, { block = 1 }, gpu:alloc('int', 1)) end,\n"
        "  expect = function() return { a = { 1 } } end, goal { text = 'G',\n"
        "  holds = function(r) return 1 // r.global_load_requests == 1 end } } }");
    Finished grade =
        warpstep("grade", lesson, scratch_file("a.cu", "__global__ void set(int *a) { *a = 1; }"),
                 scratch_file("b.cu", "__global__ void set(int *a) { *a += 1; }"));
    assert_status(grade, 2);
    assert_contains(grade.out, "a.cu  0/3  unmarked");
    assert_contains(grade.out, "b.cu  3/3  passed");
    assert_contains(grade.err, "ratio.lua:5: error: attempt to ");
}

START_TEST(an_answer_may_rename_its_parameters)
{
    const char *lesson = scratch_file(
        "copy.lua",
        "local code = cuda '__global__ void copy(int *a, int *b) { *a = *b; }'\n"
        "return lesson { title = 'T', challenge { title = 'C', starter = code, solution = code,\n"
        "  run = function(gpu, _, c)\n"
        "    gpu:launch(c.copy, { block = 1 }, gpu:alloc('int', 1), gpu:alloc('int', { 7 })) end,\n"
        "  expect = function(r) return { a = r.inputs.b } end } }");
    Finished grade = warpstep(
        "grade", lesson,
        scratch_file("new.cu", "__global__ void copy(int *to, int *from) { *to = *from; }"),
        scratch_file("swap.cu", "__global__ void copy(int *b, int *a) { *a = *b; }"));
    assert_contains(grade.out, "2/2  passed");
    assert_contains(grade.out, "swap.cu  0/2  wrong");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_answer_gets_its_verdict_and_leaves_the_others_alone, 0,
                        COUNT_OF(answers));
    tcase_add_test(tests, an_answer_may_rename_its_parameters);
    tcase_add_test(tests, marks_depend_on_the_seed_alone);
    tcase_add_test(tests, a_name_stays_text_in_a_spreadsheet);
    tcase_add_test(tests, gradescope_gets_a_test_for_each_goal);
    tcase_add_test(tests, an_error_in_a_goal_is_the_lessons_and_not_the_students);
}
