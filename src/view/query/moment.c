/* Looks up what a scene refers to. */
#include "view/query/moment.h"

bool warp_is_resident(const WarpRecord *warp, Cycle cycle)
{
    return warp->start <= cycle && cycle <= warp->end;
}

/* Between launches the picture rests on the warp that ended last, or awaits the first to come. */
int scene_warp(const Scene *scene)
{
    const Trace *trace = history_trace(scene->history);
    if (scene->warp >= 0 && scene->warp < trace->warps.count)
        return scene->warp;
    int ended = NONE;
    for (int i = 0; i < trace->warps.count; i++) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp_is_resident(warp, scene->cycle))
            return i;
        if (warp->start > scene->cycle)
            return ended == NONE || trace->warps.items[ended].end < scene->axis_start ? i : ended;
        if (ended == NONE || warp->end > trace->warps.items[ended].end)
            ended = i;
    }
    return ended;
}

Scene scene_at_start(const Scene *scene)
{
    Scene start = *scene;
    start.cycle = scene->axis_start;
    return start;
}

static const Run *followed_run(const Moment *at)
{
    const Run *found = NULL;
    array_each (activity, &at->outcome->activities) {
        if (!activity->run)
            continue;
        if (at->record && activity->run->launch.id == at->record->launch)
            return activity->run;
        if (!found || activity->start <= at->now)
            found = activity->run;
    }
    return found;
}

const Moment *moment_fill(Moment *at, const Scene *scene)
{
    at->scene = scene;
    at->phrases = scene->phrases;
    at->system = history_system(scene->history);
    at->machine = system_options(at->system)->machine;
    at->spec = &at->machine->gpu;
    at->program = system_options(at->system)->program;
    at->script = system_options(at->system)->script;
    at->trace = history_trace(scene->history);
    at->outcome = history_outcome(scene->history);
    at->now = scene->cycle;
    at->is_over = at->outcome->is_complete && at->now >= at->outcome->last_cycle;
    at->is_race = scene->label != NULL;
    at->warp = scene_warp(scene);
    at->record = at->warp == NONE ? NULL : &at->trace->warps.items[at->warp];
    at->lane = CLAMP(scene->lane, 0, at->spec->warp_size - 1);
    at->whole_run = followed_run(at);
    at->launch = at->whole_run ? &at->whole_run->launch : NULL;
    at->run = at->launch ? system_run(at->system, at->launch->id) : NULL;
    return at;
}

/* A block's warps are recorded side by side. */
WarpList warps_on_show(const Moment *at)
{
    WarpList list = {0};
    const WarpRecord *warps = at->trace->warps.items;
    if (at->is_over && at->record && at->scene->warp == NONE) {
        for (int i = MAXIMUM(0, at->trace->warps.count - most_resident_warps(at));
             i < at->trace->warps.count; i++)
            if (warps[i].launch == at->record->launch)
                array_push(&list, i);
        return list;
    }
    Cycle cycle = at->record ? CLAMP(at->now, at->record->start, at->record->end) : at->now;
    for (int first = 0, end = 0; first < at->trace->warps.count && warps[first].start <= cycle;
         first = end) {
        bool is_resident = false;
        for (; end < at->trace->warps.count && warps[end].block == warps[first].block &&
               warps[end].launch == warps[first].launch;
             end++)
            is_resident |= warps[end].end >= cycle;
        for (int i = first; is_resident && i < end; i++)
            array_push(&list, i);
    }
    return list;
}

int most_resident_warps(const Moment *at)
{
    int most = 1;
    array_each (activity, &at->outcome->activities)
        if (activity->run) {
            const Run *run = activity->run;
            uint64_t blocks = DIVIDE_UP(dim3_volume(run->launch.grid), (uint64_t)at->spec->sms);
            int warps = (int)MINIMUM(blocks, (uint64_t)run->occupancy.blocks_per_sm) *
                        run->occupancy.block_warps;
            most = MAXIMUM(most, warps);
        }
    return most;
}

const Warp *live_warp(const Moment *at, int warp)
{
    const Gpu *gpu = system_gpu(at->system, at->trace->device);
    if (warp == NONE || !gpu)
        return NULL;
    const WarpRecord *record = &at->trace->warps.items[warp];
    return gpu_find_warp(gpu, record->launch, record->block, record->index);
}

int warp_issue_count(const Trace *trace, int warp, Cycle cycle)
{
    const WarpRecord *record = &trace->warps.items[warp];
    int low = 0, high = record->issues.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (trace->issues.items[record->issues.items[middle]].cycle <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const IssueRecord *latest_issue(const Moment *at, int warp)
{
    int issue = warp == NONE ? NONE : trace_issue_at(at->trace, warp, at->now);
    return issue == NONE ? NULL : &at->trace->issues.items[issue];
}

int issues_between(const Trace *trace, Cycle from, Cycle to)
{
    return to < from ? 0 : trace_issue_at(trace, NONE, to) - trace_issue_at(trace, NONE, from - 1);
}

const Instruction *instruction_at(const Moment *at, int pc)
{
    return &at->program->code.items[pc];
}

int line_at(const Moment *at, int pc)
{
    return pc >= 0 && pc < at->program->code.count ? instruction_at(at, pc)->span.line : 0;
}

LaneMask working_lanes(const Moment *at, const IssueRecord *issue)
{
    Opcode op = instruction_at(at, issue->pc)->op;
    return op == OP_BRANCH || op == OP_RETURN ? issue->lanes : issue->executed;
}

LaneMask every_lane(const Moment *at)
{
    return ~(LaneMask)0 >> (MAX_LANES - at->spec->warp_size);
}

static Counters counters_since_zero(const Moment *at, const Run *run)
{
    const Preparation *preparation = at->scene->preparation;
    Counters counters = run ? run_counters(run, at->program) : (Counters){0};
    if (run && preparation && preparation->launch == run->launch.id)
        counters_subtract(&counters, &preparation->counters);
    return counters;
}

Counters counters_so_far(const Moment *at)
{
    return counters_since_zero(at, at->run);
}

Counters counters_at_end(const Moment *at)
{
    return counters_since_zero(at, at->whole_run);
}

Cycle launch_cycles(const Moment *at)
{
    if (!at->run || at->run->start > at->now)
        return 0;
    Cycle start = MAXIMUM(at->run->start, at->scene->preparation ? at->scene->axis_start : 0);
    return MAXIMUM(0, MINIMUM(at->now, at->run->end) - start);
}

Cycle elapsed_cycles(const Moment *at)
{
    return MAXIMUM(0, MINIMUM(at->now, at->outcome->last_cycle) - at->scene->axis_start);
}

Cycle axis_last(const Moment *at)
{
    return MAXIMUM(at->scene->axis_end, at->outcome->last_cycle);
}

bool has_faulted(const Moment *at)
{
    return at->is_over && at->outcome->fault.kind != FAULT_NONE;
}

double time_taken(const Moment *at)
{
    Cycle length = axis_last(at) - at->scene->axis_start;
    return (double)elapsed_cycles(at) / (double)MAXIMUM(1, length);
}

/* Work is the watched SM's instructions. Where the trace does not hold them all, it is time. */
double work_done(const Moment *at)
{
    Cycle first = at->scene->axis_start, last = at->outcome->last_cycle;
    if (at->is_over)
        return 1;
    int total = issues_between(at->trace, first, last);
    if (total == 0 || at->trace->from > first || at->trace->until <= last)
        return (double)elapsed_cycles(at) / (double)MAXIMUM(1, last - first);
    return MINIMUM(0.99, (double)issues_between(at->trace, first, at->now) / total);
}

bool is_between(Cycle cycle, Cycle from, Cycle to)
{
    return cycle >= from && cycle < to;
}

double moved_share(const Activity *activity, Cycle now)
{
    if (now >= activity->end || now <= activity->moving)
        return now >= activity->end;
    return (double)(now - activity->moving) / (double)(activity->end - activity->moving);
}

double gb_per_s(const Moment *at, double bytes, Cycle cycles)
{
    return cycles > 0 ? bytes / machine_microseconds(at->machine, cycles) / 1e3 : 0;
}

void offer_cycle(Cycle *next, Cycle cycle, Cycle candidate)
{
    if (candidate > cycle && candidate < *next)
        *next = candidate;
}

Cycle next_issue(const Scene *scene, Cycle cycle)
{
    const Trace *trace = history_trace(scene->history);
    int issue = trace_issue_at(trace, NONE, cycle) + 1;
    if (issue < trace->issues.count)
        return trace->issues.items[issue].cycle;
    bool goes_on =
        cycle < trace->until && trace->until < history_outcome(scene->history)->last_cycle;
    return goes_on ? trace->until : NEVER;
}

Cycle next_state_change(const Scene *scene, Cycle cycle)
{
    const Trace *trace = history_trace(scene->history);
    Cycle next = next_issue(scene, cycle);
    for (int i = 0; i < trace->warps.count && trace->warps.items[i].start < next; i++) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->end < cycle)
            continue;
        const StateRecord *state = trace_state_at(trace, i, cycle);
        int following = state ? (int)(state - warp->states.items) + 1 : 0;
        if (following < warp->states.count)
            offer_cycle(&next, cycle, warp->states.items[following].from);
    }
    return next;
}

/* Events that lie too close together to be told apart on an axis are taken in one step. */
Cycle next_timeline_step(const Scene *scene, Cycle cycle)
{
    enum { FINEST_STEPS = 150 };
    const Outcome *outcome = history_outcome(scene->history);
    Cycle length = MAXIMUM(scene->axis_end, outcome->last_cycle) - scene->axis_start, next = NEVER;
    Cycle after = cycle + (outcome->activities.count > FEW_ACTIVITIES ? length / FINEST_STEPS : 0);
    array_each (activity, &outcome->activities) {
        const Cycle events[] = {activity->called, activity->moving, activity->end,
                                activity->is_staged ? activity->staging_start : NEVER};
        for (int i = 0; i < COUNT_OF(events); i++)
            offer_cycle(&next, after, events[i]);
    }
    offer_cycle(&next, cycle, MINIMUM(outcome->last_cycle, cycle + length / TIMELINE_STEPS + 1));
    return next;
}
