/* Everything here counts from the run's zero, before which a lesson may have prepared its data. */
#include "view/query/progress.h"

#include "analysis/metrics.h"
#include "view/query/warps.h"

static Counters counters_since_zero(const ViewContext *at, const Run *run)
{
    const Preparation *preparation = at->scene->preparation;
    Counters counters = run ? run_counters(run, at->program) : (Counters){0};
    if (run && preparation && preparation->launch == run->launch.id)
        counters_subtract(&counters, &preparation->counters);
    return counters;
}

Counters counters_so_far(const ViewContext *at)
{
    return counters_since_zero(at, at->run);
}

Counters counters_at_end(const ViewContext *at)
{
    return counters_since_zero(at, at->whole_run);
}

double lane_use(const ViewContext *at, const Counters *counters)
{
    return share_of((double)(counters->lane_instructions - counters->predicated_off),
                    (double)counters->instructions * at->spec->warp_size);
}

Cycle launch_cycles(const ViewContext *at)
{
    if (!at->run || at->run->start > at->now)
        return 0;
    Cycle start = MAXIMUM(at->run->start, at->scene->preparation ? at->scene->axis.start : 0);
    return MAXIMUM(0, MINIMUM(at->now, at->run->end) - start);
}

/* Work is the watched SM's instructions. Where the trace does not hold them all, it is time. */
double work_done(const ViewContext *at)
{
    Cycle first = at->scene->axis.start, last = at->outcome->last_cycle;
    if (at->is_over)
        return 1;
    int total = issues_between(at->trace, first, last);
    if (total == 0 || at->trace->from > first || at->trace->until <= last)
        return (double)elapsed_cycles(at) / (double)MAXIMUM(1, last - first);
    /* The last instruction may issue long before its stores arrive, and 100% should mean over. */
    return MINIMUM(0.99, (double)issues_between(at->trace, first, at->now) / total);
}

Cycle axis_last(const ViewContext *at)
{
    return MAXIMUM(at->scene->axis.end, at->outcome->last_cycle);
}

double time_taken(const ViewContext *at)
{
    Cycle length = axis_last(at) - at->scene->axis.start;
    return (double)elapsed_cycles(at) / (double)MAXIMUM(1, length);
}

bool has_faulted(const ViewContext *at)
{
    return at->is_over && at->outcome->fault.kind != FAULT_NONE;
}

Cycle elapsed_cycles(const ViewContext *at)
{
    return MAXIMUM(0, MINIMUM(at->now, at->outcome->last_cycle) - at->scene->axis.start);
}

double moved_share(const Activity *activity, Cycle now)
{
    if (now >= activity->end || now <= activity->moving)
        return now >= activity->end;
    return (double)(now - activity->moving) / (double)(activity->end - activity->moving);
}

double gb_per_s(const ViewContext *at, double bytes, Cycle cycles)
{
    return cycles > 0 ? bytes / machine_microseconds(at->machine, cycles) / 1e3 : 0;
}
