/* Each format, from a lesson whose words try to break out of it. */
#include "support/command.h"
#include "support/suite.h"

static const char *awkward_lesson(void)
{
    return scratch_file(
        "awkward.lua",
        "local code = cuda [[__global__ void add(int *a) { a[threadIdx.x] += STEP; }]]\n"
        "local function run(gpu, knobs)\n"
        "  gpu:launch(code:with { STEP = knobs.by }.add, { block = 4 },"
        "             gpu:alloc('int', { 1, 2, 3, 4 })) end\n"
        "return lesson { title = '</script><b>',\n"
        "  step { title = 'A & \"B\"', run = run, knobs = { by = 1 },"
        "         text = '</script> \\27[2J 中文', after = 'It took {instructions}.',"
        "         pause { at = 'global_store', text = 'a < b \\\\' } },\n"
        "  compare { title = 'Race \\\\', text = 'Go', a = { label = '%s \"', run = run,"
        "            knobs = { by = 10 } }, b = { label = 'B', run = run, knobs = { by = 20 } } } "
        "}");
}

static const char *exported(const char *format, const char *step)
{
    Finished export = warpstep("export", awkward_lesson(), "--format", format, "--step", step);
    assert_status(export, 0);
    assert_lacks(export.out, "\x1b");
    ck_assert_str_eq(export.out,
                     warpstep("export", awkward_lesson(), "--format", format, "--step", step).out);
    return export.out;
}

START_TEST(text_has_each_stop_of_the_step_and_no_other)
{
    const char *text = exported("text", "1");
    assert_contains(strstr(text, "中文"), "a < b \\");
    assert_contains(strstr(text, "a < b \\"), "It took");
    assert_lacks(text, "Race");
    assert_contains(warpstep("export", awkward_lesson(), "--format=text").out, "\n2. Race \\\n");
}

START_TEST(svg_shows_the_pause_as_text)
{
    const char *svg = exported("svg", "1");
    assert_contains(svg, "<title>A &#38; &#34;B&#34;</title>");
    assert_contains(svg, ">a &#60; b \\</text>");
    /* Browsers would drop these, and shift the rest of the row. */
    assert_lacks(svg, "  ");
    assert_lacks(svg, "\"> ");
}

START_TEST(each_gpu_of_a_program_gets_its_own_streams)
{
    const char *lesson = scratch_file(
        "two.lua",
        "local code = cuda '__global__ void set(int *a) { *a = 7; }'\n"
        "local function run(gpu) for n = 0, 1 do gpu:use(n)\n"
        "  gpu:launch(code.set, { block = 1, stream = 1 }, gpu:alloc('int', 1)) end end\n"
        "return lesson { title = 'T', step { title = 'S', run = run, machine = 'two-gpus.lua' } }");
    const char *machine = scratch_file("two-gpus.lua", "return { base = 'h100', gpus = 2 }");
    const char *program = scratch_file("two.cu", warpstep("export", lesson, "--format=cu").out);
    Finished run = warpstep("run", program, "--gpu", machine);
    assert_lacks(run.out, "cudaError");
    assert_contains(run.out, "  a: 7\n  a: 7\n");
}

START_TEST(html_has_one_script_and_fetches_nothing)
{
    const char *page = exported("html", "1");
    ck_assert_str_eq(strstr(page, "</script>"), "</script>\n</body>\n</html>\n");
    assert_contains(page, "\\u003c/script>");
    assert_lacks(page, "http");
}

START_TEST(a_cast_has_a_header_and_escaped_events)
{
    const char *cast = exported("cast", "1");
    assert_contains(cast, "{\"version\": 2, \"width\": 100, \"height\": 30}\n[0.000, \"o\", \"");
    assert_contains(cast, "a < b \\\\");
}

START_TEST(a_race_becomes_a_program_that_runs_both)
{
    Finished run = warpstep("run", scratch_file("race.cu", exported("cu", "2")));
    assert_status(run, 0);
    assert_contains(run.out, "%s \": ");
    assert_contains(run.out, " us\n  a: 11 12 13 14\nB: ");
    assert_contains(run.out, " us\n  a: 21 22 23 24\n");
}

START_TEST(a_failed_export_leaves_the_old_file_alone)
{
    const char *old = scratch_file("old.txt", "old");
    assert_status(warpstep("export", "pcie", "--format=text", "--step=99", "-o", old), 2);
    ck_assert_str_eq(read_whole(old), "old");
}

START_TEST(a_program_holds_the_lessons_own_headers)
{
    scratch_file("twice.h", "#pragma once\n#include <math.h>\n#include \"by.h\"\n"
                            "__device__ int twice(int x) { return 2 * x * BY; }");
    scratch_file("by.h", "#ifndef BY\n#include \"twice.h\"\n#define BY STEP\n#endif\n");
    scratch_file("go.cu", "#ifdef _WIN32\n#include <windows.h>\n#include \"twice.h\"\n#endif\n"
                          "# include \"twice.h\"\n#include \"./twice.h\"\n"
                          "__global__ void go(int *a) { *a = twice(1); }");
    const char *lesson = scratch_file(
        "own.lua",
        "local code = cuda_file 'go.cu'\n"
        "local function racer(n) return { label = 'L', run = function(gpu)\n"
        "  gpu:launch(code:with { STEP = n }.go, { block = 1 }, gpu:alloc('int', 1)) end } end\n"
        "return lesson { title = 'T', compare { title = 'S', a = racer(3), b = racer(4) } }");
    const char *program = warpstep("export", lesson, "--format=cu").out;
    assert_lacks(program, ".h\"");
    Finished run = warpstep("run", scratch_file("alone.cu", program));
    assert_status(run, 0);
    assert_contains(strstr(run.out, "  a: 6\n"), "  a: 8\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, text_has_each_stop_of_the_step_and_no_other);
    tcase_add_test(tests, svg_shows_the_pause_as_text);
    tcase_add_test(tests, each_gpu_of_a_program_gets_its_own_streams);
    tcase_add_test(tests, html_has_one_script_and_fetches_nothing);
    tcase_add_test(tests, a_cast_has_a_header_and_escaped_events);
    tcase_add_test(tests, a_race_becomes_a_program_that_runs_both);
    tcase_add_test(tests, a_failed_export_leaves_the_old_file_alone);
    tcase_add_test(tests, a_program_holds_the_lessons_own_headers);
}
