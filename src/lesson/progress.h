/* How far the student has come in each lesson, and which file holds each of their answers. */
#pragma once

#include "lesson/course.h"

typedef struct Progress Progress;

typedef struct LessonProgress {
    bool is_started, is_finished;
    int step;      /* Where to continue, from 0. */
    int solved;    /* How many of its challenges. */
    int64_t order; /* Higher for the lesson that was open later. */
} LessonProgress;

typedef struct ProgressNews {
    int step;
    bool is_solved;   /* That step's challenge. */
    bool is_finished; /* The lesson. */
} ProgressNews;

typedef enum {
    PROGRESS_IS_FINE,
    PROGRESS_WAS_SET_ASIDE,   /* It could not be read; the path is where it went. */
    PROGRESS_IS_NEWER,        /* So it is left alone; the path is the file. */
    PROGRESS_CANNOT_BE_SAVED, /* It is kept in memory, and tried again; the path is the folder. */
} ProgressProblemKind;

typedef struct ProgressProblem {
    ProgressProblemKind kind;
    const char *path;
} ProgressProblem;

/* Progress is kept under $XDG_STATE_HOME/warpstep, or ~/.local/state/warpstep. Nothing is read
 * until a course is met or something is noted. */
Progress *progress_open(const char *work_folder) NEVER_NULL;
void progress_free(Progress *progress);

/* Recognises the course's lessons, so that the questions below can be asked of them. */
void progress_meet(Progress *progress, const Course *course);
/* Recognises the lesson too. What is finished or solved stays so. */
void progress_note(Progress *progress, const Outline *outline, ProgressNews news);
/* The path of the student's copy of a step's code, which may not exist yet. The step keeps it from
 * then on if it exists, or if `will_write`. The caller frees it. */
char *progress_work_path(Progress *progress, const Outline *outline, int step,
                         bool will_write) NEVER_NULL;

/* `place` is an Outline's. */
LessonProgress progress_of(const Progress *progress, const char *place);
bool progress_is_solved(const Progress *progress, const char *place, int step);

/* What the student has not been told yet. Each problem comes once. */
ProgressProblem progress_take_problem(Progress *progress);
