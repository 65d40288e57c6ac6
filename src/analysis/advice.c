/* Runs every rule on every launch, and keeps the few pieces of advice that promise the most. */
#include "analysis/advice.h"

#include "analysis/rules.h"

enum { MAX_ADVICE = 5 };

/* Less than this share of all launches' time is not worth a student's effort. */
#define LEAST_GAIN_OF_RUN 0.01

static void advise_on_launch(Profile *profile, const LaunchProfile *launch)
{
    Adviser adviser = {
        .profile = profile,
        .launch = launch,
        .all = &launch->counters,
        .lines = measure_lines(profile, launch->run),
        .operations = operation_costs(launch->run, profile->program, sampling_factor(launch->run)),
    };
    if (adviser.lines.count) {
        advise_on_memory(&adviser);
        advise_on_warps(&adviser);
    }
    array_free(&adviser.lines);
    array_free(&adviser.operations);
}

static int compare_advice(const void *first, const void *second)
{
    const Advice *a = first, *b = second;
    if (a->gain_microseconds == b->gain_microseconds)
        return a->span.line - b->span.line;
    return a->gain_microseconds < b->gain_microseconds ? 1 : -1;
}

void profile_advise(Profile *profile)
{
    double kernels = 0;
    array_each (launch, &profile->launches) {
        advise_on_launch(profile, launch);
        kernels += launch->total_microseconds;
    }
    advise_on_transfers(profile, kernels);
    /* qsort() may not be given a null pointer, even for no items. */
    if (profile->advice.count)
        qsort(profile->advice.items, (size_t)profile->advice.count, sizeof(Advice), compare_advice);
    int count = 0;
    while (count < MINIMUM(profile->advice.count, MAX_ADVICE) &&
           profile->advice.items[count].gain_microseconds >= LEAST_GAIN_OF_RUN * kernels)
        count++;
    profile->advice.count = count;
}
