/* --help, the man page, the completions and the docs' commands, held against the options. */
#include "platform/file.h"
#include "support/command.h"
#include "support/suite.h"

static Arena arena;

static const char *word_at(const char *at, const char *ends)
{
    return arena_substring(&arena, at, strcspn(at, ends));
}

/* "" comes first, for the command without a name. */
static Paths commands(void)
{
    const char *help = warpstep("--help").out, *end = strstr(help, "Options:");
    Paths names = {0};
    for (const char *next = help; (next = strstr(next, "\n  warpstep ")) && next < end;) {
        next += strlen("\n  warpstep ");
        arena_push(&arena, &names, *next == '[' ? "" : word_at(next, " "));
    }
    ck_assert_int_ge(names.count, 11);
    return names;
}

static const char *help_of(const char *command)
{
    return (*command ? warpstep(command, "--help") : warpstep("--help")).out;
}

/* Options are parsed before --help is obeyed, so this finds any that do not exist. */
static void assert_parses(const char *line)
{
    Paths words = {0};
    arena_push(&arena, &words, "--help");
    for (const char *at = line; *at && !strchr("#>|", *at); at += strspn(at, " ")) {
        arena_push(&arena, &words, word_at(at, " "));
        at += strlen(*array_last(&words));
    }
    arena_push(&arena, &words, NULL);
    Finished finished = run_warpstep("", words.items);
    ck_assert_msg(finished.status == 0, "warpstep %s: %s", line, finished.err);
}

START_TEST(each_help_has_an_example_of_its_own_options)
{
    Paths names = commands();
    array_each (name, &names) {
        const char *help = help_of(*name);
        const char *example = strstr(help, arena_format(&arena, "Example:\n  warpstep %s", *name));
        ck_assert_msg(example, "'%s' has no example", *name);
        example = word_at(example + strlen("Example:\n  warpstep "), "\n");
        assert_parses(example);
        for (const char *at = example; (at = strstr(at, " -")); at++)
            if (!string_starts_with(at, " -- "))
                assert_contains(help, arena_format(&arena, "\n  %s ", word_at(at + 1, " ")));
    }
    ck_assert_str_eq(warpstep("help", "run").out, help_of("run"));
}

static const char *man_page(void)
{
    Text plain = {0};
    for (const char *at = read_whole("assets/packaging/warpstep.1"); *at; at++)
        if (!string_starts_with(at, "\\-"))
            text_append_bytes(&plain, at, 1);
    const char *page = arena_string(&arena, text_string(&plain));
    text_free(&plain);
    return page;
}

START_TEST(the_man_page_has_every_command_and_option_and_no_other)
{
    const char *page = man_page();
    Paths names = commands();
    array_each (name, &names) {
        assert_contains(strstr(page, ".SH COMMANDS"), *name);
        for (const char *at = help_of(*name); (at = strstr(at, "\n  -")); at++)
            assert_contains(page, word_at(at + strlen("\n  "), " "));
    }
    for (const char *at = page; (at = strstr(at, " --")); at++)
        assert_parses(arena_format(&arena, "%s %s", word_at(at + 1, " \n"),
                                   string_starts_with(at, " --theme") ? "dark" : "1"));
}

/* They ask the program for its commands, options and lessons, and list only these values. */
static const char *const completions[] = {"warpstep.bash", "_warpstep", "warpstep.fish"};

/* "text, svg or cu, not" becomes "text svg cu". */
static const char *choices_in(const char *message, const char *after)
{
    Text words = {0};
    const char *at = strstr(message, after) + strlen(after);
    for (; *at != '\n' && !string_starts_with(at, ", not"); at++) {
        at += string_starts_with(at, " or ") ? strlen(" or") : *at == ',';
        text_append_bytes(&words, *at == '|' ? " " : at, 1);
    }
    const char *kept = arena_string(&arena, text_string(&words));
    text_free(&words);
    return kept;
}

START_TEST(a_completion_offers_the_values_that_the_program_takes)
{
    const char *script = read_whole(arena_format(&arena, "assets/packaging/%s", completions[_i]));
    assert_contains(script, choices_in(warpstep("list", "--theme=?").err, "takes "));
    assert_contains(script, choices_in(warpstep("list", "--lang=?").err, "there are: "));
    assert_contains(script, choices_in(warpstep("export", "sm", "--format=?").err, "takes "));
    assert_contains(script, choices_in(warpstep("grade", "sm", "a", "--format=?").err, "takes "));
    assert_contains(script,
                    choices_in(warpstep("occupancy", "--threads=1", "--gpu=?").err, "are: "));
}

static void check_page(const char *path)
{
    const char *text = read_whole(path);
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        const char *start = line + strspn(line, " $");
        if (start > line && string_starts_with(start, "warpstep "))
            assert_parses(word_at(start + strlen("warpstep "), "\n"));
        else if (string_starts_with(line, "warpstep ") && strstr(word_at(line, "\n"), " --"))
            assert_parses(word_at(line + strlen("warpstep "), "[\n"));
    }
    char *folder = path_folder(path);
    for (const char *at = text; (at = strstr(at, "](")); at++) {
        const char *target = word_at(at + strlen("]("), "#)");
        const char *file = arena_format(&arena, "%s/%s", folder, target);
        ck_assert_msg(strchr(target, ':') || path_is_file(file) || path_is_folder(file),
                      "%s links to %s", path, target);
    }
    free(folder);
}

START_TEST(the_docs_use_options_and_link_to_files_that_exist)
{
    Paths pages = find_files("docs/*.md");
    check_page("README.md");
    array_each (page, &pages) {
        check_page(*page);
        assert_contains(read_whole("README.md"), *page);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_help_has_an_example_of_its_own_options);
    tcase_add_test(tests, the_man_page_has_every_command_and_option_and_no_other);
    tcase_add_loop_test(tests, a_completion_offers_the_values_that_the_program_takes, 0,
                        COUNT_OF(completions));
    tcase_add_test(tests, the_docs_use_options_and_link_to_files_that_exist);
}
