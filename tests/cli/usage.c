/* The command line's answers to right and wrong usage. */
#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"

static const struct {
    const char *words[6];
    const char *message;
} mistakes[] = {
    {{"bank-conflict"}, "no lesson 'bank-conflict'; did you mean 'bank-conflicts'?"},
    {{"banks"}, "no lesson 'banks'; did you mean 'bank-conflicts'?"},
    {{"profil", "a.cu"}, "no command 'profil'; did you mean 'profile'?"},
    {{"list", "--jsno"}, "no option '--jsno'; did you mean '--json'?"},
    {{"list", "--cold"}, "--cold does not apply here"},
    {{"list", "--lang", "fr"}, "no language 'fr'"},
    {{"list", "nowhere"}, "no folder 'nowhere'"},
    {{"run"}, "something is missing: warpstep run FILE.cu"},
    {{"run", "a.cu", "b.cu"}, "'b.cu' is one word too many"},
    {{"run", "missing.cu"}, "does not exist"},
    {{"run", "src"}, "is a folder"},
    {{"run", "a.cu", "--gpu"}, "--gpu needs a value"},
    {{"occupancy", "--threads", "many"}, "--threads needs a whole number"},
    {{"occupancy", "--threads=32", "--gpu=h10"}, "no GPU 'h10'; did you mean 'h100'?"},
    {{"pcie", "--theme", "blue"}, "--theme takes dark|light, not 'blue'"},
    {{"check", "missing.lua"}, "'missing.lua' does not exist"},
    {{"pcie", "--step=0"}, "steps are numbered from 1"},
    {{"pcie", "--gpu=t4"}, "--gpu needs a .cu file"},
    {{"list", "–json"}, "– is a dash (U+2013); type - instead"},
    {{"run\u00a0a.cu"}, "a space is non-breaking"},
    {{"list", "--", "nowhere"}, "no folder 'nowhere'"},
    {{"run", "a.cu", "--shared=8"}, "need --kernel NAME"},
    {{"run", "bench/matmul"}, "did you mean 'bench/matmul.cu'?"},
    {{"export", "pcie", "--format=pdf"}, "--format takes text, svg, html, cast or cu, not 'pdf'"},
    {{"grade", "a.cu", "b.cu"}, "'a.cu' is a program, but a lesson belongs here"},
    {{"run", "a.lua"}, "'a.lua' is a Lua file"},
    {{"new", "run"}, "'run' cannot be a lesson's name"},
};

START_TEST(a_mistake_gets_one_line_and_status_2)
{
    Finished finished = run_warpstep("", mistakes[_i].words);
    assert_status(finished, 2);
    assert_contains(finished.err, mistakes[_i].message);
    ck_assert_str_eq(strchr(finished.err, '\n'), "\n");
    ck_assert_str_eq(finished.out, "");
}

START_TEST(help_has_an_example_and_only_the_commands_own_options)
{
    Finished help = warpstep("occupancy", "--help");
    assert_status(help, 0);
    assert_contains(help.out, "Example:\n  warpstep occupancy --threads");
    assert_contains(help.out, "--registers N");
    assert_lacks(help.out, "--cold");
    assert_contains(warpstep("--version").out, "warpstep " WARPSTEP_VERSION);
}

START_TEST(list_prints_the_course)
{
    assert_contains(warpstep("list").out, "bank-conflicts");
    assert_contains(warpstep("list", "--json").out,
                    "\"id\": \"divergence\",\n      \"title\": \"Divergence\",\n      \"steps\": ");
}

START_TEST(a_new_lesson_works_and_is_never_overwritten)
{
    assert_status(warpstep("new", scratch_path("my 课")), 0);
    const char *path = scratch_path("my 课.lua");
    Finished check = warpstep("check", path);
    assert_status(check, 0);

    scratch_file("my 课.lua", "-- mine");
    assert_contains(warpstep("new", path).err, "already exists");
    ck_assert_str_eq(read_whole(path), "-- mine");
}

START_TEST(a_machine_file_overrides_its_base)
{
    const char *path = scratch_file("half.lua", "return { base = 'h100', max_blocks_per_sm = 3 }");
    assert_contains(
        warpstep("occupancy", "--gpu", path, "--threads", "32", "--registers", "16", "--json").out,
        "\"blocks_per_sm\": 3");
    scratch_file("half.lua", "return {\n  base = 'half.lua' }");
    assert_contains(warpstep("occupancy", "--gpu", path, "--threads", "32").err, "in a circle");
}

START_TEST(every_command_takes_the_language_and_the_look)
{
    assert_status(warpstep("run", "docs/examples/scan.cu", "--kernel=scan", "-DN=32", "--lang=zh",
                           "--ascii", "--theme=light"),
                  0);
}

/* With data of its own, since the bundled catalogue need not translate any message. */
START_TEST(a_message_is_shown_in_the_chosen_language)
{
    ck_assert(folder_make(scratch_path("data/assets/translations")));
    scratch_file(
        "data/assets/translations/zh.po",
        "msgid \"'%s' is a Lua file, but a program belongs here\"\nmsgstr \"不是程序：%s\"\n");
    setenv("WARPSTEP_DATA", scratch_path("data"), true);
    assert_contains(warpstep("run", "a.lua", "--lang=zh").err, "error: 不是程序：a.lua");
    assert_contains(warpstep("run", "a.lua", "--lang=en").err, "error: 'a.lua' is a Lua file");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_message_is_shown_in_the_chosen_language);
    tcase_add_loop_test(tests, a_mistake_gets_one_line_and_status_2, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, help_has_an_example_and_only_the_commands_own_options);
    tcase_add_test(tests, list_prints_the_course);
    tcase_add_test(tests, a_new_lesson_works_and_is_never_overwritten);
    tcase_add_test(tests, a_machine_file_overrides_its_base);
    tcase_add_test(tests, every_command_takes_the_language_and_the_look);
}
