/* What one call into a stranger's file may spend. Work is counted, so that a lesson which opens on
 * one computer opens on all. The clock only catches what counting cannot see, such as comparing
 * huge strings: it is held against a call only while that does far too little work for its time. */
#pragma once

#include "base/common.h"

typedef struct Budget {
    int64_t work;    /* In Lua instructions. */
    int64_t allowed; /* Likewise, but done in C, where it has limits of its own. */

    double next_look;     /* On the wall clock, in seconds like the rest. */
    double stretch_start; /* On the processor's clock. */
    int64_t work_before;  /* Of both kinds, when this stretch began. */
    double slow, slowest; /* The stretches with too little work: all together, and the longest. */
} Budget;

Budget budget_new(void);
/* Leaves a hundredth of a new budget: enough to see what kind of file this is. */
void budget_shrink(Budget *budget);
/* Cheap enough to ask between any two instructions. */
bool budget_is_spent(Budget *budget);
/* Begins a new stretch, and forgets the time since the last. */
void budget_excuse_stretch(Budget *budget);

/* Ends a stretch of `seconds` on the processor; budget_is_spent() does so several times a second.
 */
void budget_judge_stretch(Budget *budget, double seconds);
