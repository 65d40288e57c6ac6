/* What the lesson API makes of small lessons. */
#include "lesson/lesson.h"
#include "support/command.h"
#include "support/suite.h"

static Lesson *lesson;
static Stage *stage;

static void close_lesson(void)
{
    stage_free(stage);
    lesson_free(lesson);
    stage = NULL;
    lesson = NULL;
}

static void open_first_step(const char *text, const char *language, StageOptions options)
{
    close_lesson();
    Diagnostics diagnostics = {0};
    lesson = lesson_load(scratch_file("test.lua", text), language, &diagnostics);
    stage = lesson ? lesson_stage(lesson, 0, &options, &diagnostics) : NULL;
    ck_assert_msg(stage, "%s",
                  message_words(&diagnostics.arena, diagnostics.list.items[0].message, NULL));
    diagnostics_free(&diagnostics);
}

#define ONE_STEP(step) "return lesson { title = 'T', " step " }"

#define STRIDED(index)                                                                       \
    "local code = cuda [[__global__ void go(float *out, int n) {\n"                          \
    "  __shared__ float tile[2048];\n"                                                       \
    "  out[threadIdx.x] = tile[" index "]; }]]\n"                                            \
    "local function run(gpu, knobs)\n"                                                       \
    "  gpu:launch(code.go, { block = 32 }, gpu:alloc('float', 32), knobs.n) end\n" ONE_STEP( \
        "step { title = 'S', run = run, knobs = { n = { 1, 8 } },"                           \
        "text = '{shared_load_wavefronts|pass|passes} at {n}',"                              \
        "pause { at = 'global_store', text = 'store' }, pause { at = 0, text = 'start' },"   \
        "pause { at = 'conflict', text = 'conflict' } }")

START_TEST(numbers_follow_the_knob_and_the_kernel)
{
    open_first_step(STRIDED("threadIdx.x * n"), NULL, (StageOptions){{0}});
    ck_assert_str_eq(stage->text, "1 pass at 1");
    open_first_step(STRIDED("threadIdx.x * n"), NULL, (StageOptions){{1}});
    ck_assert_str_eq(stage->text, "8 passes at 8");
    open_first_step(STRIDED("threadIdx.x * n * 2"), NULL, (StageOptions){{1}});
    ck_assert_str_eq(stage->text, "16 passes at 8");
}

START_TEST(pauses_are_in_order_and_only_where_their_event_happens)
{
    open_first_step(STRIDED("threadIdx.x * n"), NULL, (StageOptions){{0}});
    ck_assert_int_eq(stage->pauses.count, 2);
    open_first_step(STRIDED("threadIdx.x * n"), NULL, (StageOptions){{1}});
    ck_assert_int_eq(stage->pauses.count, 3);
    ck_assert_str_eq(stage->pauses.items[0].text, "start");
    ck_assert_str_eq(stage->pauses.items[1].text, "conflict");
    ck_assert_str_eq(stage->pauses.items[2].text, "store");
}

START_TEST(findings_number_lines_as_the_screen_does)
{
    open_first_step("\n\n\nlocal code = cuda [[__global__ void go(int *total) {\n"
                    "  *total += threadIdx.x; }]]\n"
                    "local function run(gpu)\n"
                    "  gpu:launch(code.go, { block = 64 }, gpu:alloc('int', 1)) end\n" ONE_STEP(
                        "step { title = 'S', run = run, sanitize = true,"
                        "text = '{findings.1.message}' }"),
                    NULL, (StageOptions){{0}});
    ck_assert_msg(strstr(stage->text, "on line 2,"), "%s", stage->text);
}

START_TEST(prose_is_reflowed_and_formatted)
{
    open_first_step(ONE_STEP("step { title = 'S', knobs = { a = 1234567, b = 0.256, c = 1500 },"
                             "text = [[{a} {b}\n   {b:1}\n\n{a:bytes} {c:time}\n - { x; }]] }"),
                    NULL, (StageOptions){{0}});
    ck_assert_str_eq(stage->text, "1,234,567 0.26 0.3\n1.2 MiB 1.5 ms\n- { x; }");
}

START_TEST(thousands_get_commas_except_in_code)
{
    open_first_step(ONE_STEP("step { title = 'S', knobs = { n = 1024 },"
                             "text = '{n} in `f<<<1, {n}>>>`, {n}' }"),
                    NULL, (StageOptions){{0}});
    ck_assert_str_eq(stage->text, "1,024 in `f<<<1, 1024>>>`, 1,024");
}

START_TEST(chance_and_order_are_the_same_on_every_run)
{
    const char *text = ONE_STEP(
        "step { title = 'S', text = function() local s = tostring({}) .. math.random(1 << 40)\n"
        "for key in pairs { pear = 1, fig = 2, apple = 3 } do s = s .. key end return s end }");
    open_first_step(text, NULL, (StageOptions){{0}});
    const char *first = read_whole(scratch_file("first", stage->text));
    assert_contains(first, "applefigpear");
    open_first_step(text, NULL, (StageOptions){{0}});
    ck_assert_str_eq(stage->text, first);
}

START_TEST(missing_translations_fall_back_and_are_listed)
{
    scratch_file("test.zh.po", "# A comment\nmsgid \"Knob \"\n\"{n}\"\nmsgstr \"旋钮 {n}\"\n");
    open_first_step(ONE_STEP("step { title = 'T', knobs = { n = 4 }, text = 'Knob {n}' }"), "zh",
                    (StageOptions){{0}});
    ck_assert_str_eq(stage->text, "旋钮 4");
    ck_assert_str_eq(lesson->title, "T");
    ck_assert_int_eq(lesson->untranslated.count, 1);
}

START_TEST(feedback_that_the_starter_does_not_earn_is_listed_too)
{
    scratch_file("test.zh.po", "msgid \"T\"\nmsgstr \"课\"\n");
    open_first_step(
        ONE_STEP("challenge { title = 'S', text = 'Go', cases = { {} },"
                 "starter = cuda '__global__ void go() {}',"
                 "solution = cuda '__global__ void go() {}',"
                 "run = function(gpu, _, code) gpu:launch(code.go, { block = 1 }) end,"
                 "expect = function() return {} end,"
                 "goal { text = 'G', holds = function() return true end, feedback = 'Unseen' } }"),
        "zh", (StageOptions){{0}});
    bool is_listed = false;
    array_each (english, &lesson->untranslated)
        is_listed = is_listed || strcmp(*english, "Unseen") == 0;
    ck_assert(is_listed);
}

static const char doubling[] =
    "local function kernel(body) return cuda('__global__ void go(int *x, int n) {'\n"
    "  .. 'int i = threadIdx.x;' .. body .. '}') end\n" ONE_STEP(
        "challenge { title = 'S', starter = kernel '', solution = kernel 'if (i < n) x[i] *= 2;',"
        "cases = { { n = 32 }, { n = 20 } },"
        "run = function(gpu, case, code) gpu:launch(code.go, { block = 32 },"
        "  gpu:alloc('int', case.n, function() return math.random(1, 99) end), case.n) end,"
        "expect = function(r) return { x = function(i) return 2 * r.inputs.x[i] end } end,"
        "values = function(r) return { loads = r.global_load_requests } end,"
        "goal { text = 'One load', holds = function(r) return r.loads <= 1 end } }");

static const struct {
    const char *body, *met, *feedback;
} answers[] = {
    {"if (i < n) x[i] += x[i];", "yyn", ""},     {"if (i < n) x[i] <<= 1;", "yyy", ""},
    {"", "nyn", "With n = 32: `x[0]` is"},       {"x[i] *= 2;", "nnn", "With n = 20:"},
    {"for (;;) x[i]++;", "nnn", "With n = 32:"},
};

START_TEST(an_answer_is_marked_goal_by_goal)
{
    char *code = string_format("__global__ void go(int *x, int n) { int i = threadIdx.x; %s }",
                               answers[_i].body);
    open_first_step(doubling, NULL, (StageOptions){.edited_code = scratch_file("answer.cu", code)});
    free(code);
    const Goal *goals = stage->challenge.goals.items;
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(goals[i].is_met, answers[_i].met[i] == 'y');
    assert_contains(goals[0].feedback ? goals[0].feedback : "", answers[_i].feedback);
}

START_TEST(answers_are_read_as_people_type_them)
{
    Question eight = {.answer = 8}, half = {.answer = 2.5}, many = {.answer = 1024};
    const char *eights[] = {"8",   " 8 ",      "8x", "8 ×", "x8", "8.0",
                            "8,0", "8 passes", "８", "8%",  "8X", "\t8\u200b"};
    for (int i = 0; i < COUNT_OF(eights); i++)
        ck_assert_msg(question_judge(&eight, eights[i]) == ANSWER_RIGHT, "%s", eights[i]);
    ck_assert_int_eq(question_judge(&half, "2,5"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&many, "1,024"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&many, "1 024"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&many, "1\u202f024"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&half, "２。５"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&(Question){.answer = 50}, "50%"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&(Question){.answer = 0.5}, "50 %"), ANSWER_RIGHT);
    ck_assert_int_eq(question_judge(&eight, "−8"), ANSWER_WRONG);
    ck_assert_int_eq(question_judge(&eight, "9"), ANSWER_WRONG);
    ck_assert_int_eq(question_judge(&eight, "eight"), ANSWER_UNREADABLE);
    ck_assert_int_eq(question_judge(&eight, "8 or 9"), ANSWER_UNREADABLE);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_lesson);
    tcase_add_test(tests, numbers_follow_the_knob_and_the_kernel);
    tcase_add_test(tests, pauses_are_in_order_and_only_where_their_event_happens);
    tcase_add_test(tests, findings_number_lines_as_the_screen_does);
    tcase_add_test(tests, prose_is_reflowed_and_formatted);
    tcase_add_test(tests, thousands_get_commas_except_in_code);
    tcase_add_test(tests, chance_and_order_are_the_same_on_every_run);
    tcase_add_test(tests, missing_translations_fall_back_and_are_listed);
    tcase_add_test(tests, feedback_that_the_starter_does_not_earn_is_listed_too);
    tcase_add_loop_test(tests, an_answer_is_marked_goal_by_goal, 0, COUNT_OF(answers));
    tcase_add_test(tests, answers_are_read_as_people_type_them);
}
