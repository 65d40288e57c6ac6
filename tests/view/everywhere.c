/* What must hold for every view, in every scene, at any size and cycle. */
#include "support/showing.h"
#include "support/suite.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"
#include "view/view.h"

enum { SCENES = 32, MOMENTS = 7, BORDER = 2 };

static const int sizes[][2] = {{0, 0},  {1, 1},   {9, 3},    {37, 2},   {44, 5},   {80, 1},
                               {80, 7}, {80, 10}, {119, 14}, {160, 30}, {240, 66}, {400, 4}};

static void open_scene(Showing *showing, int index)
{
    Lesson *lesson = scenes_load();
    ck_assert_int_eq(lesson->steps.count, SCENES);
    showing_open(showing, lesson->steps.items[index].title);
    lesson_free(lesson);
}

static void check_drawing(const View *view, const Scene *scene, int width, int height)
{
    Canvas *canvas = canvas_new(width + 2 * BORDER, height + 2 * BORDER);
    view_draw(view, scene, pane_part(canvas_pane(canvas), BORDER, BORDER, width, height));
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        int row = i / canvas->width - BORDER, column = i % canvas->width - BORDER;
        uint32_t character = canvas->cells[i].character;
        if (character != ' ' && (row < 0 || row >= height || column < 0 || column >= width))
            ck_abort_msg("%s draws outside %dx%d", view->name, width, height);
        if (character > 0x7f && glyph_to_ascii(character) == '?')
            ck_abort_msg("%s draws U+%04X, which has no stand-in", view->name, character);
    }
    canvas_free(canvas);
}

static void check_view(Showing *showing, const View *view, int turn)
{
    Scene scene = showing->scene;
    const char *sentence = showing_narrate(showing, view->name);
    ck_assert_msg(*sentence && prose_height(sentence, 72) <= 2, "%s says \"%s\"", view->name,
                  sentence);
    ck_assert(view->next_change(&scene, scene.cycle) > scene.cycle);
    for (int i = turn % 2; i < COUNT_OF(sizes); i += 2) {
        int variant = turn + i / 2;
        scene.race.label = variant % 3 == 0 ? "A" : NULL;
        scene.hide_outcome = variant % 7 == 0;
        scene.source.show_instructions = scene.audience.is_projected = variant % 4 == 0;
        scene.scroll = variant % 5 == 0 ? 1000 - 2000 * (i % 4 < 2) : 0;
        scene.warp = variant % 5 == 1 ? history_trace(scene.history)->warps.count - 1 : NONE;
        scene.lane = variant * 13 % 32;
        check_drawing(view, &scene, sizes[i][0], sizes[i][1]);
    }
}

START_TEST(every_view_draws_every_scene)
{
    Showing showing;
    open_scene(&showing, _i);
    for (int moment = 0; moment < MOMENTS; moment++) {
        showing_seek(&showing, showing.scene.axis.end * moment / (MOMENTS - 2));
        for (int i = 0; view_at(i); i++)
            check_view(&showing, view_at(i), moment + i + _i);
        ck_assert_str_ne(showing_explain(&showing), "");
    }
    showing_close(&showing);
}

START_TEST(the_layout_holds_still)
{
    Showing showing;
    open_scene(&showing, _i);
    Heights first[64];
    for (int moment = 0; moment <= 2; moment++) {
        showing_seek(&showing, showing.scene.axis.end * moment / 2);
        for (int i = 0; view_at(i); i++) {
            Heights now = view_at(i)->measure(&showing.scene, 80);
            first[i] = moment ? first[i] : now;
            ck_assert_msg(now.least >= 2 && now.least <= now.good && now.good <= now.most,
                          "%s: %d %d %d", view_at(i)->name, now.least, now.good, now.most);
            ck_assert_msg(memcmp(&now, &first[i], sizeof now) == 0, "%s changes its height",
                          view_at(i)->name);
        }
    }
    showing_close(&showing);
}

static uint64_t picture_hash(const View *view, Scene scene, int scroll, int width, int height)
{
    Canvas *canvas = canvas_new(width, height);
    scene.scroll = scroll;
    view_draw(view, &scene, canvas_pane(canvas));
    uint64_t hash = hash_bytes(HASH_SEED, canvas->cells, sizeof(Cell) * (size_t)(width * height));
    canvas_free(canvas);
    return hash;
}

static void check_scrolling(const View *view, Scene scene, int rows, int height)
{
    enum { WIDTH = 70, MOST_STEPS = 12 };
    for (int step = 0; step < MOST_STEPS; step++) {
        Viewports viewports = view_viewports(view, &scene, WIDTH, height);
        bool scrolls = viewports_scroll(&viewports, scene.scroll, rows) != scene.scroll;
        bool changes = picture_hash(view, scene, scene.scroll, WIDTH, height) !=
                       picture_hash(view, scene, scene.scroll + rows, WIDTH, height);
        /* These two can have rows that look alike: unused cells, and places that hold no warp. */
        bool may_look_the_same = view == &matrix_view || view == &scheduler_view;
        ck_assert_msg(scrolls == changes || (scrolls && may_look_the_same), "%s, %d rows from %d",
                      view->name, rows, scene.scroll);
        if (!scrolls)
            return;
        scene.scroll += rows;
    }
}

START_TEST(scrolling_stops_where_the_picture_stops_changing)
{
    static const int steps[] = {-3, -1, 1, 3};
    Showing showing;
    open_scene(&showing, _i);
    for (int moment = 0; moment <= 3; moment++) {
        showing_seek(&showing, showing.scene.axis.end * moment / 3);
        for (int i = 0; view_at(i); i++)
            for (int j = 0; j < COUNT_OF(steps); j++)
                check_scrolling(view_at(i), showing.scene, steps[j], 6 + 2 * moment);
    }
    showing_close(&showing);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, scrolling_stops_where_the_picture_stops_changing, 0, SCENES);
    tcase_add_loop_test(tests, every_view_draws_every_scene, 0, SCENES);
    tcase_add_loop_test(tests, the_layout_holds_still, 0, SCENES);
}
