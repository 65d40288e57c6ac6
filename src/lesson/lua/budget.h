/* What one call into a stranger's file may spend. Work is counted, so that a lesson which opens on
 * one computer opens on all. The clock catches what counting cannot see, such as comparing huge
 * strings. */
#pragma once

#include "base/common.h"

typedef struct Budget {
    int64_t work;   /* In Lua instructions. */
    double seconds; /* Of the processor's, up to the last look at its clock. */

    double last_look; /* On the processor's clock. */
    double next_look; /* On the wall clock. */
} Budget;

Budget budget_new(void);
/* Leaves a hundredth of a new budget: enough to see what kind of file this is. */
void budget_shrink(Budget *budget);
/* Cheap enough to ask between any two instructions. */
bool budget_is_spent(Budget *budget);
/* Counts the time since the last look at the clock. */
void budget_count_stretch(Budget *budget);
/* Forgets the time since the last look at the clock. */
void budget_excuse_stretch(Budget *budget);
