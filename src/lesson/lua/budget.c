/* Adds up the processor's time in stretches, so that some of them can be left out. */
#include "lesson/lua/budget.h"

#include "platform/clock.h"

/* Ten times what any bundled step needs, and about half a second's worth. */
enum { MAX_WORK = 100 * 1000 * 1000 };

/* Likewise ten times, and more where checks slow everything down. */
#if defined HAS_ADDRESS_SANITIZER || !defined __OPTIMIZE__
#define MAX_SECONDS 40.0
#else
#define MAX_SECONDS 4.0
#endif
/* Reading the processor's clock is a system call, so it is done only this often. */
#define STRETCH_SECONDS 0.05

void budget_excuse_stretch(Budget *budget)
{
    budget->next_look = wall_seconds() + STRETCH_SECONDS;
    budget->last_look = cpu_seconds();
}

Budget budget_new(void)
{
    Budget budget = {0};
    budget_excuse_stretch(&budget);
    return budget;
}

void budget_shrink(Budget *budget)
{
    budget->work = MAX_WORK - MAX_WORK / 100;
    budget->seconds = MAX_SECONDS - MAX_SECONDS / 100;
}

void budget_count_stretch(Budget *budget)
{
    double began = budget->last_look;
    budget_excuse_stretch(budget);
    budget->seconds += budget->last_look - began;
}

bool budget_is_spent(Budget *budget)
{
    if (wall_seconds() >= budget->next_look)
        budget_count_stretch(budget);
    return budget->work > MAX_WORK || budget->seconds > MAX_SECONDS;
}
