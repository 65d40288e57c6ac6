/* Where a label and its leader go. In the pictures, X is the target. */
#include "view/widgets/callout.h"
#include "support/suite.h"

static const struct {
    const char *picture, *expected;
} cases[] = {
    {"abXcd\n\n\n", "abXcd\n  ▲ here\n\n"},
    {"abXcd\nab cdefgh\n\n", "abXcd\nab▲cdefgh\n  ╰ here\n"},
    {"\nabXcd\nabcde\n", "  ▼ here\nabXcd\nabcde\n"},
    {"abcdefghiXk\n\n\n", "abcdefghiXk\n    here ▲\n\n"},
    {"abcde\nabX\nabcde\n", "abcde\nabX ◂─ here\nabcde\n"},
    /* The leader passes behind what is in its way. */
    {"abXcd\nabcde\n\n", "abXcd\nabcde\n  ▲ here\n"},
    /* No room, and no target. */
    {"abXcdefgh\nabcdefghi\nabcdefghi\n", NULL},
    {"abcde\n\n\n", NULL},
};

START_TEST(a_label_takes_the_nearest_free_place)
{
    Target target = {TARGET_BANK, 7};
    Canvas *canvas = canvas_new(12, 3);
    Pane pane = canvas_pane(canvas);
    int row = 0, column = 0;
    for (const char *at = cases[_i].picture; *at; at++) {
        if (*at == 'X')
            pane_set_target(pane_part(pane, row, column, 1, 1), target);
        column = *at == '\n' ? 0 : pane_character(pane, row, column, ROLE_TEXT, (uint32_t)*at);
        row += *at == '\n';
    }
    ck_assert_int_eq(draw_callout(pane, target, "here"), cases[_i].expected != NULL);
    Text text = {0};
    canvas_to_text(canvas, &text);
    ck_assert_str_eq(text_string(&text),
                     cases[_i].expected ? cases[_i].expected : cases[_i].picture);
    text_free(&text);
    canvas_free(canvas);
}

START_TEST(a_launch_is_pointed_at_where_it_runs)
{
    Target target = {TARGET_ACTIVITY, 0};
    Canvas *canvas = canvas_new(20, 3);
    Pane pane = canvas_pane(canvas);
    pane_text(pane, 0, 0, ROLE_TEXT, "call");
    pane_text(pane, 2, 0, ROLE_TEXT, "kernel");
    pane_set_target(pane, target);
    ck_assert(draw_callout(pane, target, "here"));
    Text text = {0};
    canvas_to_text(canvas, &text);
    ck_assert_str_eq(text_string(&text), "call\n\nkernel ◂─ here\n");
    text_free(&text);
    canvas_free(canvas);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_label_takes_the_nearest_free_place, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_launch_is_pointed_at_where_it_runs);
}
