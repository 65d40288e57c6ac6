/* What all parts of a lesson's modes ask of the session. */
#include "player/modes/lesson/session.h"

#include "lesson/lua/bundled.h"
#include "player/modes/sources.h"

const Step *session_step(const LessonSession *session)
{
    assert(session->step >= 0 && session->step < session->lesson->steps.count);
    return &session->lesson->steps.items[session->step];
}

Guess *session_guess(const LessonSession *session)
{
    return &session->guesses[session->step];
}

const Challenge *session_challenge(const LessonSession *session)
{
    const Stage *stage = session->stage;
    return stage && stage->challenge.goals.count > 0 ? &stage->challenge : NULL;
}

bool session_is_asking(const LessonSession *session)
{
    const Stage *stage = session->stage;
    return stage && stage->question.ask && session_guess(session)->state == GUESS_OPEN;
}

bool session_is_introductory(const LessonSession *session)
{
    return session->stage && session->stage->is_introductory && !session->viewer.show_instructions;
}

/* Looking at the solution solves nothing. */
void session_note_progress(LessonSession *session, bool is_finished)
{
    Progress *progress = session->shell->options.progress;
    const Challenge *challenge = session_challenge(session);
    ProgressNews news = {
        .step = session->step,
        .is_solved = challenge && challenge->is_solved && session->options.edited_code,
        .is_finished = is_finished,
    };
    if (progress)
        progress_note(progress, &session->lesson->outline, news);
}

/* A bundled lesson is not being written, and watching nothing lets the player sleep. */
void session_watch_files(LessonSession *session)
{
    if (name_is_path(session->name)) {
        watch_add(&session->watch, session->name);
        for (int i = 0; session->stage && i < session->stage->programs.count; i++)
            watch_program(&session->watch, session->stage->programs.items[i]);
    }
    if (session->copy)
        watch_add(&session->watch, session->copy);
}

void session_adopt_lesson(LessonSession *session, Lesson *lesson)
{
    assert(!session->stage);
    session->lesson = lesson;
    session->guesses = allocate(sizeof(Guess) * (size_t)lesson->steps.count);
}

void free_lesson_and_guesses(Lesson *lesson, Guess *guesses)
{
    for (int i = 0; i < lesson->steps.count; i++)
        text_free(&guesses[i].typed);
    free(guesses);
    lesson_free(lesson);
}
