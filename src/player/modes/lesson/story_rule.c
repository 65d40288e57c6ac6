/* The guess, the beats and the knobs, in one row. */
#include "player/modes/lesson/story_rule.h"

#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/story_text.h"
#include "player/modes/lesson/title.h"

static int draw_knob_row(const LessonSession *session, Frame *frame, Pane row, int column,
                         bool in_full)
{
    for (int i = 0; i < session_step(session)->knobs.count; i++)
        column = story_draw_knob(session, frame, row, column, i, in_full) + 1;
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

static int draw_verdict(const LessonSession *session, Pane row)
{
    Text text = {0};
    Role role = story_write_verdict(session, &text);
    int end = pane_format(row, 0, 1, role | STYLE_FILLED | STYLE_BOLD, " %s ", text.bytes);
    text_free(&text);
    return end;
}

void story_rule_draw(const LessonSession *session, Frame *frame, Pane row)
{
    int end = 1;
    if (story_has_verdict(session))
        end = draw_verdict(session, row);
    else if (session->stage->question.ask && session_guess(session)->state != GUESS_SKIPPED)
        end = story_draw_guess(session, row, pane_text(row, 0, 1, ROLE_TEXT, " "));
    else if (beat_last(session) > 0 && !session->shell->options.presenting)
        end = story_draw_beats(session, row, 1);
    Pane rest = pane_part(row, 0, end + 1, row.width, 1);
    rest.width -= draw_knobs(session, frame, rest);
    title_draw_overflow(session, rest);
}
