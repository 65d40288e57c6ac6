/* The pieces that the box and the column both arrange. */
#include "player/modes/lesson/story_text.h"

#include "player/modes/lesson/beats.h"
#include "player/viewer/comparison.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

const char *story_text_of_beat(const Stage *stage, int beat)
{
    assert(beat >= 1);
    return beat > stage->pauses.count ? stage->after : stage->pauses.items[beat - 1].text;
}

void story_write_headline(const LessonSession *session, Text *digits)
{
    const Question *question = &session->stage->question;
    if (question->ask && question->choices.count == 0 && question->answer_text) {
        const char *answer = question->answer_text;
        size_t length = strspn(answer, "0123456789.,%");
        length += string_starts_with(answer + length, "×") ? strlen("×") : 0;
        text_append_bytes(digits, answer, length);
    } else if (session->viewer.timeline.track_count > 1) {
        comparison_format_speed_up(&session->viewer, digits);
    }
}

bool story_has_verdict(const LessonSession *session)
{
    return session->stage->question.ask && session_guess(session)->state != GUESS_OPEN &&
           session->beat == beat_last(session);
}

Role story_write_verdict(const LessonSession *session, Text *out)
{
    const Phrases *phrases = session->shell->phrases;
    const Question *question = &session->stage->question;
    const Guess *guess = session_guess(session);
    const char *answer = question->answer_text ? question->answer_text : "";
    if (guess->state == GUESS_RIGHT)
        text_format(out, tr(phrases, "✓ Right: %s"), answer);
    else if (guess->state == GUESS_WRONG && question->choices.count == 0)
        text_format(out, tr(phrases, "✗ You said %s. The answer: %s"), text_string(&guess->typed),
                    answer);
    else if (guess->state == GUESS_WRONG)
        text_format(out, tr(phrases, "✗ Not quite. The answer: %s"), answer);
    else
        text_format(out, tr(phrases, "The answer: %s"), answer);
    return guess->state == GUESS_RIGHT   ? ROLE_GOOD
           : guess->state == GUESS_WRONG ? ROLE_WARNING
                                         : ROLE_FIGURE;
}

/* From 0; not a valid index if none is chosen. */
static long chosen_index(const LessonSession *session)
{
    return strtol(text_string(&session_guess(session)->typed), NULL, 10) - 1;
}

const char *story_guess_text(const LessonSession *session)
{
    const Question *question = &session->stage->question;
    long chosen = chosen_index(session);
    return chosen >= 0 && chosen < question->choices.count
               ? question->choices.items[chosen]
               : text_string(&session_guess(session)->typed);
}

int story_draw_guess(const LessonSession *session, Pane row, int column)
{
    const Phrases *phrases = session->shell->phrases;
    const Guess *guess = session_guess(session);
    bool is_open = guess->state == GUESS_OPEN, has_choices = session->stage->question.choices.count;
    if (is_open && (has_choices || session->shell->options.presenting) && !guess->typed.length)
        return pane_format(row, 0, column, ROLE_SELECTION, "%s ",
                           tr(phrases, "What do you expect?"));
    column = pane_format(row, 0, column, ROLE_SELECTION, "%s ", tr(phrases, "Your guess:"));
    column = pane_text(row, 0, column, ROLE_STRONG, story_guess_text(session));
    if (is_open && !has_choices) /* The cursor. */
        column = pane_text(row, 0, column, ROLE_SELECTION | STYLE_FILLED, " ");
    return pane_text(row, 0, column, ROLE_TEXT, " ");
}

int story_draw_knob(const LessonSession *session, Frame *frame, Pane row, int column, int index,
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

int story_draw_beats(const LessonSession *session, Pane row, int column)
{
    column = pane_text(row, 0, column, ROLE_TEXT, " ");
    for (int beat = 0; beat <= beat_last(session); beat++)
        column = beat <= session->beat ? pane_text(row, 0, column, ROLE_KEY, "● ")
                                       : pane_text(row, 0, column, ROLE_FAINT, "○ ");
    return column;
}

int story_draw_choice(const LessonSession *session, Frame *frame, Pane pane, int index)
{
    bool is_chosen = index == chosen_index(session);
    bool is_out = !is_chosen && session_guess(session)->state != GUESS_OPEN;
    Style badge = is_chosen ? ROLE_SELECTION | STYLE_FILLED
                  : is_out  ? ROLE_FAINT
                            : ROLE_KEY | STYLE_FILLED;
    pane_text(pane, 0, 0, ROLE_SELECTION, is_chosen ? GLYPH_POINTER : " ");
    pane_format(pane, 0, 1, badge, " %d ", index + 1);
    int rows = pane_prose(pane_part(pane, 0, CHOICE_INDENT, pane.width, pane.height),
                          is_chosen ? ROLE_SELECTION
                          : is_out  ? ROLE_FAINT
                                    : ROLE_TEXT,
                          session->stage->question.choices.items[index]);
    add_button(frame, pane_part(pane, 0, 0, pane.width, rows), (Action){ACTION_CHOOSE, index});
    return rows;
}
