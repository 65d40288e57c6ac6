/* Copies that move at the same time share the links that they cross, and the host's memory.
 * Data is treated as a fluid: rates are steady between one copy's start or end and the next. */
#include "system/state.h"

#include <math.h>

typedef struct {
    int links[NODE_COUNT][NODE_COUNT]; /* Copies on each link, by direction. */
    int host_memory;                   /* Streams of reads or writes. */
} Load;

static bool is_flowing(const Operation *operation)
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

static double fair_rate(const Machine *machine, const Operation *operation, const Load *load)
{
    const Route *route = &operation->activity.route;
    double gb_per_s = INFINITY;
    for (int hop = 0; hop + 1 < route->count; hop++) {
        int copies = load->links[route->nodes[hop]][route->nodes[hop + 1]];
        gb_per_s = fmin(gb_per_s, route_hop_gb_per_s(machine, route, hop) / copies);
    }
    if (host_memory_passes(&operation->activity))
        gb_per_s = fmin(gb_per_s, machine->host.memory_gb_per_s / load->host_memory);
    return fmin(machine_bytes_per_cycle(machine, gb_per_s), operation->transfer.limit);
}

void links_share_out(System *system)
{
    State *state = system->state;
    Cycle now = this_cycle(system);
    Load load = {0};
    array_each (item, &state->front) {
        const Route *route = &(*item)->activity.route;
        if (!is_flowing(*item))
            continue;
        for (int hop = 0; hop + 1 < route->count; hop++)
            load.links[route->nodes[hop]][route->nodes[hop + 1]]++;
        load.host_memory += host_memory_passes(&(*item)->activity);
    }
    array_each (item, &state->front) {
        Operation *operation = *item;
        if (!is_flowing(operation))
            continue;
        double moved = operation->transfer.rate * (double)(now - state->links_shared_at);
        operation->transfer.left = fmax(0, operation->transfer.left - moved);
        operation->transfer.rate = fair_rate(system->machine, operation, &load);
        operation->due = now + (Cycle)ceil(operation->transfer.left / operation->transfer.rate);
    }
    state->links_shared_at = now;
}

/* A kernel reads pinned memory, or a peer's, across the link, in a packet for each cache line. */
static Cycle reach_across(Device *device, int node, int bytes, bool is_write, Cycle now)
{
    const Machine *machine = device->system->machine;
    int own = device->executor->device;
    Route route = machine_route(machine, is_write ? own : node, is_write ? node : own, true);
    const uint64_t many = 1 << 20;
    double full_packets = (double)many / (double)route_wire_bytes(machine, &route, many);
    double rate = machine_bytes_per_cycle(machine, route_gb_per_s(machine, &route)) / full_packets;
    double *until = &device->far_until[is_write];
    *until = fmax(*until, (double)now) +
             (double)route_wire_bytes(machine, &route, (uint64_t)bytes) / rate;
    return (Cycle)*until + (is_write ? 0 : machine_cycles(machine, machine->pcie.read_us));
}

static Cycle when_at_hand(void *context, Address address, int bytes, bool is_write, Cycle now)
{
    Device *device = context;
    System *system = device->system;
    int own = device->executor->device;
    if (address >= FIRST_MANAGED)
        return managed_touch(system, address, (uint64_t)bytes, own, now);
    const Allocation *allocation = memory_find(system->state->memory, address);
    bool is_far = allocation && (allocation->kind == MEMORY_PINNED ||
                                 (address >= FIRST_ALLOCATION && allocation->device != own));
    if (!is_far)
        return now;
    return reach_across(device, allocation_node(system, allocation), bytes, is_write, now);
}

void watch_far_memory(System *system)
{
    system->state->has_far_memory = true;
    for (int i = 0; i < system->machine->gpu_count; i++)
        gpu_set_pager(system->state->devices[i].gpu, when_at_hand, &system->state->devices[i]);
}
