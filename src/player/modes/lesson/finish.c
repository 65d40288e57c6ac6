/* The card lists the steps and the predictions, and says what comes next. */
#include "player/modes/lesson/finish.h"

#include "player/draw/header.h"
#include "player/draw/panels.h"
#include "player/draw/text_box.h"
#include "player/modes/lesson/steps.h"
#include "player/modes/lesson/work.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

enum {
    CARD_WIDTH = 64,
    CARD_ROWS = 7, /* Beside its steps: the box, the heading, the tally and the gaps. */
    NEXT_ROWS = 4, /* For the next lesson. */
};

static const CourseEntry *next_lesson(const LessonSession *session)
{
    return syllabus_next(session->syllabus, &session->lesson->outline);
}

static void draw_tally(const LessonSession *session, Pane card, int row)
{
    int right = 0, made = 0;
    for (int i = 0; i < session->lesson->steps.count; i++) {
        right += session->guesses[i].state == GUESS_RIGHT;
        made +=
            session->guesses[i].state == GUESS_RIGHT || session->guesses[i].state == GUESS_WRONG;
    }
    if (made > 0)
        pane_format(card, row, 0, ROLE_FAINT,
                    tr(session->shell->phrases, "Predictions right: %d of %d."), right, made);
}

static void draw_card(const LessonSession *session, Frame *frame, Pane pane)
{
    const Lesson *lesson = session->lesson;
    const CourseEntry *next = next_lesson(session);
    int steps = MINIMUM(lesson->steps.count, pane.height - CARD_ROWS - NEXT_ROWS);
    int height = steps + CARD_ROWS + (next ? NEXT_ROWS : 0);
    Pane box = pane_part(pane, (pane.height - height) / 2, (pane.width - CARD_WIDTH) / 2 - 4,
                         CARD_WIDTH + 8, height);
    pane_box(box, ROLE_GOOD);
    Pane card = pane_part(box, 2, 4, CARD_WIDTH, height - 3);
    pane_format(card, 0, 0, ROLE_GOOD | STYLE_BOLD,
                tr(session->shell->phrases, "✓ You have finished “%s”."), lesson->title);
    draw_tally(session, pane_part(card, 1, 2, CARD_WIDTH, 1), 0);
    for (int i = 0; i < steps; i++) {
        Pane row = pane_part(card, 3 + i, 0, CARD_WIDTH, 1);
        int state = session->guesses[i].state;
        pane_format(row, 0, 1, ROLE_FAINT, "%2d", i + 1);
        int end = pane_text(row, 0, 5, ROLE_TEXT, lesson->steps.items[i].title);
        if (state == GUESS_RIGHT || state == GUESS_WRONG)
            pane_text(row, 0, end + 1, state == GUESS_RIGHT ? ROLE_GOOD : ROLE_WARNING,
                      state == GUESS_RIGHT ? GLYPH_DONE : GLYPH_FAULT);
        add_button(frame, row, (Action){ACTION_GO_TO_STEP, i});
    }
    if (next) {
        Pane part = pane_part(card, steps + 4, 2, CARD_WIDTH, 3);
        pane_format(part, 0, 0, ROLE_KEY, tr(session->shell->phrases, "Next: %s"), next->title);
        pane_prose(pane_part(part, 1, 0, CARD_WIDTH, 2), ROLE_FAINT,
                   next->summary ? next->summary : "");
        add_button(frame, part, (Action){ACTION_ENTER, 1});
    }
}

static void draw(const void *state, Frame *frame, Pane body)
{
    const LessonSession *session = state;
    Pane header = take_top(&body, 1);
    pane_text(header, 0, 1, ROLE_TITLE, session->lesson->title);
    header_tint(session->shell, header);
    draw_card(session, frame, body);
    panel_draw_error(session->shell,
                     (PanelRoom){.area = body, .least_rows = text_box_height(frame, 0)}, false);
}

/* Space does not lead on, so that holding it down or one click too many stops here. */
static bool perform(void *state, Action action)
{
    LessonSession *session = state;
    const CourseEntry *next = next_lesson(session);
    if ((action.kind == ACTION_GO_ON || action.kind == ACTION_STEP) && action.amount < 0)
        step_open(session, session->step, AT_END);
    else if (action.kind == ACTION_ENTER && next)
        lesson_open_entry(session, next);
    else if (action.kind == ACTION_ENTER)
        lesson_leave(session);
    else if (action.kind == ACTION_GO_ON)
        notify(session->shell, "%s",
               tr(session->shell->phrases,
                  next ? PHRASE("That was the last step: enter opens the next lesson.")
                       : PHRASE("That was the last step: enter opens the course map.")));
    else
        return steps_perform(session, action);
    return true;
}

static void hint_finish(const void *state, KeyHints *hints)
{
    if (next_lesson(state))
        hint(hints, ACTION_ENTER, PHRASE("next lesson"));
    hint(hints, ACTION_LEAVE, PHRASE("course map"));
    hint(hints, ACTION_LIST_STEPS, PHRASE("steps"));
}

/* A save here reloads the lesson too, and goes back to its step. */
const ModeOps finish_mode = {
    .places = IN_LESSON,
    .perform = perform,
    .hint = hint_finish,
    .draw = draw,
    .tick = session_tick,
    .wait_ms = session_wait_ms,
    .catch_up = session_catch_up,
    .is_busy = session_is_busy,
    .describe_work = session_describe_work,
    .cancel = session_cancel,
};
