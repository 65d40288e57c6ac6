/* A lesson session: the lesson that is open, and how far the student has come in its open step.
 * Two modes share it, one for the steps and one for the card at the end. */
#pragma once

#include "lesson/lesson.h"
#include "platform/watch.h"
#include "player/modes/syllabus.h"
#include "player/viewer/viewer.h"

typedef struct LessonSession LessonSession;

typedef struct Guess {
    enum { GUESS_OPEN, GUESS_SKIPPED, GUESS_RIGHT, GUESS_WRONG } state;
    Text typed; /* A number, or a choice's number from 1. */
} Guess;

/* What is left of an action once its staging is over: a continuation. It takes over the stage,
 * which is NULL after an error, and it may stage again. */
typedef void StagingSequel(LessonSession *session, Stage *stage);

/* The staging that is under way, or whose sequel is running. */
typedef struct PendingStage {
    StageJob *job; /* NULL once it is over. */
    Lesson *lesson;
    int step;
    StageOptions options;
    Diagnostics diagnostics;
    StagingSequel *sequel;
    int slices; /* Done so far. */
} PendingStage;

/* A setting that the tour of the knobs has led to. */
typedef struct TourStop {
    uint64_t setting; /* Its hash. */
    int first_beat;
    StageOptions before;
    int met_before;
} TourStop;

/* See tour.h. */
typedef struct KnobTour {
    ARRAY(uint64_t) met; /* The hashes of the settings and the wordings that it has been through. */
    ARRAY(TourStop) stops;
} KnobTour;

struct LessonSession {
    Shell *shell;
    Syllabus *syllabus;
    Viewer viewer;
    Watch watch;
    PendingStage pending;

    Lesson *lesson; /* NULL while none is open. */
    char *name;     /* As it was opened. */
    Guess *guesses; /* For each step. */

    /* Of the open step. */
    int step, beat, knob, hints_shown;
    bool opens_at_end; /* It was reached by going back. */
    KnobTour tour;
    StageOptions options;
    Stage *stage; /* NULL if the step has an error. */
    char *copy;   /* The path of the student's copy of the code, while that is in use. */
    /* An unsolved challenge opens at this time, and shows its code before all else for as long as
     * it stands there. Else NEVER. */
    Cycle briefing;
};

const Step *session_step(const LessonSession *session);
Guess *session_guess(const LessonSession *session);
/* NULL in any other kind of step. */
const Challenge *session_challenge(const LessonSession *session);
/* While a question is open the clock stands still, and keys go to the answer. */
bool session_is_asking(const LessonSession *session);
/* Whether the screen keeps to a beginner's words: until the student asks for the instructions. */
bool session_is_introductory(const LessonSession *session);

void session_note_progress(LessonSession *session, bool is_finished);
/* Adds the files whose saving calls for a reload. */
void session_watch_files(LessonSession *session);
/* Takes over a lesson, with no guess made yet; and frees one with its guesses. */
void session_adopt_lesson(LessonSession *session, Lesson *lesson);
void free_lesson_and_guesses(Lesson *lesson, Guess *guesses);
