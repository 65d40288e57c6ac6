/* Where the room depends on what else is shown, this draws the frame and looks for the words. */
#include "cli/check/fit.h"

#include "base/utf8.h"
#include "view/canvas/prose.h"

/* What the course map has room for, whichever lessons stand on it. */
enum {
    COURSE_TITLE_COLUMNS = 40,
    PART_TITLE_COLUMNS = 36,
    LESSON_TITLE_COLUMNS = 56,
    SUMMARY_COLUMNS = 76,
    SUMMARY_ROWS = 2,
};

/* What leaves the header room for the start of the lesson's title. */
enum { STEP_TITLE_COLUMNS = 56 };

typedef struct {
    Text shown;
    Span span;
    Diagnostics *diagnostics;
} ShownText;

static void check_title(const char *words, int most, Span span, Diagnostics *diagnostics)
{
    if (words && utf8_width(words) > most)
        report_error(diagnostics, span,
                     "at 80x24, the title '%s' does not fit: it has %d columns, and may have %d",
                     words, utf8_width(words), most);
}

void fit_check_course(const Course *course, Diagnostics *diagnostics)
{
    Span span = course->span;
    check_title(course->title, COURSE_TITLE_COLUMNS, span, diagnostics);
    const char *checked = "";
    array_each (entry, &course->lessons) {
        if (entry->part && !string_equal(entry->part, checked))
            check_title(checked = entry->part, PART_TITLE_COLUMNS, span, diagnostics);
    }
}

void fit_check_lesson(const Lesson *lesson, Diagnostics *diagnostics)
{
    check_title(lesson->title, LESSON_TITLE_COLUMNS, lesson->span, diagnostics);
    if (prose_height(lesson->summary, SUMMARY_COLUMNS) > SUMMARY_ROWS)
        report_error(diagnostics, lesson->span,
                     "at 80x24, the summary is longer than %d lines of %d columns", SUMMARY_ROWS,
                     SUMMARY_COLUMNS);
}

/* The words are drawn too, since a canvas drops what it cannot show. */
static void look_for(const ShownText *text, const char *complaint, const char *words)
{
    if (!words)
        return;
    Canvas *canvas = canvas_new(2 * LEAST_WIDTH, 1);
    pane_text(canvas_pane(canvas), 0, 0, ROLE_TEXT, words);
    Text drawn = {0};
    canvas_to_text(canvas, &drawn);
    text_truncate(&drawn, strcspn(text_string(&drawn), "\n"));
    if (!strstr(text_string(&text->shown), text_string(&drawn)))
        report_error(text->diagnostics, text->span, complaint, words);
    text_free(&drawn);
    canvas_free(canvas);
}

static void check_figure(const Figure *figure, Span span, Diagnostics *diagnostics)
{
    Canvas *canvas = canvas_new(LEAST_WIDTH, figure_height(figure));
    figure_draw(figure, canvas_pane(canvas));
    ShownText text = {.span = span, .diagnostics = diagnostics};
    canvas_to_text(canvas, &text.shown);
    canvas_free(canvas);
    look_for(&text, MESSAGE("at 80x24, the figure's title '%s' does not fit"), figure->title);
    look_for(&text, MESSAGE("at 80x24, the figure's remark '%s' does not fit"), figure->remark);
    for (int i = 0; i < figure->columns.count && figure->kind != FIGURE_PLOT; i++) {
        look_for(&text, MESSAGE("at 80x24, the column '%s' does not fit"),
                 figure->columns.items[i]);
        array_each (row, &figure->rows)
            look_for(&text, MESSAGE("at 80x24, the cell '%s' does not fit"), row->cells[i]);
    }
    text_free(&text.shown);
}

void fit_check_stage(const Stage *stage, Span span, Diagnostics *diagnostics)
{
    const char *overflow = stage_overflow(stage);
    if (overflow)
        report_error(diagnostics, span, overflow, NULL);
    else if (stage->figure)
        check_figure(stage->figure, span, diagnostics);
}

void fit_check_opening(Player *player, const Lesson *lesson, int index, const Stage *stage,
                       Diagnostics *diagnostics)
{
    const Step *step = &lesson->steps.items[index];
    ShownText text = {.span = step->span, .diagnostics = diagnostics};
    player_finish_work(player);
    canvas_to_text(player_frame(player), &text.shown);
    check_title(step->title, STEP_TITLE_COLUMNS, step->span, diagnostics);
    for (int i = 0; i < stage->racer_count && stage->views.count; i++)
        look_for(&text, MESSAGE("at 80x24, the label '%s' does not fit"), stage->racers[i].label);
    /* Until a question is answered, it has the knobs' place. */
    for (int i = 0; i < step->knobs.count && !stage->question.ask; i++) {
        look_for(&text, MESSAGE("at 80x24, the knob '%s' does not fit"), step->knobs.items[i].name);
        look_for(&text, MESSAGE("at 80x24, the knob's value '%s' does not fit"),
                 step->knobs.items[i].values.items[0]);
    }
    text_free(&text.shown);
}

static void append_callouts(const Canvas *frame, Text *shown)
{
    for (const Cell *cell = frame->cells; cell < frame->cells + frame->width * frame->height;
         cell++)
        if ((cell->style & STYLE_ROLE) == ROLE_CALLOUT && cell->character)
            text_append_character(shown, cell->character);
}

static void look_for_callout(const Text *shown, Callout callout, Span span,
                             Diagnostics *diagnostics)
{
    if (callout.label && !strstr(text_string(shown), callout.label))
        report_warning(diagnostics, span,
                       "at 80x24, the label '%s' is never shown: no picture shows what it points "
                       "at, or none has room for it",
                       callout.label);
}

void fit_check_callouts(Player *player, const Stage *stage, Span span, Diagnostics *diagnostics)
{
    enum { LONG_TICK_MS = 1000 };
    bool points = stage->callout.label;
    array_each (pause, &stage->pauses)
        points = points || pause->callout.label;
    if (!points)
        return;
    Text shown = {0};
    append_callouts(player_frame(player), &shown);
    while (player_position(player).beat < player_position(player).last_beat) {
        player_input(player, (Input){.key = ' '});
        for (player_finish_work(player); player_is_moving(player); player_finish_work(player))
            player_tick(player, LONG_TICK_MS);
        append_callouts(player_frame(player), &shown);
    }
    look_for_callout(&shown, stage->callout, span, diagnostics);
    array_each (pause, &stage->pauses)
        look_for_callout(&shown, pause->callout, stage->written_pauses.items[pause->number],
                         diagnostics);
    text_free(&shown);
}
