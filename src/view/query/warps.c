/* The trace lists issues in the order of time, so those near a cycle are found by binary search. */
#include "view/query/warps.h"

bool warp_is_resident(const WarpRecord *warp, Cycle cycle)
{
    return warp->start <= cycle && cycle <= warp->end;
}

/* A block keeps the places of all its warps, which are recorded side by side, until the last of
 * them ends. In that very cycle the next block may take them. */
static WarpList resident_warps(const Trace *trace, Cycle cycle)
{
    WarpList list = {0};
    const WarpRecord *warps = trace->warps.items;
    for (int first = 0, end = 0; first < trace->warps.count && warps[first].start <= cycle;
         first = end) {
        bool is_resident = false;
        for (; end < trace->warps.count && warps[end].block == warps[first].block &&
               warps[end].launch == warps[first].launch;
             end++)
            is_resident |= warps[end].end > cycle;
        for (int i = first; is_resident && i < end; i++)
            array_push(&list, i);
    }
    return list;
}

WarpList warps_on_show(const ViewContext *at)
{
    WarpList list = {0};
    /* A finished run rests on its last full SM, not on the one block that ended last. */
    if (at->is_over && at->record && at->scene->warp == NONE) {
        for (int i = MAXIMUM(0, at->trace->warps.count - most_resident_warps(at));
             i < at->trace->warps.count; i++)
            if (at->trace->warps.items[i].launch == at->record->launch)
                array_push(&list, i);
        return list;
    }
    if (at->scene->warp == NONE)
        list = resident_warps(at->trace, at->now);
    if (list.count || !at->record)
        return list;
    return resident_warps(at->trace,
                          MAXIMUM(at->record->start, MINIMUM(at->now, at->record->end - 1)));
}

/* Worked out from the launches, not counted in the trace, which may hold only a part of the run. */
int most_resident_warps(const ViewContext *at)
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

const Warp *live_warp(const ViewContext *at, int warp)
{
    const Gpu *gpu = system_gpu(at->system, at->trace->device);
    if (warp == NONE || !gpu)
        return NULL;
    const WarpRecord *record = &at->trace->warps.items[warp];
    return gpu_find_warp(gpu, record->launch, record->block, record->index);
}

int warp_issue_count(const Trace *trace, int warp, Cycle cycle)
{
    assert(warp >= 0 && warp < trace->warps.count);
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

const IssueRecord *latest_issue(const ViewContext *at, int warp)
{
    int issue = warp == NONE ? NONE : trace_issue_at(at->trace, warp, at->now);
    return issue == NONE ? NULL : &at->trace->issues.items[issue];
}

int issues_between(const Trace *trace, Cycle from, Cycle to)
{
    return to < from ? 0 : trace_issue_at(trace, NONE, to) - trace_issue_at(trace, NONE, from - 1);
}

/* A branch is work for the lanes that do not take it too. Any other instruction does nothing in a
 * lane whose guard is false. */
LaneMask working_lanes(const ViewContext *at, const IssueRecord *issue)
{
    Opcode op = instruction_at(at, issue->pc)->op;
    return op == OP_BRANCH || op == OP_RETURN ? issue->lanes : issue->executed;
}

LaneMask every_lane(const ViewContext *at)
{
    assert(at->spec->warp_size >= 1 && at->spec->warp_size <= MAX_LANES);
    return ~(LaneMask)0 >> (MAX_LANES - at->spec->warp_size);
}
