/* Staging in slices: where it yields, what cancelling leaves, and that the limits still hold. */
#include "lesson/lesson.h"
#include "lesson/lua/sandbox.h"
#include "support/command.h"
#include "support/suite.h"

/* `slow` takes several slices of Lua, and `run` several of simulation. */
#define LESSON(fields)                                                                          \
    "local code = cuda [[__global__ void go(int *a) {\n"                                        \
    "  for (int i = 0; i < 100000; i++) a[0] += 1; }]]\n"                                       \
    "local function run(gpu) gpu:launch(code.go, { block = 1 }, gpu:alloc('int', { 0 })) end\n" \
    "local function slow() local n = 0 for _ = 1, 8000000 do n = n + 1 end return n end\n"      \
    "return lesson { title = 'T', step { title = 'S', " fields " } }"

static Diagnostics diagnostics;
static Lesson *lesson;

static void close_lesson(void)
{
    lesson_free(lesson);
    diagnostics_free(&diagnostics);
}

static StageJob *begin(const char *text)
{
    lesson = lesson_load(scratch_file("own.lua", text), NULL, &diagnostics);
    ck_assert_ptr_nonnull(lesson);
    return stage_job_begin(lesson, 0, &(StageOptions){0}, &diagnostics);
}

static int count_slices(StageJob *job)
{
    int slices = 1;
    while (!stage_job_work(job))
        slices++;
    return slices;
}

static const char *first_error(void)
{
    ck_assert_int_eq(diagnostics.error_count, 1);
    return message_words(&diagnostics.arena, diagnostics.list.items[0].message, NULL);
}

/* What a stage shows: its text, and then its drawing at the end. */
static const struct {
    const char *lesson, *shown;
    int line; /* That it stands at after one slice. */
} slow_steps[] = {
    {LESSON("text = function() return 'n' .. slow() end"), "n8000000", 4},
    {LESSON("run = run, text = function(r) return 'a' .. r.arrays.a[0] end"), "a100000", 5},
    {LESSON("text = function() return 'm' .. measure { run = run }.arrays.a[0] end"), "m100000", 5},
    {LESSON("draw = function(canvas) canvas:text(0, 0, 'd' .. slow()) end"), "d8000000", 4},
};

START_TEST(a_slow_step_yields_and_comes_out_right)
{
    StageJob *job = begin(slow_steps[_i].lesson);
    ck_assert_int_ge(count_slices(job), 3);
    Stage *stage = stage_job_end(job);
    ck_assert_ptr_nonnull(stage);
    Text shown = {0};
    text_append(&shown, stage->text);
    if (stage->drawing)
        canvas_to_text(stage->drawing, &shown);
    assert_contains(text_string(&shown), slow_steps[_i].shown);
    text_free(&shown);
    stage_free(stage);
}

START_TEST(cancelling_names_the_line_and_leaves_the_lesson_usable)
{
    StageJob *job = begin(slow_steps[_i].lesson);
    ck_assert(!stage_job_work(job));
    ck_assert_ptr_null(stage_job_end(job));
    ck_assert_str_eq(first_error(), "this run was cancelled");
    ck_assert_int_eq(diagnostics.list.items[0].line, slow_steps[_i].line);

    Stage *stage = lesson_stage(lesson, 0, &(StageOptions){0}, &diagnostics);
    ck_assert_ptr_nonnull(stage);
    stage_free(stage);
}

START_TEST(a_quick_step_takes_one_slice)
{
    StageJob *job = begin(LESSON("text = 'Quick.'"));
    ck_assert_int_eq(count_slices(job), 1);
    stage_free(stage_job_end(job));
}

START_TEST(the_budget_counts_all_slices_together)
{
    StageJob *job = begin(LESSON("text = function() while true do end end"));
    ck_assert_int_gt(count_slices(job), 1);
    ck_assert_ptr_null(stage_job_end(job));
    assert_contains(first_error(), "ran too long");
}

/* Without a continuation, as string.gsub calls a function. */
static int call_file(lua_State *lua)
{
    lua_newtable(lua);
    sandbox_run_file(lua);
    return 0;
}

START_TEST(the_budget_ends_what_cannot_yield)
{
    lesson = NULL;
    Sandbox *sandbox =
        sandbox_open(scratch_file("loop.lua", "while true do end"), NULL, &diagnostics);
    sandbox_begin(sandbox, call_file, NULL, &diagnostics);
    ck_assert_int_eq(sandbox_resume(sandbox), CALL_FAILED);
    assert_contains(first_error(), "ran too long");
    sandbox_close(sandbox);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_lesson);
    tcase_add_loop_test(tests, a_slow_step_yields_and_comes_out_right, 0, COUNT_OF(slow_steps));
    tcase_add_loop_test(tests, cancelling_names_the_line_and_leaves_the_lesson_usable, 0,
                        COUNT_OF(slow_steps));
    tcase_add_test(tests, a_quick_step_takes_one_slice);
    tcase_add_test(tests, the_budget_counts_all_slices_together);
    tcase_add_test(tests, the_budget_ends_what_cannot_yield);
}
