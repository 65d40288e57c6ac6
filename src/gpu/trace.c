/* Looking things up in a trace. timing/recorder.c writes it. */
#include "gpu/trace.h"

void trace_free(Trace *trace)
{
    array_each (warp, &trace->warps) {
        array_free(&warp->states);
        array_free(&warp->issues);
    }
    array_free(&trace->blocks);
    array_free(&trace->warps);
    array_free(&trace->issues);
    array_free(&trace->accesses);
    array_free(&trace->lanes);
    array_free(&trace->sectors);
    array_free(&trace->overwritten);
    array_free(&trace->slot_warps);
    trace->has_begun = false;
    trace->bytes = 0;
}

const StateRecord *trace_state_at(const Trace *trace, int warp, Cycle cycle)
{
    const WarpRecord *record = &trace->warps.items[warp];
    int low = 0, high = record->states.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (record->states.items[middle].from <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &record->states.items[low - 1] : NULL;
}

static int nth_issue(const Trace *trace, int warp, int position)
{
    return warp == NONE ? position : trace->warps.items[warp].issues.items[position];
}

int trace_issue_at(const Trace *trace, int warp, Cycle cycle)
{
    int low = 0, high = warp == NONE ? trace->issues.count : trace->warps.items[warp].issues.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (trace->issues.items[nth_issue(trace, warp, middle)].cycle <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? nth_issue(trace, warp, low - 1) : NONE;
}
