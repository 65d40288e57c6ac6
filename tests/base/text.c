/* Text for people and for programs: widths, carets, suggestions and JSON. */
#include "base/diagnostics.h"
#include "base/json.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "support/suite.h"

START_TEST(width_counts_columns)
{
    ck_assert_int_eq(utf8_width("a中█e\xcc\x81"), 5);
    ck_assert_int_eq(utf8_width("\xff\xe4"), 2);
    ck_assert_int_eq(utf8_width("✅❌🟢✓⚠"), 8);
}

START_TEST(the_caret_stands_under_its_token)
{
    Arena arena = {0};
    Source *source = source_new(&arena, "a.lua", "first\n\t中 = oops\x1b;\n");
    source->lines_before = 10;
    Diagnostics diagnostics = {0};
    report_error(&diagnostics, (Span){source, 2, 8, 4}, "'%s' is not declared", "oops");
    arena_free(&arena);

    Text text = {0};
    diagnostics_render(&diagnostics, NULL, &text);
    ck_assert_str_eq(text_string(&text), "a.lua:12:8: error: 'oops' is not declared\n"
                                         "   12 |     中 = oops?;\n"
                                         "      |          ^~~~\n");
    text_free(&text);
    diagnostics_free(&diagnostics);
}

START_TEST(only_close_names_are_suggested)
{
    Suggestion suggestion = {.typed = "bnaks"};
    suggestion_offer(&suggestion, "lanes");
    ck_assert_ptr_null(suggestion.best);
    suggestion_offer(&suggestion, "banks");
    ck_assert_str_eq(suggestion.best, "banks");
}

START_TEST(json_is_nested_and_escaped)
{
    Text text = {0};
    Json json = {&text};
    json_begin_object(&json, NULL);
    json_string(&json, "a", "\"\n\x1b\xff");
    json_begin_array(&json, "b");
    json_end_array(&json);
    json_number(&json, "c", 0.5);
    json_end_object(&json);
    ck_assert_str_eq(
        text_string(&text),
        "{\n  \"a\": \"\\\"\\n\\u001b\xef\xbf\xbd\",\n  \"b\": [],\n  \"c\": 0.5\n}\n");
    text_free(&text);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, width_counts_columns);
    tcase_add_test(tests, the_caret_stands_under_its_token);
    tcase_add_test(tests, only_close_names_are_suggested);
    tcase_add_test(tests, json_is_nested_and_escaped);
}
