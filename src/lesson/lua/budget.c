/* Adds up the processor's time in stretches, so that some of them can be left out. */
#include "lesson/lua/budget.h"

#include "platform/clock.h"

#include <sys/resource.h>

/* Ten times what any bundled step needs, and about half a second's worth. */
enum { MAX_WORK = 100 * 1000 * 1000 };

/* Likewise ten times, and more where checks slow everything down. */
#if defined HAS_ADDRESS_SANITIZER || !defined __OPTIMIZE__
#define MAX_SECONDS 40.0
#else
#define MAX_SECONDS 4.0
#endif
#define STRETCH_SECONDS 0.05

/* Without the kernel's time: that a crowded computer is slow to find memory is not the file's
 * fault. */
static double processor_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6;
}

void budget_excuse_stretch(Budget *budget)
{
    budget->next_look = wall_seconds() + STRETCH_SECONDS;
    budget->last_look = processor_seconds();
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

bool budget_is_spent(Budget *budget)
{
    if (wall_seconds() >= budget->next_look) {
        double began = budget->last_look;
        budget_excuse_stretch(budget);
        budget->seconds += budget->last_look - began;
    }
    return budget->work > MAX_WORK || budget->seconds > MAX_SECONDS;
}
