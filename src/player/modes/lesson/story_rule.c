/* The guess, the beats and the knobs, in one row. */
#include "player/modes/lesson/story_rule.h"

#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/title.h"
#include "view/canvas/glyphs.h"

/* Shows every value where there is room, and otherwise only the one in force. */
static int draw_knob(const LessonSession *session, Frame *frame, Pane row, int column, int index,
                     bool in_full)
{
    const Knob *knob = &session_step(session)->knobs.items[index];
    int value = session->options.knobs[index], count = knob->values.count;
    Style arrows = index == session->knob ? ROLE_KEY : ROLE_FAINT;
    column = pane_format(row, 0, column, index == session->knob ? ROLE_KEY : ROLE_TEXT, " %s ",
                         knob->name);
    if (count == 1)
        return pane_format(row, 0, column, ROLE_FIGURE, "%s ", knob->values.items[0]);
    for (int i = in_full ? 0 : value - 1; i <= (in_full ? count - 1 : value + 1); i++) {
        int start = column;
        if (i == value)
            column = pane_format(row, 0, column, ROLE_FIGURE | (in_full ? STYLE_FILLED : 0),
                                 session->shell->options.ascii && in_full ? "[%s]" : " %s ",
                                 knob->values.items[i]);
        else if (in_full)
            column = pane_format(row, 0, column, ROLE_FAINT, " %s ", knob->values.items[i]);
        else
            column = pane_text(row, 0, column, arrows, i < value ? GLYPH_BACK : GLYPH_POINTER);
        Action set = {ACTION_SET_KNOB, (i + count) % count * MAX_KNOBS + index};
        add_button(frame, pane_part(row, 0, start, column - start, 1), set);
    }
    return pane_text(row, 0, column, ROLE_TEXT, " ");
}

static int draw_knob_row(const LessonSession *session, Frame *frame, Pane row, int column,
                         bool in_full)
{
    for (int i = 0; i < session_step(session)->knobs.count; i++)
        column = draw_knob(session, frame, row, column, i, in_full) + 1;
    return column;
}

/* Returns the columns that they take. */
static int draw_knobs(const LessonSession *session, Frame *frame, Pane row)
{
    Pane nowhere = {0}; /* To measure with. */
    bool in_full = draw_knob_row(session, frame, nowhere, 0, true) <= row.width;
    int width = MINIMUM(row.width, draw_knob_row(session, frame, nowhere, 0, in_full));
    draw_knob_row(session, frame, row, row.width - width, in_full);
    return width;
}

static const char *guess_text(const Question *question, const Guess *guess)
{
    const char *typed = text_string(&guess->typed);
    long choice = strtol(typed, NULL, 10);
    return choice >= 1 && choice <= question->choices.count ? question->choices.items[choice - 1]
                                                            : typed;
}

static int draw_verdict(const LessonSession *session, Pane row, const Guess *guess)
{
    const Question *question = &session->stage->question;
    const char *answer = question->answer_text ? question->answer_text : "";
    Text text = {0};
    if (guess->state == GUESS_RIGHT)
        text_format(&text, tr(session->shell->phrases, "✓ Right: %s"), answer);
    else if (guess->state == GUESS_WRONG && question->choices.count == 0)
        text_format(&text, tr(session->shell->phrases, "✗ You said %s. The answer: %s"),
                    text_string(&guess->typed), answer);
    else if (guess->state == GUESS_WRONG)
        text_format(&text, tr(session->shell->phrases, "✗ Not quite. The answer: %s"), answer);
    else
        text_format(&text, tr(session->shell->phrases, "The answer: %s"), answer);
    Role role = guess->state == GUESS_RIGHT   ? ROLE_GOOD
                : guess->state == GUESS_WRONG ? ROLE_WARNING
                                              : ROLE_FIGURE;
    int end = pane_format(row, 0, 1, role | STYLE_FILLED | STYLE_BOLD, " %s ", text.bytes);
    text_free(&text);
    return end;
}

static int draw_guess(const LessonSession *session, Pane row, const Guess *guess)
{
    const Question *question = &session->stage->question;
    bool is_open = guess->state == GUESS_OPEN;
    if (is_open && (question->choices.count > 0 || session->shell->options.presenting) &&
        !guess->typed.length)
        return pane_format(row, 0, 1, ROLE_SELECTION, " %s ",
                           tr(session->shell->phrases, "What do you expect?"));
    int column =
        pane_format(row, 0, 1, ROLE_SELECTION, " %s ", tr(session->shell->phrases, "Your guess:"));
    column = pane_text(row, 0, column, ROLE_STRONG, guess_text(question, guess));
    if (is_open && question->choices.count == 0)
        column = pane_text(row, 0, column, ROLE_SELECTION | STYLE_FILLED, " ");
    return pane_text(row, 0, column, ROLE_TEXT, " ");
}

/* A dot for each beat tells how much of the step is left. */
static int draw_beats(const LessonSession *session, Pane row)
{
    int last = beat_last(session);
    if (last == 0)
        return 1;
    int column = pane_text(row, 0, 1, ROLE_TEXT, " ");
    for (int beat = 0; beat <= last; beat++)
        column = beat <= session->beat ? pane_text(row, 0, column, ROLE_KEY, "● ")
                                       : pane_text(row, 0, column, ROLE_FAINT, "○ ");
    return column;
}

void story_rule_draw(const LessonSession *session, Frame *frame, Pane row)
{
    const Guess *guess = session_guess(session);
    bool has_question = session->stage->question.ask;
    int end;
    if (has_question && guess->state != GUESS_OPEN && session->beat == beat_last(session))
        end = draw_verdict(session, row, guess);
    else if (has_question && guess->state != GUESS_SKIPPED)
        end = draw_guess(session, row, guess);
    else
        end = draw_beats(session, row);
    Pane rest = pane_part(row, 0, end + 1, row.width, 1);
    rest.width -= draw_knobs(session, frame, rest);
    title_draw_overflow(session, rest);
}
