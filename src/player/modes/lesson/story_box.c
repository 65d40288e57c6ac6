/* Measures and draws the prose, the choices and the headline. */
#include "player/modes/lesson/story_box.h"

#include "base/utf8.h"
#include "player/draw/text_box.h"
#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/story_rule.h"
#include "player/modes/lesson/story_text.h"
#include "view/canvas/big.h"
#include "view/canvas/prose.h"
#include "view/widgets/title.h"

enum {
    MOST_PROSE_ROWS = 5,              /* On the smallest screen; more would squeeze the pictures. */
    CHOICE_EXTRA = CHOICE_INDENT + 2, /* With the gap after it. */
};

static bool choices_fit_a_row(const Question *question, int width)
{
    array_each (choice, &question->choices)
        width -= utf8_width(*choice) + CHOICE_EXTRA;
    return width >= 0;
}

static void write_opening(const Stage *stage, Text *prose)
{
    text_append(prose, stage->text ? stage->text : "");
    if (stage->question.ask)
        text_format(prose, "%s%s", prose->length > 0 ? "\n" : "", stage->question.ask);
}

static int opening_height(const Stage *stage, int width)
{
    Text prose = {0};
    write_opening(stage, &prose);
    int rows = prose_height(text_string(&prose), width);
    text_free(&prose);
    int choices = stage->question.choices.count;
    return rows + (choices > 0 && choices_fit_a_row(&stage->question, width) ? 1 : choices);
}

static int tallest_text(const Stage *stage, int width)
{
    int rows = opening_height(stage, width);
    for (int i = 0; i <= stage->pauses.count; i++) {
        const char *text = i < stage->pauses.count ? stage->pauses.items[i].text : stage->after;
        int own = text ? prose_height(text, width) : 0;
        rows = MAXIMUM(rows, own);
    }
    return rows;
}

const char *story_overflow(const Stage *stage)
{
    int width = text_box_prose_width(LEAST_WIDTH);
    int rows = tallest_text(stage, width);
    if (stage->racer_count > 0 && rows > MOST_PROSE_ROWS)
        return MESSAGE("at 80x24, a text is longer than the 5 lines of 76 columns that fit under "
                       "the pictures");
    /* The header, the rule and the key bar take a row each. */
    int spare = LEAST_HEIGHT - 3 - rows - (stage->drawing ? stage->drawing->height : 0);
    if (spare < (stage->figure ? figure_height(stage->figure) : 0))
        return MESSAGE(
            "at 80x24, the text and the figure together do not fit a screen of 80 by 24");
    return NULL;
}

/* The back row gets the step's result in big digits, beside its last text. */
static void write_headline(const LessonSession *session, Text *digits)
{
    if (session->shell->options.presenting)
        story_write_headline(session, digits);
    if (big_width(text_string(digits), 1) > session->shell->width / 3)
        text_free(digits);
}

/* What is left of the prose's width beside a headline. */
static int width_beside(const Text *digits, int width)
{
    int taken = digits->length > 0 ? big_width(digits->bytes, 1) + 2 * MARGIN : 0;
    return text_box_prose_width(width - taken);
}

/* A beat with no text of its own keeps the one before. NULL for the opening text. */
static const char *text_of_beat(const Stage *stage, int beat)
{
    const char *text = NULL;
    for (; beat > 0 && !text; beat--)
        text = story_text_of_beat(stage, beat);
    return text;
}

static int lesson_prose_height(const LessonSession *session, int width)
{
    const Stage *stage = session->stage;
    int rows = tallest_text(stage, text_box_prose_width(width));
    Text digits = {0};
    write_headline(session, &digits);
    if (digits.length > 0) {
        const char *text = text_of_beat(stage, beat_last(session));
        int narrow = width_beside(&digits, width);
        int beside = text ? prose_height(text, narrow) : opening_height(stage, narrow);
        rows = MAXIMUM(rows, MAXIMUM(beside, big_height(1)));
    }
    text_free(&digits);
    return rows;
}

int story_height(const LessonSession *session, const Frame *frame, int width)
{
    return text_box_height(frame, session->stage ? lesson_prose_height(session, width) : 0);
}

bool story_can_spare_row(const LessonSession *session, const Frame *frame, Pane pane)
{
    const Stage *stage = session->stage;
    if (!stage || beat_is_ending(session))
        return false;
    int width = text_box_prose_width(pane.width), room = pane.height - 1 - frame_padding(frame);
    const char *text = text_of_beat(stage, session->beat);
    if (text)
        return prose_height(text, width) < room;
    /* Once a guess is made, the rule shows it and the choices can go. */
    return opening_height(stage, width) < room ||
           (stage->question.choices.count > 0 && !session_is_asking(session));
}

static void draw_choices(const LessonSession *session, Frame *frame, Pane pane)
{
    const Question *question = &session->stage->question;
    const Guess *guess = session_guess(session);
    bool in_a_row = choices_fit_a_row(question, pane.width);
    if (!in_a_row && pane.height < question->choices.count && guess->state != GUESS_OPEN)
        return;
    for (int i = 0, column = 0; i < question->choices.count; i++) {
        int width = utf8_width(question->choices.items[i]) + CHOICE_EXTRA;
        story_draw_choice(
            session, frame,
            in_a_row ? pane_part(pane, 0, column, width, 1) : pane_part(pane, i, 0, width, 1), i);
        column += width;
    }
}

/* Returns the room that it leaves for the prose. */
static Pane draw_headline(const LessonSession *session, Pane prose, int screen_width)
{
    Text digits = {0};
    if (beat_is_ending(session))
        write_headline(session, &digits);
    Pane whole = prose;
    whole.width = screen_width - 2 * MARGIN;
    int end =
        digits.length > 0 ? pane_big(whole, 0, 0, 1, ROLE_FIGURE, digits.bytes) + 2 * MARGIN : 0;
    prose = pane_part(whole, 0, end, width_beside(&digits, screen_width), whole.height);
    text_free(&digits);
    return prose;
}

static void draw_lesson_prose(const LessonSession *session, Frame *frame, Pane pane)
{
    const Stage *stage = session->stage;
    const char *text = text_of_beat(stage, session->beat);
    if (text) {
        pane_prose(pane, ROLE_TEXT, text);
        return;
    }
    Text prose = {0};
    write_opening(stage, &prose);
    int rows = pane_prose(pane, ROLE_TEXT, text_string(&prose));
    draw_choices(session, frame, pane_part(pane, rows, 0, pane.width, pane.height));
    text_free(&prose);
}

void story_draw(const LessonSession *session, Frame *frame, Pane pane)
{
    Pane prose = text_box_draw(frame, pane);
    if (!session->stage)
        return;
    story_rule_draw(session, frame, pane_part(pane, 0, 0, pane.width, 1));
    draw_lesson_prose(session, frame, draw_headline(session, prose, pane.width));
}
