/* Hands a lesson what format 1 kept for it: its old records, and its files LESSON-STEP.cu. */
#pragma once

#include "lesson/ledger.h"

/* `record` is the lesson's, or NULL if it has none yet. The result is that, or a new one if there
 * was something to hand over. `course_folder` is the course that it was reached by, or NULL. */
LessonRecord *migrate_lesson(Ledger *ledger, LessonRecord *record, const Outline *outline,
                             const char *course_folder, const char *work_folder);
