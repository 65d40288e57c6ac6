/* Compares each stretch of processor time with the work that was counted in it. */
#include "lesson/budget.h"

#include <time.h>

/* Ten times what any bundled step needs, and about half a second's worth. */
enum { MAX_WORK = 100 * 1000 * 1000 };

/* Fifty times what a Lua instruction takes on a laptop, and more where checks slow it down. */
#if defined __SANITIZE_ADDRESS__ || !defined __OPTIMIZE__
#define SLOWEST_SECONDS_PER_WORK 1e-6
#else
#define SLOWEST_SECONDS_PER_WORK 2e-7
#endif
#define MAX_SLOW_SECONDS 2.5
#define STRETCH_SECONDS 0.1

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void budget_excuse_stretch(Budget *budget)
{
    budget->next_look = seconds_on(CLOCK_MONOTONIC) + STRETCH_SECONDS;
    budget->stretch_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

Budget budget_new(void)
{
    Budget budget = {0};
    budget_excuse_stretch(&budget);
    return budget;
}

void budget_shrink(Budget *budget)
{
    budget->work = budget->work_before = MAX_WORK - MAX_WORK / 100;
    budget->slow = MAX_SLOW_SECONDS - MAX_SLOW_SECONDS / 100;
}

void budget_judge_stretch(Budget *budget, double seconds)
{
    int64_t done = budget->work + budget->allowed - budget->work_before;
    budget->work_before += done;
    if (seconds > (double)done * SLOWEST_SECONDS_PER_WORK) {
        budget->slow += seconds;
        budget->slowest = MAXIMUM(budget->slowest, seconds);
    }
}

bool budget_is_spent(Budget *budget)
{
    /* Reading the wall clock needs no system call. */
    double now = seconds_on(CLOCK_MONOTONIC);
    if (now >= budget->next_look) {
        double used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        budget_judge_stretch(budget, used - budget->stretch_start);
        budget->stretch_start = used;
        budget->next_look = now + STRETCH_SECONDS;
    }
    /* One stretch is forgiven: a virtual machine may charge us for a time when it stood still. */
    return budget->work > MAX_WORK || budget->slow - budget->slowest > MAX_SLOW_SECONDS;
}
