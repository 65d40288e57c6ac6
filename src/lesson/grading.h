/* Marks one student's answer to a challenge. A Report holds no pointers, so that it can be filled
 * in by one process and read by another. */
#pragma once

#include "lesson/lesson.h"
#include "lesson/submission.h"

/* name, the word in reports */
#define GRADES(X)                                                          \
    X(UNMARKED, "unmarked") /* warpstep or the lesson failed */            \
    X(PASSED, "passed")                                                    \
    X(PARTIAL, "partial")                                                  \
    X(WRONG, "wrong")                                                      \
    X(UNSAFE, "unsafe") /* right this time, but with a race or the like */ \
    X(FAULT, "fault")                                                      \
    X(ENDLESS, "endless")                                                  \
    X(FLOODS, "too-much-output")                                           \
    X(NOT_COMPILED, "does-not-compile")                                    \
    X(UNREADABLE, "unreadable")

#define X(name, word) GRADE_##name,
typedef enum { GRADES(X) } Grade;
#undef X

enum { MAX_GOALS = 16, FEEDBACK_BYTES = 600 };

typedef struct Report {
    Grade grade;
    bool is_met[MAX_GOALS];
    char feedback[MAX_GOALS][FEEDBACK_BYTES];
    char lesson_error[FEEDBACK_BYTES]; /* For the instructor alone; mostly empty. */
    int lesson_line;
} Report;

typedef struct Assignment {
    Lesson *lesson;
    int step;
    Submissions submissions;
    ARRAY(int) seeds; /* A goal must be met with each. */
    Stage *solved;    /* By the lesson's own solution: it lists the goals and their points. */
} Assignment;

/* Fills in `solved`, and refuses a challenge whose own solution fails with these seeds. */
bool assignment_prepare(Assignment *assignment, Diagnostics *diagnostics);
void assignment_mark(const Assignment *assignment, const char *path, Report *report);

const char *grade_name(Grade grade);
/* Of `report`, or the most that can be earned if that is NULL. */
double assignment_points(const Assignment *assignment, const Report *report);
