/* A prediction: what a step asks before it plays. */
#pragma once

#include "base/array.h"

typedef struct Question {
    const char *ask;             /* NULL where there is none. */
    ARRAY(const char *) choices; /* Empty where the answer is a number. */
    double answer;               /* The number, or the right choice's index. */
    double tolerance;            /* How far off a number may be, as a share of the answer. */
    const char *answer_text;     /* With its unit: "4 passes". */
} Question;

typedef enum { ANSWER_RIGHT, ANSWER_WRONG, ANSWER_UNREADABLE } Verdict;

/* Judges what the student typed: a number ("8x", "50 %", "2,5"), or a choice's number from 1. */
Verdict question_judge(const Question *question, const char *typed);
