/* The story is a list of passages. Each is measured by drawing it on no canvas, and the earliest
 * make way when they no longer all fit. */
#include "player/modes/lesson/story_column.h"

#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/story_text.h"
#include "view/canvas/big.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"
#include "view/widgets/title.h"

enum {
    /* With the margins. Narrower lines break too often to read well, and wider ones only take
     * room from the pictures. */
    NARROWEST_COLUMN = 36,
    WIDEST_COLUMN = 58,
    COLUMN_PERCENT = 32,
    RULE_COLUMNS = 2, /* The rule, and the gap before it. */
};

typedef enum {
    PASSAGE_PROSE,
    PASSAGE_CHOICES,
    PASSAGE_GUESS,
    PASSAGE_HEADLINE,
    PASSAGE_VERDICT,
} PassageKind;

typedef struct Passage {
    PassageKind kind;
    int beat;
    const char *text; /* Of PASSAGE_PROSE. */
    int rows;
} Passage;

typedef ARRAY(Passage) Passages;

static int draw_choices(const LessonSession *session, Frame *frame, Pane pane)
{
    int rows = 0;
    for (int i = 0; i < session->stage->question.choices.count; i++)
        rows +=
            story_draw_choice(session, frame, pane_part(pane, rows, 0, pane.width, pane.height), i);
    return rows;
}

static int draw_guess(const LessonSession *session, Pane pane)
{
    if (session_is_asking(session)) {
        story_draw_guess(session, pane, 0);
        return 1;
    }
    char *prose = string_format("%s **%s**", tr(session->shell->phrases, "Your guess:"),
                                story_guess_text(session));
    int rows = pane_prose(pane, ROLE_SELECTION, prose);
    free(prose);
    return rows;
}

static int draw_headline(const LessonSession *session, Pane pane)
{
    Text digits = {0};
    story_write_headline(session, &digits);
    bool fits = digits.length > 0 && big_width(digits.bytes, 1) <= pane.width;
    if (fits)
        pane_big(pane, 0, 0, 1, ROLE_FIGURE, digits.bytes);
    text_free(&digits);
    return fits ? big_height(1) : 0;
}

static int draw_verdict(const LessonSession *session, Pane pane)
{
    Text verdict = {0};
    Role role = story_write_verdict(session, &verdict);
    int rows = pane_prose(pane, role | STYLE_BOLD, verdict.bytes);
    text_free(&verdict);
    return rows;
}

/* Returns the rows that it needs. */
static int draw_passage(const LessonSession *session, Frame *frame, Pane pane, Passage passage)
{
    switch (passage.kind) {
    case PASSAGE_PROSE: return pane_prose(pane, ROLE_TEXT, passage.text);
    case PASSAGE_CHOICES: return draw_choices(session, frame, pane);
    case PASSAGE_GUESS: return draw_guess(session, pane);
    case PASSAGE_HEADLINE: return draw_headline(session, pane);
    case PASSAGE_VERDICT: return draw_verdict(session, pane);
    }
    return 0;
}

static void add(Passages *passages, const LessonSession *session, int width, Passage passage)
{
    if (passage.kind == PASSAGE_PROSE && !passage.text)
        return;
    passage.rows = draw_passage(session, NULL, (Pane){.width = width}, passage);
    if (passage.rows > 0)
        array_push(passages, passage);
}

static Passages passages_so_far(const LessonSession *session, int width)
{
    const Stage *stage = session->stage;
    const Question *question = &stage->question;
    Passages passages = {0};
    add(&passages, session, width, (Passage){.text = stage->text});
    add(&passages, session, width, (Passage){.text = question->ask});
    if (question->choices.count > 0 && session->beat == 0)
        add(&passages, session, width, (Passage){.kind = PASSAGE_CHOICES});
    else if (question->ask && session_guess(session)->state != GUESS_SKIPPED)
        add(&passages, session, width, (Passage){.kind = PASSAGE_GUESS});
    for (int beat = 1; beat <= session->beat; beat++) {
        if (beat == beat_last(session))
            add(&passages, session, width, (Passage){.kind = PASSAGE_HEADLINE, .beat = beat});
        if (beat == beat_last(session) && story_has_verdict(session))
            add(&passages, session, width, (Passage){.kind = PASSAGE_VERDICT, .beat = beat});
        add(&passages, session, width,
            (Passage){.beat = beat, .text = story_text_of_beat(stage, beat)});
    }
    return passages;
}

/* With a blank row between each two. */
static int rows_from(const Passages *passages, int first)
{
    int rows = -1;
    for (int i = first; i < passages->count; i++)
        rows += passages->items[i].rows + 1;
    return rows;
}

static void draw_passages(const LessonSession *session, Frame *frame, Pane column)
{
    Pane pane = pane_part(column, 0, MARGIN, column.width, column.height);
    Passages passages = passages_so_far(session, pane.width);
    int first = 0;
    /* The mark for what is left out takes a row. */
    while (first < passages.count - 1 && rows_from(&passages, first) + (first > 0) > pane.height)
        first++;
    int row = 0, current = passages.count > 0 ? array_last(&passages)->beat : 0;
    if (first > 0)
        pane_text(pane, row++, 0, ROLE_FAINT, GLYPH_MORE);
    for (int i = first; i < passages.count; i++) {
        Passage passage = passages.items[i];
        Pane place = pane_part(pane, row, 0, pane.width, passage.rows);
        draw_passage(session, frame, place, passage);
        if (passage.beat < current)
            pane_set_style(place, ROLE_FAINT);
        else if (current > 0) /* The bar tells it from the dimmed ones where there is no colour. */
            pane_fill(pane_part(column, row, 0, 1, passage.rows + (i < passages.count - 1)),
                      ROLE_KEY, GLYPH_BAR);
        row += passage.rows + 1;
    }
    array_free(&passages);
}

/* From the bottom up: the beats, and a row for each knob. Returns the rows that they take, with
 * the blank one above them. */
static int draw_controls(const LessonSession *session, Frame *frame, Pane column)
{
    /* Each begins with a space of its own. */
    Pane pane = pane_part(column, 0, MARGIN - 1, column.width, column.height);
    int knobs = session_step(session)->knobs.count, rows = knobs + (beat_last(session) > 0);
    if (beat_last(session) > 0)
        story_draw_beats(session, take_bottom(&pane, 1), 0);
    for (int i = knobs - 1; i >= 0; i--) {
        bool in_full = story_draw_knob(session, NULL, (Pane){0}, 0, i, true) <= pane.width;
        story_draw_knob(session, frame, take_bottom(&pane, 1), 0, i, in_full);
    }
    return rows + (rows > 0);
}

static bool everything_fits(const LessonSession *session, int columns, int rows)
{
    /* What shares a beat with the last text: a verdict of two rows, and the mark above it. */
    enum { ROWS_BESIDE_LAST_TEXT = 4 };
    const Stage *stage = session->stage;
    Pane nowhere = {.width = columns - RULE_COLUMNS - MARGIN};
    for (int i = 0; i < session_step(session)->knobs.count; i++)
        if (story_draw_knob(session, NULL, (Pane){0}, 0, i, false) > nowhere.width + 2)
            return false;
    rows -= draw_controls(session, NULL, nowhere);
    int opening = 1 + MAXIMUM(draw_choices(session, NULL, nowhere), 1);
    opening += stage->text ? prose_height(stage->text, nowhere.width) + 1 : 0;
    opening += stage->question.ask ? prose_height(stage->question.ask, nowhere.width) : 0;
    for (int beat = 1; beat <= beat_last(session); beat++) {
        const char *text = story_text_of_beat(stage, beat);
        if (text && prose_height(text, nowhere.width) + ROWS_BESIDE_LAST_TEXT > rows)
            return false;
    }
    return opening <= rows;
}

Pane story_column_take(const LessonSession *session, Pane *body)
{
    int columns = MINIMUM(body->width * COLUMN_PERCENT / 100, WIDEST_COLUMN);
    columns = MINIMUM(columns, body->width - LEAST_WIDTH);
    /* A hall reads a line across the screen better than a narrow column. */
    if (!session->stage || session->shell->options.presenting || session->viewer.panes.is_zoomed ||
        columns < NARROWEST_COLUMN || !everything_fits(session, columns, body->height - 2))
        return (Pane){0};
    Pane column = pane_part(*body, 0, 0, columns, body->height);
    *body = pane_part(*body, 0, columns, body->width, body->height);
    return column;
}

Pane story_column_draw_rule(Pane column)
{
    pane_fill(pane_part(column, 0, column.width - 1, 1, column.height), ROLE_BORDER, "│");
    return pane_part(column, 0, 0, column.width - RULE_COLUMNS, column.height);
}

void story_column_draw(const LessonSession *session, Frame *frame, Pane column)
{
    take_bottom(&column, draw_controls(session, frame, column));
    draw_passages(session, frame, column);
}
