/* All that is remembered of a student's lessons, and its form as text: see docs/progress.md. */
#pragma once

#include "base/text.h"
#include "lesson/outline.h"

enum { LEDGER_VERSION = 2 };

typedef struct StepRecord {
    uint64_t key; /* Never changes, and is unique in its lesson. */
    int number;   /* From 0; NONE once the step has left the lesson, to which it may come back. */
    bool is_solved;
    const char *file; /* The student's copy of its code, in the work folder; or "". */
    StepClues clues;
} StepRecord;

typedef struct LessonRecord {
    uint64_t key;  /* Never changes, and is unique. */
    int64_t order; /* Higher for what was open later; 0 if it never was. */
    bool is_finished;
    bool is_displaced; /* Another lesson has been seen at its place. */
    int step;          /* Where to continue. */
    const char *place, *title;
    ARRAY(StepRecord) steps;
} LessonRecord;

/* A line of format 1. It names a lesson only by its id, so it waits until that lesson is opened. */
typedef struct OldRecord {
    uint32_t course; /* A hash of the folder; 0 for the bundled course and for lone lessons. */
    const char *name;
    int64_t order;
    bool is_finished, is_taken;
    int step;
    uint64_t solved; /* A bit for each step. */
} OldRecord;

/* A zeroed Ledger is empty; release its arena. */
typedef struct Ledger {
    Arena arena;
    ARRAY(LessonRecord *) lessons;
    ARRAY(OldRecord) old;
} Ledger;

typedef struct LedgerReading {
    long version; /* 0 if the text does not say. */
    bool is_damaged;
} LedgerReading;

/* Merges in every sound line of either format, unless the text is of a newer one. `course` is for
 * the lines of format 1. */
LedgerReading ledger_read(Ledger *ledger, const Text *text, uint32_t course);
void ledger_write(const Ledger *ledger, Text *out);
/* Of a line's fields, and of a course's folder. */
uint32_t ledger_checksum(const char *string);

/* The lesson that was last seen there, or NULL. */
LessonRecord *ledger_lesson_at(const Ledger *ledger, const char *place);
LessonRecord *ledger_add_lesson(Ledger *ledger, const Outline *outline) NEVER_NULL;
/* Valid until the next is added. */
StepRecord *ledger_add_step(Ledger *ledger, LessonRecord *lesson,
                            const StepClues *clues) NEVER_NULL;
/* NULL if the lesson has no such step. */
StepRecord *step_record_at(const LessonRecord *lesson, int number);
bool step_record_has_work(const StepRecord *step);
bool ledger_owns_file(const Ledger *ledger, const char *file);
int64_t ledger_last_order(const Ledger *ledger);
