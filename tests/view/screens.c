/* What each view shows and says of runs whose right answers are known. */
#include "support/showing.h"
#include "support/suite.h"
#include "view/view.h"
#include "view/widgets/legend.h"

static Showing showing;

static const char *draw(const char *view)
{
    return showing_draw(&showing, view, 80, 10);
}

static Role role_of(const char *text)
{
    return (Role)(showing_cell(&showing, text).style & STYLE_ROLE);
}

static void open_at_end(const char *title)
{
    showing_open(&showing, title);
    showing_seek_end(&showing);
}

START_TEST(a_conflict_piles_up_on_its_banks)
{
    showing_open(&showing, "conflict");
    showing_seek_event(&showing, EVENT_PASS, 0);
    showing_seek_event(&showing, EVENT_PASS, 0);
    const char *screen = draw("banks");
    assert_contains(screen, "pass 2 of 4");
    assert_contains(screen, "lane 9 ▸ tile[36] ▸ word 36 ▸ 36 mod 32 = bank 4 ▸ pass 2");
    ck_assert_int_eq(role_of("✓0"), ROLE_DONE);
    ck_assert_int_eq(role_of("█8"), ROLE_ACTIVE);
    ck_assert_int_eq(role_of("█9"), ROLE_SELECTION);
    ck_assert_int_eq(role_of("░24"), ROLE_WAITING);
    ck_assert_int_eq(showing_cell(&showing, "░24").target.index, 24);
    assert_contains(showing_narrate(&showing, "banks"),
                    "Pass 2 of 4 serves lanes 8-15. 16 lanes wait");
    assert_contains(draw("source"), "4 passes, ideal 1");
    showing.scene.highlights.lanes = 1 << 16;
    draw("banks");
    ck_assert_int_eq(role_of("░16"), ROLE_HIGHLIGHT);
    showing_close(&showing);
}

START_TEST(a_broadcast_is_one_chip)
{
    showing_open(&showing, "broadcast");
    showing_seek_event(&showing, EVENT_PASS, 0);
    assert_contains(draw("banks"), "█×32");
    assert_contains(showing_narrate(&showing, "banks"), "broadcasts one word to all 32 lanes");
    showing_close(&showing);
}

START_TEST(an_open_question_gives_nothing_away)
{
    open_at_end("one bank");
    assert_contains(draw("banks"), "32 passes, ideal 1");
    showing.scene.hide_outcome = true;
    for (int i = 0; view_at(i); i++) {
        assert_lacks(draw(view_at(i)->name), "32 pass");
        assert_lacks(text_string(&showing.text), "ideal");
    }
    showing_close(&showing);
}

START_TEST(sectors_tell_used_from_moved)
{
    open_at_end("half used");
    const char *screen = draw("sectors");
    assert_contains(screen, "8 sectors, ideal 4");
    assert_contains(screen, "128 of 256 bytes used: 50%");
    assert_contains(screen, "lane 9 ▸ in[18] ▸ byte 72 ▸ sector 3");
    assert_contains(draw("memory"), "8 miss");
    showing_close(&showing);
}

START_TEST(scattered_sectors_all_fit_a_racer)
{
    open_at_end("scattered sectors");
    showing.scene.race.label = "A";
    int sectors = 0;
    for (const char *at = showing_draw(&showing, "sectors", 80, 7); (at = strstr(at, "█·······"));
         at++)
        sectors++;
    ck_assert_int_eq(sectors, 32);
    showing_close(&showing);
}

START_TEST(a_constant_is_not_said_to_come_from_shared_memory)
{
    showing_open(&showing, "constant");
    bool has_waited = false;
    for (Cycle cycle = 0; cycle < 20; cycle++) {
        showing_seek(&showing, cycle);
        has_waited |=
            strstr(showing_explain(&showing), "it waits for `table[threadIdx.x / 8]`.") != NULL;
    }
    ck_assert(has_waited);
    showing_close(&showing);
}

START_TEST(a_narrow_matrix_still_shows_two_digits)
{
    open_at_end("transpose");
    assert_contains(showing_draw(&showing, "matrix", 130, 20), " 16 17 18 19");
    showing_close(&showing);
}

START_TEST(why_follows_a_load_to_dram)
{
    showing_open(&showing, "half used");
    showing_seek_event(&showing, EVENT_GLOBAL_LOAD, 0);
    showing_seek(&showing, showing.scene.cycle + 20);
    const char *prose = showing_explain(&showing);
    assert_contains(prose, "Warp 0 is stalled: it waits for `in[i * stride]` from memory.");
    assert_contains(prose, "8 sectors; the ideal is 4");
    assert_contains(prose, "8 of them missed L2, so DRAM must answer");
    showing_close(&showing);
}

START_TEST(lanes_split_and_meet_again)
{
    showing_open(&showing, "parity");
    showing_seek_event(&showing, EVENT_DIVERGENCE, 0);
    assert_contains(showing_narrate(&showing, "lanes"), "The even lanes go first, to line 18.");
    showing_seek_event(&showing, EVENT_INSTRUCTION, 18);
    assert_contains(draw("lanes"), "█·█·█·█·█·█·█·█·█·█·█·█·█·█·█·█·");
    assert_contains(draw("lanes"), "░ ░ ░ ░");
    assert_contains(showing_narrate(&showing, "lanes"), "The odd lanes wait at line 20.");
    showing_seek_event(&showing, EVENT_REUNION, 0);
    assert_contains(showing_narrate(&showing, "lanes"), "meet again on line 21");
    draw("lanes");
    ck_assert_int_eq(role_of("╰"), ROLE_WAITING);
    showing_seek_end(&showing);
    assert_contains(draw("arrays"), "100 102 104 104");
    showing_close(&showing);
}

START_TEST(a_loop_loses_its_lanes_turn_by_turn)
{
    open_at_end("uneven");
    const char *screen = showing_draw(&showing, "lanes", 80, 16);
    assert_contains(screen, "········■■■■■■■■■■■■■■■■■■■■■■■■ 24");
    assert_contains(screen, "························■■■■■■■■  8");
    showing_close(&showing);
}

START_TEST(variables_are_read_by_name)
{
    showing_open(&showing, "points");
    showing_seek_event(&showing, EVENT_GLOBAL_STORE, 0);
    ck_assert_str_eq(showing_inspect(&showing, "threadIdx.x"), "9");
    ck_assert_str_eq(showing_inspect(&showing, "p"), "{18, 19}");
    ck_assert_str_eq(showing_inspect(&showing, " all[ i ].y"), "37");
    ck_assert_str_eq(showing_inspect(&showing, "all->y"), "1");
    assert_contains(showing_inspect(&showing, "al"), "Did you mean `all`?");
    assert_contains(showing_inspect(&showing, "p.z"), "no member `z`");
    assert_contains(showing_inspect(&showing, "all[99999]"), "no value");
    assert_contains(showing_inspect(&showing, "i + 1"), "Name a variable");
    assert_contains(showing_inspect(&showing, "**************all"), "Name a variable");
    assert_contains(draw("variables"), "{18, 19}");
    showing_seek_end(&showing);
    assert_contains(draw("output"), "point 11        of many");
    showing_close(&showing);
}

/* The last frame of a scene: its title, the view, and what that must hold. */
static const char *const endings[][3] = {
    {"four warps", "scheduler", "warp 3"},
    {"constant", "source", "passes, ideal 1"},
    {"own array", "sectors", "lane 9 ▸ own[1]"},
    {"texture", "sectors", "lane 9 ▸ image[9][5]"},
    {"texture", "matrix", "▴[5-9]▾ [0-11]"},
    {"waves", "grid", "✓4"},
    {"waves", "occupancy", "24 of 32 warps"},
    {"wide warps", "threads", "2 warps, 28 empty lanes"},
    {"transpose", "threads", "1 × 8 + 1 = thread 9"},
    {"transpose", "matrix", "16×16"},
    {"transpose", "arrays", "tile"},
    {"select", "source", "no branch: predicated"},
    {"points", "sectors", "all[9]"},
    {"h100", "sm", "scheduler 3"},
    {"reduction", "flow", "120"},
    {"constant", "constant", "table[3] = 3"},
    {"half used", "counters", "ideal 4"},
    {"round trip", "links", GLYPH_STAGING GLYPH_STAGING},
    {"streams", "links", "2: 1 MiB"},
    {"four queues", "banks", GLYPH_DONE "22"},
    {"round trip", "spending", "staging copy"},
    {"side by side", "links", "1: gather"},
    {"side by side", "links", "2: gather"},
    {"h100", "grid", "SM 8-131"},
    {"switch", "topology", "NVSwitch"},
    {"mesh", "topology", "PCIe switch"},
    {"managed", "pages", "8 pages"},
    {"transpose", "roofline", GLYPH_DATA "\n"},
    {"transpose", "roofline", " transpose\n"},
};

START_TEST(a_scene_ends_as_it_must)
{
    open_at_end(endings[_i][0]);
    assert_contains(draw(endings[_i][1]), endings[_i][2]);
    showing_close(&showing);
}

START_TEST(a_copy_s_time_is_all_accounted_for)
{
    open_at_end("one small copy");
    const char *screen = showing_draw(&showing, "links", 120, 10);
    const char *const phases[] = {" the call ", " command ", " set-up ", " reply "};
    for (int i = 0; i < COUNT_OF(phases); i++)
        assert_contains(screen, phases[i]);
    assert_lacks(draw("spending"), "all else");
    showing_close(&showing);
}

START_TEST(racers_share_one_legend)
{
    Legend legend = {0};
    open_at_end("broadcast");
    assert_contains(draw("banks"), "idle bank");
    showing.scene.race.shared_legend = &legend;
    assert_lacks(draw("banks"), "idle bank");
    int count = legend.count;
    draw("banks");
    ck_assert_int_eq(legend.count, count);
    ck_assert_str_eq(legend.items[count - 1].meaning, "followed lane");
    showing_close(&showing);
}

START_TEST(a_value_is_not_seen_before_it_arrives)
{
    showing_open(&showing, "conflict");
    showing_seek_event(&showing, EVENT_SHARED_LOAD, 0);
    assert_contains(showing_inspect(&showing, "x"), "still on its way from memory");
    assert_contains(draw("variables"), GLYPH_REQUEST " on its way");
    showing_seek_event(&showing, EVENT_DATA_BACK, 0);
    assert_lacks(showing_inspect(&showing, "x"), "on its way");
    showing_close(&showing);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_copy_s_time_is_all_accounted_for);
    tcase_add_test(tests, racers_share_one_legend);
    tcase_add_test(tests, a_value_is_not_seen_before_it_arrives);
    tcase_add_test(tests, a_conflict_piles_up_on_its_banks);
    tcase_add_test(tests, a_broadcast_is_one_chip);
    tcase_add_test(tests, a_constant_is_not_said_to_come_from_shared_memory);
    tcase_add_test(tests, a_narrow_matrix_still_shows_two_digits);
    tcase_add_test(tests, an_open_question_gives_nothing_away);
    tcase_add_test(tests, sectors_tell_used_from_moved);
    tcase_add_test(tests, scattered_sectors_all_fit_a_racer);
    tcase_add_test(tests, why_follows_a_load_to_dram);
    tcase_add_test(tests, lanes_split_and_meet_again);
    tcase_add_test(tests, a_loop_loses_its_lanes_turn_by_turn);
    tcase_add_test(tests, variables_are_read_by_name);
    tcase_add_loop_test(tests, a_scene_ends_as_it_must, 0, COUNT_OF(endings));
}
