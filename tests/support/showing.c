/* Puts a scene at a chosen cycle, and returns what a view draws there as text. */
#include "support/showing.h"

#include "base/utf8.h"
#include "support/suite.h"
#include "view/narrate/narrate.h"

static void assert_quiet(Diagnostics *diagnostics)
{
    Text text = {0};
    diagnostics_render(diagnostics, NULL, &text);
    ck_assert_msg(diagnostics->error_count == 0, "%.3000s", text_string(&text));
    text_free(&text);
    diagnostics_free(diagnostics);
}

Lesson *scenes_load(void)
{
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load("tests/view/scenes.lua", NULL, &diagnostics);
    assert_quiet(&diagnostics);
    return lesson;
}

void showing_open(Showing *showing, const char *title)
{
    *showing = (Showing){scenes_load()};
    Diagnostics diagnostics = {0};
    for (int i = 0; i < showing->lesson->steps.count; i++)
        if (string_equal(showing->lesson->steps.items[i].title, title))
            showing->stage = lesson_stage(showing->lesson, i, &(StageOptions){0}, &diagnostics);
    assert_quiet(&diagnostics);
    ck_assert_msg(showing->stage, "no scene \"%s\"", title);
    const Racer *racer = &showing->stage->racers[0];
    showing->scene = (Scene){
        .history = racer->history,
        .axis = {.start = racer->first_cycle, .end = history_outcome(racer->history)->last_cycle},
        .warp = NONE,
        .lane = showing->stage->lane,
        .activity = NONE,
    };
    showing_seek(showing, racer->first_cycle);
}

void showing_close(Showing *showing)
{
    canvas_free(showing->canvas);
    text_free(&showing->text);
    stage_free(showing->stage);
    lesson_free(showing->lesson);
}

void showing_seek(Showing *showing, Cycle cycle)
{
    showing->scene.cycle = cycle;
    while (!history_seek(showing->stage->racers[0].history, cycle, INT32_MAX))
        continue;
}

void showing_seek_end(Showing *showing)
{
    showing_seek(showing, showing->scene.axis.end);
}

void showing_seek_event(Showing *showing, EventKind kind, int line)
{
    Cycle cycle =
        event_after(showing->scene.history, (EventFilter){kind, NONE, line}, showing->scene.cycle);
    ck_assert_msg(cycle != NEVER, "no further %s", event_kind_name(kind));
    showing_seek(showing, cycle);
}

const char *showing_draw(Showing *showing, const char *view, int width, int height)
{
    canvas_free(showing->canvas);
    showing->canvas = canvas_new(width, height);
    view_draw(view_named(view), &showing->scene, canvas_pane(showing->canvas));
    text_truncate(&showing->text, 0);
    canvas_to_text(showing->canvas, &showing->text);
    return text_string(&showing->text);
}

const char *showing_narrate(Showing *showing, const char *view)
{
    const View *named = view_named(view);
    text_truncate(&showing->text, 0);
    scene_narrate(&showing->scene, &named, 1, &showing->text);
    return text_string(&showing->text);
}

const char *showing_explain(Showing *showing)
{
    text_truncate(&showing->text, 0);
    scene_explain(&showing->scene, &showing->text);
    return text_string(&showing->text);
}

const char *showing_inspect(Showing *showing, const char *expression)
{
    text_truncate(&showing->text, 0);
    scene_inspect(&showing->scene, expression, &showing->text);
    return text_string(&showing->text);
}

Cell showing_cell(const Showing *showing, const char *text)
{
    const Canvas *canvas = showing->canvas;
    int count = canvas->width * canvas->height;
    for (int first = 0; first < count; first++) {
        const char *rest = text;
        for (int i = first; i < count && utf8_next(&rest) == canvas->cells[i].character; i++)
            if (!*rest)
                return canvas->cells[first];
    }
    ck_abort_msg("no \"%s\" in:\n%.3000s", text, text_string(&showing->text));
    return (Cell){0};
}
