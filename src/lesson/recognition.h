/* Finds what is remembered of a lesson, which may have been edited, renamed or moved since. */
#pragma once

#include "lesson/ledger.h"

/* The lesson's record, brought up to date; NULL if it has none. Other records at its place are
 * marked as displaced. */
LessonRecord *recognise_lesson(Ledger *ledger, const Outline *outline);
/* For a lesson that was not recognised. */
LessonRecord *add_lesson_record(Ledger *ledger, const Outline *outline) NEVER_NULL;
