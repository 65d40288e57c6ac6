/* Adds up the activities. Within a phase, bytes are taken to move at a steady rate. */
#include "view/query/traffic.h"

#include "view/query/progress.h"

static double share_of(Cycle now, Cycle from, Cycle to)
{
    return now >= to ? 1 : now <= from ? 0 : (double)(now - from) / (double)(to - from);
}

/* What the CPU has copied. On the way to the GPU, it has a whole chunk ready when the link starts.
 */
static double copied_share(const ViewContext *at, const Activity *copy)
{
    Cycle now = at->revealed, start = copy->staging_start, end = copy->staging_end;
    double chunk = (double)at->machine->host.staging_bytes / (double)copy->bytes;
    if (chunk >= 1 || !is_between(copy->moving, start, end))
        return share_of(now, start, end);
    return chunk * share_of(now, start, copy->moving) +
           (1 - chunk) * share_of(now, copy->moving, end);
}

/* Pageable memory makes two hops. On the way to the GPU the CPU's comes first. */
static void add_bytes(const ViewContext *at, LinkLane *lane, const Activity *activity)
{
    Cycle now = at->revealed, end = payload_end(at->machine, activity);
    double bytes = (double)activity->bytes, crossed = share_of(now, activity->moving, end);
    double copied = activity->is_staged ? copied_share(at, activity) : crossed;
    lane->total += bytes;
    /* A result may not exist before its copy begins, and nobody knows which pages will fault. */
    if (now >= activity->start ||
        (activity->kind == ACTIVITY_COPY && activity->direction == DIRECTION_TO_DEVICE))
        lane->unsent += bytes * (1 - MAXIMUM(crossed, copied));
    lane->staged += bytes * (MAXIMUM(crossed, copied) - MINIMUM(crossed, copied));
    lane->arrived += bytes * MINIMUM(crossed, copied);
    /* That there is a detour may be what a prediction asks about. */
    lane->has_staging |= activity->is_staged && !at->scene->hide_outcome;
    lane->is_staging |=
        activity->is_staged && is_between(now, activity->staging_start, activity->staging_end);
    if (is_between(now, activity->moving, end)) {
        lane->load +=
            gb_per_s(at, bytes, end - activity->moving) / machine_pcie_gb_per_s(at->machine);
        lane->crossed = MAXIMUM(lane->crossed, crossed);
    }
}

static bool goes(const ViewContext *at, const Activity *activity, Direction direction)
{
    return (activity->kind == ACTIVITY_COPY || activity->kind == ACTIVITY_MIGRATION) &&
           activity->direction == direction && activity->end >= at->scene->axis.start;
}

static LinkLane lane_of(const ViewContext *at, Direction direction)
{
    LinkLane lane = {.direction = direction};
    /* Copies may overlap. `counted` is how far their time has been added up, so that none counts
     * twice. */
    Cycle cycles = 0, counted = at->scene->axis.start;
    array_each (activity, &at->outcome->activities) {
        if (!goes(at, activity, direction))
            continue;
        add_bytes(at, &lane, activity);
        if (activity->start > at->revealed)
            continue;
        /* A call that waits for its copy is timed as the host sees it, from the call to the
         * return. */
        bool blocks = activity->returned >= activity->moving;
        Cycle end =
            MINIMUM(at->now, blocks ? MAXIMUM(activity->end, activity->returned) : activity->end);
        cycles += MAXIMUM(0, end - MAXIMUM(counted, blocks ? activity->called : activity->start));
        counted = MAXIMUM(counted, end);
    }
    lane.gb_per_s = gb_per_s(at, lane.arrived, cycles);
    return lane;
}

static void note_phases(const ViewContext *at, LinkTraffic *traffic, const Activity *activity)
{
    PhaseSpans parts = phase_spans(at->machine, activity);
    for (const PhaseSpan *part = parts.items; part < parts.items + parts.count; part++) {
        if (!is_between(at->revealed, part->from, part->to) || part->phase == PHASE_PAYLOAD)
            continue;
        SideWork *work = phase_is_on_host(part->phase) ? &traffic->host : &traffic->gpu;
        if (part->phase == PHASE_MESSAGE) {
            traffic->message = part->from < activity->moving ? CROSSING_COMMAND : CROSSING_REPLY;
            traffic->message_share = share_of(at->revealed, part->from, part->to);
        } else if (!work->activity || part->phase < work->phase) {
            *work = (SideWork){.activity = activity, .phase = part->phase};
        }
    }
}

/* A small pageable copy travels inside its command, so `is_staged` does not tell the kind. Memory
 * that has been freed is of neither. */
static void note_memory(const ViewContext *at, LinkTraffic *traffic, const Activity *copy)
{
    const Allocation *allocation = memory_find(
        system_memory(at->system), copy->direction == DIRECTION_TO_HOST ? copy->to : copy->from);
    traffic->has_copies = true;
    traffic->has_pageable |= copy->is_staged || (allocation && allocation->kind == MEMORY_HOST);
    traffic->has_pinned |= allocation && allocation->kind == MEMORY_PINNED;
}

LinkTraffic traffic_of(const ViewContext *at)
{
    LinkTraffic traffic = {0};
    array_each (activity, &at->outcome->activities) {
        if (activity->device > 0)
            return (LinkTraffic){0};
        if (activity->kind == ACTIVITY_COPY &&
            (goes(at, activity, DIRECTION_TO_DEVICE) || goes(at, activity, DIRECTION_TO_HOST)))
            note_memory(at, &traffic, activity);
        if (!at->is_over && at->revealed >= MINIMUM(activity->called, activity->start) &&
            at->revealed < MAXIMUM(activity->end, activity->returned))
            note_phases(at, &traffic, activity);
    }
    for (Direction direction = DIRECTION_TO_DEVICE; direction <= DIRECTION_TO_HOST; direction++) {
        LinkLane lane = lane_of(at, direction);
        if (lane.total > 0)
            traffic.lanes[traffic.lane_count++] = lane;
    }
    return traffic;
}
