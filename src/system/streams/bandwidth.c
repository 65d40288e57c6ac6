/* Copies that move at the same time share the links that they cross, and the host's memory.
 *
 * This is a fluid model: no packet is simulated, and rates are steady from one copy's start or end
 * to the next. Each link is divided equally among its copies (processor sharing), and a copy runs
 * at its smallest share. That is simpler than max-min fair sharing, which would pass on the part of
 * a share that a copy cannot use. */
#include "system/streams/bandwidth.h"

#include <math.h>

typedef struct {
    int links[NODE_COUNT][NODE_COUNT]; /* Copies on each link, by direction. */
    int host_memory;                   /* Streams of reads or writes. */
} LinkLoad;

static bool is_flowing(const StreamOperation *operation)
{
    return operation->kind == OPERATION_TRANSFER && operation->phase == PHASE_MOVING;
}

/* A copy between GPUs that stops in the host's memory is written there and read again. */
static int host_memory_passes(const Activity *copy)
{
    if (copy->direction == DIRECTION_PEER)
        return copy->is_through_host ? 2 : 0;
    return copy->direction != DIRECTION_ON_DEVICE;
}

static double bottleneck_rate(const Machine *machine, const StreamOperation *operation,
                              const LinkLoad *load)
{
    const Route *route = &operation->activity.route;
    double gb_per_s = INFINITY;
    for (int hop = 0; hop + 1 < route->count; hop++) {
        int copies = load->links[route->nodes[hop]][route->nodes[hop + 1]];
        assert(copies >= 1); /* This one is among them. */
        gb_per_s = fmin(gb_per_s, route_hop_gb_per_s(machine, route, hop) / copies);
    }
    if (host_memory_passes(&operation->activity))
        gb_per_s = fmin(gb_per_s, machine->host.memory_gb_per_s / load->host_memory);
    return fmin(machine_bytes_per_cycle(machine, gb_per_s), operation->transfer.limit);
}

void links_share_out(Streams *streams)
{
    Cycle now = this_cycle(streams->hardware);
    LinkLoad load = {0};
    array_each (item, &streams->front) {
        const Route *route = &(*item)->activity.route;
        if (!is_flowing(*item))
            continue;
        for (int hop = 0; hop + 1 < route->count; hop++)
            load.links[route->nodes[hop]][route->nodes[hop + 1]]++;
        load.host_memory += host_memory_passes(&(*item)->activity);
    }
    array_each (item, &streams->front) {
        StreamOperation *operation = *item;
        if (!is_flowing(operation))
            continue;
        /* Settle what moved at the old rate, before the rate changes. */
        double moved = operation->transfer.rate * (double)(now - streams->links_shared_at);
        operation->transfer.left = fmax(0, operation->transfer.left - moved);
        operation->transfer.rate = bottleneck_rate(streams->machine, operation, &load);
        operation->due = now + (Cycle)ceil(operation->transfer.left / operation->transfer.rate);
    }
    streams->links_shared_at = now;
}
