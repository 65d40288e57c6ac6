/* How far the student has come in each lesson of one course. */
#pragma once

#include "base/common.h"

typedef struct Progress Progress;

typedef struct LessonProgress {
    bool is_started, is_finished;
    int step;        /* Where to continue, from 0. */
    uint64_t solved; /* A bit for each of the first 64 steps whose challenge has been solved. */
} LessonProgress;

/* Reads what was saved under $XDG_STATE_HOME/warpstep, or ~/.local/state/warpstep. `course` is
 * its folder, or NULL for the bundled one. Nothing is written until there is something to note. */
Progress *progress_open(const char *course) NEVER_NULL;
void progress_free(Progress *progress);

LessonProgress progress_of(const Progress *progress, const char *id);
/* The lesson that was open last, or NULL. */
const char *progress_latest(const Progress *progress);

/* What is finished or solved stays so. Returns false the first time that saving fails; from then on
 * progress is only kept in memory. */
bool progress_note(Progress *progress, const char *id, LessonProgress news);
/* For LessonProgress.solved. */
uint64_t progress_step_bit(int step);
const char *progress_folder(const Progress *progress) NEVER_NULL;
