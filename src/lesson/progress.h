/* How far the student has come in each lesson of one course. */
#pragma once

#include "base/common.h"

typedef struct Progress Progress;

typedef struct LessonProgress {
    bool is_started, is_finished;
    int step; /* Where to continue, from 0. */
} LessonProgress;

/* Reads what was saved under $XDG_STATE_HOME/warpstep, or ~/.local/state/warpstep. `course` is
 * its folder, or NULL for the bundled one. Nothing is written until there is something to note. */
Progress *progress_open(const char *course) NEVER_NULL;
void progress_free(Progress *progress);

LessonProgress progress_of(const Progress *progress, const char *id);
/* The lesson that was open last, or NULL. */
const char *progress_latest(const Progress *progress);

/* A lesson stays finished once it has been. Returns false the first time that saving fails; from
 * then on progress is only kept in memory. */
bool progress_note(Progress *progress, const char *id, int step, bool is_finished);
const char *progress_folder(const Progress *progress) NEVER_NULL;
