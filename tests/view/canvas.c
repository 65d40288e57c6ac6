/* What every picture draws with: panes, prose, glyphs and figures. */
#include "support/suite.h"
#include "view/canvas/big.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"
#include "view/widgets/figure.h"

#include <math.h>

/* Frees the canvas. */
static void assert_shows(Canvas *canvas, const char *expected)
{
    Text text = {0};
    canvas_to_text(canvas, &text);
    ck_assert_str_eq(text_string(&text), expected);
    text_free(&text);
    canvas_free(canvas);
}

static void assert_wraps(const char *prose, int width, const char *expected)
{
    Canvas *canvas = canvas_new(width, prose_height(prose, width));
    pane_prose(canvas_pane(canvas), ROLE_TEXT, prose);
    assert_shows(canvas, expected);
}

START_TEST(drawing_is_clipped_to_the_pane)
{
    Canvas *canvas = canvas_new(8, 3);
    Pane pane = pane_part(canvas_pane(canvas), 1, 2, 4, 9);
    ck_assert_int_eq(pane_text(pane, 0, -1, ROLE_TEXT, "abcdefg"), 6);
    pane_text(pane, -1, 0, ROLE_TEXT, "above");
    pane_text(pane, 1, 1, ROLE_TEXT, "中文");
    assert_shows(canvas, "\n  bcde\n   中\n");
}

START_TEST(no_half_characters_or_controls_remain)
{
    Canvas *canvas = canvas_new(10, 1);
    pane_text(canvas_pane(canvas), 0, 0, ROLE_TEXT, "中文\x1b[2J");
    pane_text(canvas_pane(canvas), 0, 1, ROLE_TEXT, "ab");
    assert_shows(canvas, " ab ?[2J\n");
}

START_TEST(a_rule_keeps_its_headline)
{
    Canvas *canvas = canvas_new(24, 1);
    pane_rule(canvas_pane(canvas), 0, "A very long title", "4 passes");
    assert_shows(canvas, "─ A very l… ─ 4 passes ─\n");
}

START_TEST(prose_wraps_at_words)
{
    assert_wraps("One **two** `a + b` three", 10, "One two\na + b\nthree\n");
    assert_wraps("- first point here\n\nend", 12, "- first\n  point here\n\nend\n");
    assert_wraps("abcdefgh 2 ** 3", 6, "abcdef\ngh 2\n** 3\n");
    assert_wraps("took **345 µs**.", 9, "took\n345 µs.\n");
    ck_assert_int_eq(prose_height("", 10), 0);
    ck_assert_int_eq(prose_height("中文", 0), 2);
}

START_TEST(chinese_punctuation_never_starts_a_line)
{
    assert_wraps("一二三四，五六", 8, "一二三\n四，五六\n");
}

START_TEST(no_chinese_character_is_left_alone_on_the_last_line)
{
    assert_wraps("一二三四五。", 8, "一二三\n四五。\n");
}

START_TEST(a_space_between_chinese_words_closes_up)
{
    assert_wraps("通道 3 和 **偶数** 等 `一 二`", 30, "通道 3 和偶数等 一 二\n");
}

START_TEST(prose_is_shortened_by_whole_sentences)
{
    Text prose = {0};
    text_append(&prose, "One is long. Is two? Three");
    prose_shorten(&prose, 20, 1);
    ck_assert_str_eq(prose.bytes, "One is long. Is two?");
    prose_shorten(&prose, 4, 1);
    ck_assert_str_eq(prose.bytes, "One is long.");
    text_free(&prose);
}

START_TEST(markup_becomes_style)
{
    Canvas *canvas = canvas_new(10, 1);
    pane_prose(canvas_pane(canvas), ROLE_TEXT, "a`b`**c**");
    ck_assert_int_eq(canvas->cells[1].style, ROLE_CODE);
    ck_assert_int_eq(canvas->cells[2].style, ROLE_STRONG);
    canvas_free(canvas);
}

START_TEST(states_stay_apart_in_ascii)
{
    Canvas *canvas = canvas_new(20, 1);
    int count = pane_text(canvas_pane(canvas), 0, 0, ROLE_TEXT,
                          GLYPH_ACTIVE GLYPH_RAN GLYPH_WAITING GLYPH_STALLED GLYPH_DELAYED
                              GLYPH_DONE GLYPH_IDLE GLYPH_OVERHEAD GLYPH_STAGING GLYPH_BARRIER
                                  GLYPH_REQUEST GLYPH_DATA GLYPH_READ GLYPH_WRITE GLYPH_FAULT);
    canvas_to_ascii(canvas);
    for (int i = 0; i < count; i++) {
        ck_assert(canvas->cells[i].character < 0x7f && canvas->cells[i].character != '?');
        for (int j = 0; j < i; j++)
            ck_assert_uint_ne(canvas->cells[i].character, canvas->cells[j].character);
    }
    canvas_free(canvas);
}

START_TEST(big_digits)
{
    Canvas *canvas = canvas_new(big_width("42", 1), big_height(1));
    pane_big(canvas_pane(canvas), 0, 0, 1, ROLE_FIGURE, "42");
    assert_shows(canvas, "▄ ▄ ▄▄▄\n█▄█ ▄▄█\n  █ █▄▄\n");
}

static Canvas *draw_figure(FigureKind kind, double last, int width, int height)
{
    const char *columns[] = {"stride", "passes"};
    FigureRow rows[] = {{(const char *[]){"1", "1"}, (double[]){1, 1}},
                        {(const char *[]){"2", "2"}, (double[]){2, 2}, true},
                        {(const char *[]){"4", "4"}, (double[]){4, last}}};
    Figure figure = {kind, "Cost", NULL, {columns, 2}, {rows, 3}, width % 2, height % 2 == 0};
    Canvas *canvas = canvas_new(width, height);
    figure_draw(&figure, canvas_pane(canvas));
    return canvas;
}

START_TEST(bars_are_in_proportion)
{
    assert_shows(draw_figure(FIGURE_BARS, 4, 38, 5), "─ Cost ───────────────────────────────\n"
                                                     "  stride                      passes\n"
                                                     "       1  ■■■■■·············       1\n"
                                                     "▸      2  ■■■■■■■■■·········       2\n"
                                                     "       4  ■■■■■■■■■■■■■■■■■■       4\n");
}

START_TEST(figures_take_any_size_and_value)
{
    const double values[] = {4, 0, -3, 1e300, 1e-300, NAN, INFINITY};
    for (int i = 0; i < 3 * COUNT_OF(values); i++)
        for (int size = 0; size < 120; size += 1 + size / 4) {
            Canvas *canvas = draw_figure((FigureKind)(i % 3), values[i / 3], size, size % 14);
            Text text = {0};
            canvas_to_text(canvas, &text);
            if (canvas->width >= 20 && canvas->height > 0)
                assert_contains(text_string(&text), "Cost");
            text_free(&text);
            canvas_free(canvas);
        }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, drawing_is_clipped_to_the_pane);
    tcase_add_test(tests, no_half_characters_or_controls_remain);
    tcase_add_test(tests, a_rule_keeps_its_headline);
    tcase_add_test(tests, prose_wraps_at_words);
    tcase_add_test(tests, chinese_punctuation_never_starts_a_line);
    tcase_add_test(tests, no_chinese_character_is_left_alone_on_the_last_line);
    tcase_add_test(tests, a_space_between_chinese_words_closes_up);
    tcase_add_test(tests, prose_is_shortened_by_whole_sentences);
    tcase_add_test(tests, markup_becomes_style);
    tcase_add_test(tests, states_stay_apart_in_ascii);
    tcase_add_test(tests, big_digits);
    tcase_add_test(tests, bars_are_in_proportion);
    tcase_add_test(tests, figures_take_any_size_and_value);
}
