/* The pictures of memory tell what is asked for, what is under way and what has arrived. */
#include "base/short_string.h"
#include "support/showing.h"
#include "support/suite.h"
#include "view/view.h"
#include "view/widgets/marks.h"

static Showing showing;

static const char *draw(const char *view)
{
    return showing_draw(&showing, view, 80, 14);
}

static void open_at(const char *title, EventKind event)
{
    showing_open(&showing, title);
    showing_seek_event(&showing, event, 0);
}

static void wait_cycles(int cycles)
{
    showing_seek(&showing, showing.scene.cycle + cycles);
}

/* Whether the row of the last drawing that starts with `label` holds `text`. */
static bool row_has(const char *label, const char *text)
{
    const char *row = strstr(text_string(&showing.text), label);
    ck_assert_ptr_nonnull(row);
    const char *found = strstr(row, text);
    return found && found < strchr(row, '\n');
}

START_TEST(a_cache_fills_when_the_data_comes_back)
{
    open_at("half used", EVENT_GLOBAL_LOAD);
    assert_contains(draw("cache"), "hits: L1 –, L2 –");
    ck_assert(!row_has("last access", GLYPH_FAULT));
    showing_close(&showing);

    open_at("parity", EVENT_GLOBAL_LOAD);
    Cycle in_l1 = NEVER, in_l2 = NEVER, asked = showing.scene.cycle;
    for (; in_l1 == NEVER; wait_cycles(1)) {
        draw("cache");
        if (row_has("L2 32", GLYPH_ACTIVE))
            in_l2 = MINIMUM(in_l2, showing.scene.cycle);
        if (row_has("L1 4", GLYPH_ACTIVE))
            in_l1 = showing.scene.cycle;
        else
            ck_assert(row_has("L1 4", GLYPH_REQUEST));
    }
    /* DRAM answers after 40 cycles. L2 lies 7 cycles from the SM, and L1 lies 2. */
    ck_assert_int_ge(in_l2 - asked, 40 - 7);
    ck_assert_int_eq(in_l1 - in_l2, 7 - 2);
    showing_close(&showing);
}

START_TEST(a_load_asks_and_then_gets)
{
    open_at("half used", EVENT_GLOBAL_LOAD);
    ck_assert_str_eq(showing_narrate(&showing, "arrays"), "Lane 9 asks for `in[18]`.");
    assert_contains(draw("arrays"), GLYPH_REQUEST "18");
    assert_lacks(draw("sectors"), GLYPH_ACTIVE);
    showing_seek_event(&showing, EVENT_DATA_BACK, 0);
    assert_contains(showing_narrate(&showing, "arrays"), "Lane 9 gets 18 from `in[18]`.");
    assert_contains(draw("arrays"), GLYPH_READ "18");
    showing_close(&showing);
}

START_TEST(every_part_of_a_store_shows_when_it_lands)
{
    open_at("quads", EVENT_GLOBAL_STORE);
    ck_assert_str_eq(showing_narrate(&showing, "arrays"), "Lane 9 sends 80 to `out[9]`.");
    assert_contains(draw("arrays"), "●7  ●7  ●7  ●7");
    assert_lacks(text_string(&showing.text), GLYPH_WRITE);
    assert_contains(showing_narrate(&showing, "memory"), "16 sectors of a store");
    while (!strstr(showing_narrate(&showing, "arrays"), "The value 80 lands in `out[9]`.")) {
        ck_assert_int_lt(showing.scene.cycle, showing.scene.axis.end);
        wait_cycles(1);
    }
    assert_contains(draw("arrays"), "↓80  ↓2  ↓3  ↓4");
    showing_close(&showing);
}

START_TEST(a_shuffle_takes_its_time)
{
    open_at("quads", EVENT_DATA_BACK);
    while (!strstr(draw("variables"), "on its way from another lane")) {
        ck_assert_int_lt(showing.scene.cycle, showing.scene.axis.end);
        wait_cycles(1);
    }
    assert_contains(showing_inspect(&showing, "other"), "from another lane");
    wait_cycles(3);
    ck_assert_str_eq(showing_inspect(&showing, "other"), "80");
    showing_close(&showing);
}

START_TEST(both_accesses_of_a_line_are_told)
{
    open_at("quads", EVENT_GLOBAL_LOAD);
    showing_seek_event(&showing, EVENT_GLOBAL_LOAD, 0);
    draw("sectors");
    ck_assert(row_has("loads in[threadIdx.x * 8]", "32 sectors"));
    ck_assert(row_has("Also: Warp 0 loads in[0]", "1 sector"));
    showing_seek_end(&showing);
    draw("sectors");
    ck_assert(row_has("Also: Warp 0 stores", "16 sectors"));
    showing_close(&showing);
}

START_TEST(lanes_take_turns_at_a_global_word)
{
    open_at("one counter", EVENT_ATOMIC);
    int served = 0;
    for (; showing.scene.cycle < showing.scene.axis.end; wait_cycles(1)) {
        const char *sentence = showing_narrate(&showing, "atomics");
        if (!strstr(sentence, "in `bins[0]`"))
            continue;
        assert_contains(
            sentence,
            short_format("Lane %d of warp %d finds %d in", served % 32, served / 32, served).text);
        served++;
        assert_contains(draw("atomics"), short_format("bins[0] = %d ", served).text);
    }
    ck_assert_int_eq(served, 64);
    assert_contains(draw("atomics"), "up to 32 turns per warp");
    showing_close(&showing);
}

START_TEST(a_counter_rises_turn_by_turn)
{
    open_at("one counter", EVENT_ATOMIC);
    assert_contains(draw("atomics"), "own[3] = 0");
    assert_contains(showing_narrate(&showing, "atomics"), "32 lanes ask for a turn.");
    wait_cycles(3);
    assert_contains(draw("atomics"), "own[3] = 3");
    assert_contains(draw("arrays"), "●3  ●3  ●3  ●3");
    showing_close(&showing);
}

START_TEST(what_does_not_fit_is_marked)
{
    showing_open(&showing, "many counters");
    showing_seek_end(&showing);
    assert_contains(draw("atomics"), "more words");
    showing_close(&showing);

    open_at("transpose", EVENT_GLOBAL_STORE);
    assert_contains(draw("matrix"), "]" GLYPH_DOWN " [0-15]");
    assert_contains(showing_draw(&showing, "matrix", 130, 20), " 98 99  …  …");
    assert_contains(draw("arrays"), GLYPH_MORE);
    const char *screen = showing_draw(&showing, "variables", 80, 5);
    assert_contains(screen, "bx, by, ");
    assert_contains(screen, "warp 0 of block (0, 0)");
    assert_contains(screen, "lane 9 is thread (1, 1)");
    showing_close(&showing);
}

START_TEST(a_partial_last_page_scrolls_up)
{
    Viewports viewports = {.items = {{.content = 10, .visible = 4, .home = 8}}, .count = 1};
    ck_assert_int_eq(viewports_scroll(&viewports, 0, -1), -1);
    ck_assert_int_eq(viewport_scrolled(&(Scene){.scroll = -1}, viewports.items[0]), 5);
}

START_TEST(banks_keep_their_numbers_apart)
{
    showing_open(&showing, "scattered banks");
    showing_seek_end(&showing);
    const char *screen = showing_draw(&showing, "banks", 112, 24);
    assert_contains(screen, "✓  0 13 26  7 20  1 14");
    assert_contains(screen, "128-159");
    assert_contains(showing_draw(&showing, "banks", 141, 24), "✓0  ✓13 ✓26");
    showing_close(&showing);
}

START_TEST(a_route_leads_from_the_lane_to_its_place)
{
    open_at("conflict", EVENT_PASS);
    /* From lane 9 to bank 4, at two columns each. */
    assert_contains(draw("banks"), "\n                    ╭─────────╯\n");
    showing_close(&showing);

    open_at("half used", EVENT_GLOBAL_LOAD);
    /* To the third word of the third sector. */
    assert_contains(draw("sectors"), "\n                          ╰─────────────╮\n");
    showing_close(&showing);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_cache_fills_when_the_data_comes_back);
    tcase_add_test(tests, a_load_asks_and_then_gets);
    tcase_add_test(tests, every_part_of_a_store_shows_when_it_lands);
    tcase_add_test(tests, a_shuffle_takes_its_time);
    tcase_add_test(tests, both_accesses_of_a_line_are_told);
    tcase_add_test(tests, lanes_take_turns_at_a_global_word);
    tcase_add_test(tests, a_counter_rises_turn_by_turn);
    tcase_add_test(tests, what_does_not_fit_is_marked);
    tcase_add_test(tests, a_partial_last_page_scrolls_up);
    tcase_add_test(tests, banks_keep_their_numbers_apart);
    tcase_add_test(tests, a_route_leads_from_the_lane_to_its_place);
}
