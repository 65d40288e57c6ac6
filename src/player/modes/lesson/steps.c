/* A lesson's life, from the map to its finish. */
#include "player/modes/lesson/steps.h"

#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/editing.h"
#include "player/modes/lesson/knobs.h"
#include "player/modes/lesson/staging.h"

static void leave_step(LessonSession *session, ModeKind next)
{
    staging_drop(session);
    viewer_clear(&session->viewer);
    session->shell->mode = next;
    session->shell->panel = PANEL_NONE;
}

static void finish_opening(LessonSession *session, Stage *stage)
{
    staging_take(session, stage);
    session_note_progress(session, false);
    if (session->opens_at_end)
        beat_go_to(session, session_is_asking(session) ? 0 : beat_last(session));
}

/* Only the stage tells whether there is a challenge, and so perhaps an answer to stage as well. */
static void take_first_stage(LessonSession *session, Stage *stage)
{
    if (staging_take(session, stage) && session_challenge(session))
        editing_resume_challenge(session, finish_opening);
    else
        finish_opening(session, NULL);
}

void step_open(LessonSession *session, int step, StepEntrance entrance)
{
    leave_step(session, MODE_LESSON);
    editing_stop(session);
    session->step = CLAMP(step, 0, session->lesson->steps.count - 1);
    session->beat = session->hints_shown = 0;
    session->opens_at_end = entrance == AT_END;
    session->tour.met.count = session->tour.stops.count = 0;
    session->options = (StageOptions){0};
    session->knob = knob_after(session_step(session), NONE);
    staging_redo(session, session->options, take_first_stage);
}

void step_go_to(LessonSession *session, int step)
{
    if (step >= session->lesson->steps.count) {
        leave_step(session, MODE_FINISH);
        syllabus_load_bundled(session->syllabus);
        session_note_progress(session, true);
    } else if (step >= 0) {
        step_open(session, step, AT_BEGINNING);
    }
}

void lesson_close(LessonSession *session)
{
    if (!session->lesson)
        return;
    staging_drop(session);
    viewer_clear(&session->viewer);
    clear_error(session->shell);
    watch_clear(&session->watch);
    free_lesson_and_guesses(session->lesson, session->guesses);
    array_free(&session->tour.met);
    array_free(&session->tour.stops);
    free(session->name);
    free(session->copy);
    /* The viewer keeps the speed that the student likes. */
    *session = (LessonSession){
        .shell = session->shell, .syllabus = session->syllabus, .viewer = session->viewer};
}

bool lesson_open(LessonSession *session, const char *name, int step, Diagnostics *diagnostics)
{
    Lesson *lesson = lesson_load(name, session->shell->options.language, diagnostics);
    if (!lesson || !lesson_has_step(lesson, step, diagnostics)) {
        lesson_free(lesson);
        return false;
    }
    lesson_close(session);
    session_adopt_lesson(session, lesson);
    session->name = string_copy(name);
    step_open(session, step, AT_BEGINNING);
    return true;
}

/* Only a lesson that is opened by its path is watched for saves. */
void lesson_open_entry(LessonSession *session, const CourseEntry *entry)
{
    const Syllabus *syllabus = session->syllabus;
    Diagnostics diagnostics = {0};
    if (lesson_open(session, syllabus->is_own ? entry->path : entry->id,
                    syllabus_progress(syllabus, entry).step, &diagnostics))
        diagnostics_free(&diagnostics);
    else
        show_error(session->shell, &diagnostics);
}

void lesson_leave(LessonSession *session)
{
    Shell *shell = session->shell;
    Syllabus *syllabus = session->syllabus;
    syllabus_load_bundled(syllabus);
    int index = syllabus_find_lesson(syllabus, &session->lesson->outline);
    if (index == NONE) {
        notify(shell, "%s", tr(shell->phrases, "This lesson is in no course. Press q to quit."));
        return;
    }
    bool moves_on =
        shell->mode == MODE_FINISH && syllabus_next(syllabus, &session->lesson->outline);
    syllabus->cursor = index + moves_on;
    lesson_close(session);
    shell->mode = MODE_MAP;
}

static void list_steps(LessonSession *session)
{
    static const char *const kinds[] = {[STEP_SHOW] = NULL,
                                        [STEP_PREDICT] = PHRASE("predict"),
                                        [STEP_COMPARE] = PHRASE("race"),
                                        [STEP_CHALLENGE] = PHRASE("challenge")};
    Shell *shell = session->shell;
    const Lesson *lesson = session->lesson;
    const Progress *progress = shell->options.progress;
    overlay_open(&shell->overlay, OVERLAY_MENU, PHRASE("Jump to a step"));
    for (int i = 0; i < lesson->steps.count; i++) {
        const Step *step = &lesson->steps.items[i];
        const char *kind = kinds[step->kind];
        bool is_solved = progress && progress_is_solved(progress, lesson->outline.place, i);
        overlay_add_item(&shell->overlay,
                         (MenuItem){.label = step->title,
                                    .detail = kind ? tr(shell->phrases, kind) : NULL,
                                    .is_marked = is_solved,
                                    .action = {ACTION_GO_TO_STEP, i}});
    }
    shell->overlay.cursor = session->step;
}

bool steps_perform(LessonSession *session, Action action)
{
    switch (action.kind) {
    case ACTION_LEAVE: lesson_leave(session); return true;
    case ACTION_LIST_STEPS: list_steps(session); return true;
    case ACTION_GO_TO_STEP: step_go_to(session, (int)action.amount); return true;
    default: return false;
    }
}
