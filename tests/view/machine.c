/* The pictures of warps, SMs and counters, against runs whose right answers are known. */
#include "base/numbers.h"
#include "support/showing.h"
#include "support/suite.h"
#include "view/canvas/glyphs.h"
#include "view/query/warps.h"
#include "view/view.h"

static Showing showing;

static const char *draw(const char *view)
{
    return showing_draw(&showing, view, 80, 14);
}

static void open_at_end(const char *title)
{
    showing_open(&showing, title);
    showing_seek_end(&showing);
}

START_TEST(an_sm_never_shows_more_warps_than_it_holds)
{
    showing_open(&showing, "waves");
    for (Cycle cycle = 0; cycle <= showing.scene.axis.end; cycle++) {
        showing_seek(&showing, cycle);
        const ViewContext *at = context_of(&showing.scene);
        WarpList warps = warps_on_show(at);
        ck_assert_int_eq(warps.count, 24);
        array_free(&warps);
    }
    assert_contains(draw("warps"), "The last warps of SM 0");
    showing_close(&showing);
}

START_TEST(live_warps_come_first)
{
    showing_open(&showing, "waves");
    showing_seek(&showing, history_trace(showing.scene.history)->warps.items[3].end);
    const char *screen = draw("warps");
    assert_contains(screen, "24 warps on SM 0");
    assert_contains(screen, " more");
    assert_lacks(screen, GLYPH_DONE);
    showing_close(&showing);
}

START_TEST(a_shared_row_is_a_slot_and_the_last_finisher_shows)
{
    open_at_end("waves");
    const Trace *trace = history_trace(showing.scene.history);
    showing.scene.race.label = "A";
    assert_contains(showing_draw(&showing, "scheduler", 80, 8), "slot 0: 3 warps");
    Cycle latest = 0, latest_shown = 0;
    array_each (warp, &trace->warps)
        latest = MAXIMUM(latest, warp->end);
    for (int i = 0; i < showing.canvas->width * showing.canvas->height; i++) {
        Target target = showing.canvas->cells[i].target;
        if (target.kind == TARGET_WARP)
            latest_shown = MAXIMUM(latest_shown, trace->warps.items[target.index].end);
    }
    ck_assert_int_eq(latest_shown, latest);
    showing_close(&showing);
}

START_TEST(a_lane_that_is_predicated_off_does_not_work)
{
    open_at_end("select");
    assert_contains(draw("lanes"), "■□■□■□■□");
    assert_contains(draw("lanes"), "□ predicated off");
    /* Two of the instructions work in half of the lanes. */
    int issues = history_trace(showing.scene.history)->issues.count;
    ShortString use = short_format("lane use %d%%", percent_of(issues - 1, issues));
    assert_contains(draw("lanes"), use.text);
    assert_contains(draw("warps"), use.text);
    assert_contains(draw("counters"), "32 of 32");
    assert_contains(draw("counters"), "working lanes");
    showing_close(&showing);
}

START_TEST(one_if_is_one_branch)
{
    open_at_end("parity");
    assert_contains(draw("counters"), " 1 of 1 ");
    showing_close(&showing);
}

START_TEST(counters_are_worth_reading_from_the_start)
{
    showing_open(&showing, "half used");
    assert_contains(draw("counters"), "as they will be at the end");
    assert_contains(draw("counters"), "8 ideal 4");
    assert_contains(draw("counters"), "global loads");
    /* Misses get no bar of waste. */
    assert_contains(draw("counters"), "0 of 8\n");
    assert_contains(showing_draw(&showing, "counters", 40, 4), " more");
    showing_close(&showing);
}

START_TEST(a_block_with_a_place_does_not_wait_for_one)
{
    showing_open(&showing, "h100");
    showing_seek(&showing, history_trace(showing.scene.history)->blocks.items[0].start);
    assert_contains(showing_narrate(&showing, "grid"), "About to start: ");
    assert_contains(showing_narrate(&showing, "grid"), "Waiting for a place: 0.");
    assert_lacks(draw("grid"), GLYPH_WAITING);
    showing.scene.hide_outcome = true;
    assert_contains(draw("grid"), "░░░ ░░░ ░░░ ░░░ ░░░");
    showing_close(&showing);
}

START_TEST(blocks_of_two_launches_are_told_apart)
{
    open_at_end("side by side");
    showing.scene.race.label = "A";
    assert_contains(draw("grid"), "2 launches, 2 blocks");
    assert_contains(draw("grid"), "#2");
    showing_close(&showing);
}

START_TEST(reserved_shared_memory_is_explained)
{
    open_at_end("h100");
    assert_contains(draw("occupancy"), "keeps 1,024 shared bytes");
    showing_close(&showing);
}

static int column_of_instruction(void)
{
    showing_draw(&showing, "sm", 80, 6);
    const Canvas *canvas = showing.canvas;
    for (int column = canvas->width - 1; column >= 0; column--)
        for (int row = 0; row < canvas->height; row++) {
            Cell cell = canvas->cells[row * canvas->width + column];
            if (cell.character == U'▪' && cell.target.kind == TARGET_WARP)
                return column;
        }
    return NONE;
}

START_TEST(a_load_moves_along_its_pipeline)
{
    showing_open(&showing, "half used");
    showing_seek_event(&showing, EVENT_GLOBAL_LOAD, 0);
    assert_contains(draw("sm"), "ld.global");
    showing_seek(&showing, showing.scene.cycle + 10);
    int early = column_of_instruction();
    ck_assert_int_ne(early, NONE);
    showing_seek(&showing, showing.scene.cycle + 20);
    ck_assert_int_gt(column_of_instruction(), early);
    assert_contains(draw("sm"), "no issue");
    showing_close(&showing);
}

START_TEST(an_sm_answers_no_prediction)
{
    showing_open(&showing, "four warps");
    showing_seek(&showing, 2);
    assert_contains(draw("sm"), "1 of 1 issue slots used");
    showing.scene.hide_outcome = true;
    assert_lacks(draw("sm"), "issue slots");
    ck_assert_int_eq(column_of_instruction(), NONE);
    showing_close(&showing);
}

START_TEST(a_roofline_tells_wasted_bytes)
{
    open_at_end("wasted bytes");
    assert_contains(draw("roofline"), "by its useful bytes");
    assert_contains(showing_narrate(&showing, "roofline"), "bytes that no lane wants");
    showing_close(&showing);
    open_at_end("transpose");
    assert_lacks(draw("roofline"), "useful");
    showing_close(&showing);
}

static void check_cpu_words(const char *text)
{
    static const char *const gpu_words[] = {"warp",   "Warp", "block ", "Block",
                                            "blocks", "SM",   "GPU"};
    for (int i = 0; i < COUNT_OF(gpu_words); i++)
        assert_lacks(text, gpu_words[i]);
}

START_TEST(a_cpu_has_no_warps_blocks_or_sms)
{
    enum { MOMENTS = 40 };
    showing_open(&showing, "cpu");
    for (int moment = 0; moment <= MOMENTS; moment++) {
        showing_seek(&showing, showing.scene.axis.end * moment / MOMENTS);
        for (int i = 0; view_at(i); i++) {
            /* These draw a host and its GPUs, which a CPU's run does not have. */
            if (view_at(i) == &links_view || view_at(i) == &topology_view ||
                view_at(i) == &pages_view)
                continue;
            check_cpu_words(draw(view_at(i)->name));
            check_cpu_words(showing_narrate(&showing, view_at(i)->name));
        }
        check_cpu_words(showing_explain(&showing));
    }
    assert_contains(draw("grid"), "core 0");
    showing_close(&showing);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_sm_never_shows_more_warps_than_it_holds);
    tcase_add_test(tests, live_warps_come_first);
    tcase_add_test(tests, a_shared_row_is_a_slot_and_the_last_finisher_shows);
    tcase_add_test(tests, a_lane_that_is_predicated_off_does_not_work);
    tcase_add_test(tests, one_if_is_one_branch);
    tcase_add_test(tests, counters_are_worth_reading_from_the_start);
    tcase_add_test(tests, a_block_with_a_place_does_not_wait_for_one);
    tcase_add_test(tests, blocks_of_two_launches_are_told_apart);
    tcase_add_test(tests, reserved_shared_memory_is_explained);
    tcase_add_test(tests, a_load_moves_along_its_pipeline);
    tcase_add_test(tests, an_sm_answers_no_prediction);
    tcase_add_test(tests, a_roofline_tells_wasted_bytes);
    tcase_add_test(tests, a_cpu_has_no_warps_blocks_or_sms);
}
