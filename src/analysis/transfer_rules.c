/* Advice on the copies between host and GPU, judged over the whole run. */
#include "analysis/rules.h"

#include <math.h>

/* Some transfers, and the place of the longest. */
typedef struct {
    int count;
    double microseconds, longest;
    Span span;
} TransferSum;

static void add_transfer(TransferSum *sum, const Activity *activity, double microseconds)
{
    sum->count++;
    sum->microseconds += microseconds;
    if (microseconds > sum->longest) {
        sum->longest = microseconds;
        sum->span = activity->span;
    }
}

void advise_on_transfers(Profile *profile, double kernel_microseconds)
{
    enum { MANY_COPIES = 32, SMALL_COPY = 64 << 10, LARGE_COPY = 256 << 10 };
    TransferSum all = {0}, pageable = {0}, small = {0}, faults = {0};
    bool uses_streams = false;
    for (int i = 0; i < system_activity_count(profile->system); i++) {
        const Activity *activity = system_activity(profile->system, i);
        if (!activity_is_transfer(activity) || activity->direction == DIRECTION_ON_DEVICE)
            continue;
        double microseconds = activity_microseconds(profile, activity);
        /* Stream 0 is the default stream. */
        uses_streams |= activity->stream > 0;
        add_transfer(&all, activity, microseconds);
        if (activity->faults)
            add_transfer(&faults, activity, microseconds);
        else if (activity->bytes < SMALL_COPY)
            add_transfer(&small, activity, microseconds);
        else if (activity->is_staged && activity->bytes >= LARGE_COPY)
            add_transfer(&pageable, activity, microseconds);
    }
    Adviser adviser = {.profile = profile};
    advise(&adviser, pageable.microseconds / 2, pageable.span, "pcie",
           "Copies of pageable memory pass through a staging buffer first. Allocate the host's "
           "arrays with `cudaMallocHost`.");
    if (small.count >= MANY_COPIES)
        advise(&adviser, small.microseconds, small.span, "pcie",
               "%d small copies each pay the full cost of setting up. Gather them into a few "
               "large ones, or keep the data on the GPU.",
               small.count);
    advise(&adviser, faults.microseconds / 2, faults.span, "unified-memory",
           "Managed memory moves a few pages at a time, on page faults. Move it ahead of its use "
           "with `cudaMemPrefetchAsync`.");
    /* Streams can hide at most the shorter of the two behind the longer, and a copy must be long
     * enough to be worth cutting up. */
    double overlap = fmin(all.microseconds, kernel_microseconds);
    if (!uses_streams && !faults.count && all.longest > 100 &&
        overlap > 0.25 * (all.microseconds + kernel_microseconds))
        advise(&adviser, overlap / 2, all.span, "streams",
               "Copies and kernels take turns. Cut the work into parts on several streams, so "
               "that one part is copied while another is computed.");
}
