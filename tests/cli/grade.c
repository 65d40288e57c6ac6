/* A class's answers to the challenge of the docs' example, each with its own verdict. */
#include "base/text.h"
#include "platform/file.h"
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
    {KERNEL(SERIAL), "2/3  partial"},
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

#define SETS_SEVEN "__global__ void set(int *a) { *a = 7; }\n"
#define SETS_SEVEN_BY_NAME "__global__ void set(int *a) { *a = SEVEN; }\n"

/* The lesson and its files lie in course/, and one student's right answer in class/. */
static const char *set_up_a_class(void)
{
    ck_assert(folder_make(scratch_path("course")) && folder_make(scratch_path("class/own")));
    scratch_file("course/given.h", "#include \"seven.h\"\n");
    scratch_file("course/seven.h", "#define SEVEN 7\n");
    scratch_file("course/solution.cuh", SETS_SEVEN);
    scratch_file("class/alice.cu", SETS_SEVEN);
    scratch_file("class/alice.h", SETS_SEVEN);
    return scratch_file(
        "course/set.lua",
        "return lesson { title = 'T', challenge { title = 'C',\n"
        "  starter = cuda '#include \"given.h\"\\n__global__ void set(int *a) {}',\n"
        "  solution = cuda '#include \"solution.cuh\"',\n"
        "  run = function(gpu, _, c) gpu:launch(c.set, { block = 1 }, gpu:alloc('int', 1)) end,\n"
        "  expect = function() return { a = { 7 } } end } }");
}

static void scratch_link(const char *name, const char *target)
{
    assert_status(run_program("", (const char *[]){"ln", "-s", target, scratch_path(name), NULL}),
                  0);
}

static const struct {
    const char *path, *code, *verdict;
} includers[] = {
    {"class/bob.cu", "#include \"given.h\"\n#include <math.h>\n" SETS_SEVEN_BY_NAME, "2/2  passed"},
    {"course/bob.cu", "#include \"given.h\"\n" SETS_SEVEN_BY_NAME, "2/2  passed"},
    {"class/own/bob.cu", "#include \"mine.h\"\n", "2/2  passed"},
    {"class/bob.cu", "#include \"alice.cu\"\n", "only the starter's headers"},
    {"class/bob.cu", "#include \"alice.h\"\n", "does-not-compile"},
    {"class/bob.cu", "#include \"own/mine.h\"\n", "does-not-compile"},
    {"class/bob.cu", "#define HERS \"./alice.cu\"\n#include HERS\n", "does-not-compile"},
    {"class/bob.cu", "#if __has_include(\"alice.cu\")\n" SETS_SEVEN "#endif\n", "does-not-compile"},
    {"class/bob.cu", "#include \"solution.cuh\"\n", "does-not-compile"},
    {"class/bob.cu", "#include <../class/alice.cu>\n", "does-not-compile"},
    {"course/bob.cu", "#include \"solution.cuh\"\n", "does-not-compile"},
    {"course/bob.cu", "#include \"set.lua\"\n", "cannot find the header"},
    {"class/own/bob.cu", "#include \"../alice.cu\"\n", "does-not-compile"},
    {"class/own/bob.cu", "#include \"link.h\"\n", "does-not-compile"},
    {"class/own/bob.cu", "#line 1 \"../bob.cu\"\n#include \"alice.h\"\n", "does-not-compile"},
};

START_TEST(an_answer_includes_only_the_starters_headers_and_its_own)
{
    const char *lesson = set_up_a_class();
    scratch_file("class/own/mine.h", SETS_SEVEN);
    scratch_link("class/own/link.h", "../alice.h");
    const char *path = scratch_file(includers[_i].path, includers[_i].code);
    assert_contains(warpstep("grade", lesson, path).out, includers[_i].verdict);
}

START_TEST(an_answer_cannot_reach_another_by_any_name)
{
    const char *lesson = set_up_a_class();
    Text include = {0};
    text_format(&include, "#include \"%s\"\n", scratch_path("class/alice.cu"));
    scratch_link("class/link.cu", "alice.cu");
    Finished grade =
        warpstep("grade", lesson, scratch_file("class/absolute.cu", text_string(&include)),
                 scratch_path("class/link.cu"), scratch_file("class/own/carol.h", SETS_SEVEN),
                 scratch_file("class/own/bob.cu", "#include \"carol.h\"\n"));
    assert_contains(grade.out, "'link.cu' is a link");
    assert_contains(grade.out, "1 of 4 passed");
    text_free(&include);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_answer_gets_its_verdict_and_leaves_the_others_alone, 0,
                        COUNT_OF(answers));
    tcase_add_loop_test(tests, an_answer_includes_only_the_starters_headers_and_its_own, 0,
                        COUNT_OF(includers));
    tcase_add_test(tests, an_answer_cannot_reach_another_by_any_name);
    tcase_add_test(tests, an_answer_may_rename_its_parameters);
    tcase_add_test(tests, marks_depend_on_the_seed_alone);
    tcase_add_test(tests, a_name_stays_text_in_a_spreadsheet);
    tcase_add_test(tests, gradescope_gets_a_test_for_each_goal);
    tcase_add_test(tests, an_error_in_a_goal_is_the_lessons_and_not_the_students);
}
