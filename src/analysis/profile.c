/* Gathers a run's launches. Those that repeat one another, as in a loop, become one entry, so that
 * a thousand iterations make one row of the report. */
#include "analysis/profile.h"

#include <math.h>

/* Launches whose times differ by less than this share are taken to do the same work. */
#define SAME_TIME 0.1

bool activity_is_measured(const Activity *activity)
{
    return activity->kind == ACTIVITY_LAUNCH && activity->run && activity->end != NEVER &&
           activity->run->end != NEVER;
}

bool activity_is_transfer(const Activity *activity)
{
    return (activity->kind == ACTIVITY_COPY || activity->kind == ACTIVITY_MIGRATION) &&
           activity->end != NEVER;
}

double activity_microseconds(const Profile *profile, const Activity *activity)
{
    return machine_microseconds(profile->machine, activity->end - activity->start);
}

static Counters all_counters(const Profile *profile, const Run *run)
{
    Counters counters = run_counters(run, profile->program);
    counters_scale(&counters, sampling_factor(run));
    return counters;
}

LaunchProfile measure_launch(const Profile *profile, const Activity *activity)
{
    assert(activity_is_measured(activity));
    const Run *run = activity->run;
    double microseconds = machine_microseconds(profile->machine, activity->end - activity->moving);
    return (LaunchProfile){
        .number = run->launch.id + 1,
        .activity = activity,
        .run = run,
        .counters = all_counters(profile, run),
        .microseconds = microseconds,
        .repeats = 1,
        .total_microseconds = microseconds,
    };
}

/* Equal traffic is asked for too: a kernel whose stride changes from turn to turn is worth a row
 * for each. */
static bool repeats(const LaunchProfile *first, const LaunchProfile *later)
{
    const Launch *a = &first->run->launch, *b = &later->run->launch;
    return a->kernel == b->kernel && a->span.line == b->span.line &&
           a->span.source == b->span.source && !memcmp(&a->grid, &b->grid, sizeof a->grid) &&
           !memcmp(&a->block, &b->block, sizeof a->block) &&
           global_sectors(&first->counters) == global_sectors(&later->counters) &&
           shared_wavefronts(&first->counters) == shared_wavefronts(&later->counters) &&
           fabs(later->microseconds - first->microseconds) <= SAME_TIME * first->microseconds;
}

static void add_launch(Profile *profile, LaunchProfile launch)
{
    /* A loop's earlier turns lie close by; looking further would take quadratic time. */
    enum { FURTHEST_REPEAT = 64 };
    int count = profile->launches.count;
    for (int i = count - 1; i >= MAXIMUM(count - FURTHEST_REPEAT, 0); i--) {
        LaunchProfile *first = &profile->launches.items[i];
        if (repeats(first, &launch)) {
            first->repeats++;
            first->total_microseconds += launch.microseconds;
            return;
        }
    }
    arena_push(&profile->arena, &profile->launches, launch);
}

void profile_measure(Profile *profile, const System *system)
{
    const SystemOptions *options = system_options(system);
    *profile = (Profile){
        .system = system,
        .machine = options->machine,
        .spec = &options->machine->gpu,
        .program = options->program,
    };
    for (int i = 0; i < system_activity_count(system); i++)
        if (activity_is_measured(system_activity(system, i)))
            add_launch(profile, measure_launch(profile, system_activity(system, i)));
}

LineCosts measure_lines(const Profile *profile, const Run *run)
{
    return line_costs(run, profile->program, sampling_factor(run));
}
