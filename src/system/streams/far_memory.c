/* Zero-copy access: a kernel's load or store that has to cross a link, or wait for a page. The
 * timed GPU asks its pager when the bytes are at hand, and these are the answers. */
#include "system/streams/far_memory.h"

#include "system/streams/managed.h"

#include <math.h>

/* A kernel reads pinned memory, or a peer's, across the link, in a packet for each cache line. */
static Cycle reach_across(DeviceQueues *device, int node, int bytes, bool is_write, Cycle now)
{
    const Machine *machine = device->streams->machine;
    int own = device->default_stream.device;
    Route route = machine_route(machine, is_write ? own : node, is_write ? node : own, true);
    /* A route's rate is that of data in full packets. Small packets have more header for their
     * data, so go back to the rate of bytes on the wire. */
    const uint64_t many = 1 << 20;
    double full_packets = (double)many / (double)route_wire_bytes(machine, &route, many);
    double rate = machine_bytes_per_cycle(machine, route_gb_per_s(machine, &route)) / full_packets;
    double *until = &device->far_until[is_write];
    *until = fmax(*until, (double)now) +
             (double)route_wire_bytes(machine, &route, (uint64_t)bytes) / rate;
    /* A write is posted: nothing waits for an answer. */
    return (Cycle)*until + (is_write ? 0 : machine_cycles(machine, machine->pcie.read_us));
}

/* The first cycle at which the GPU has the bytes that it asks for at `now`. */
static Cycle when_at_hand(void *context, Address address, int bytes, bool is_write, Cycle now)
{
    DeviceQueues *device = context;
    Streams *streams = device->streams;
    int own = device->default_stream.device;
    if (address >= FIRST_MANAGED)
        return managed_touch(streams, address, (uint64_t)bytes, own, now);
    const Allocation *allocation = memory_find(streams->hardware->memory, address);
    bool is_far = allocation && (allocation->kind == MEMORY_PINNED ||
                                 (address >= FIRST_ALLOCATION && allocation->device != own));
    if (!is_far)
        return now;
    return reach_across(device, allocation_node(streams, allocation), bytes, is_write, now);
}

void watch_far_memory(Streams *streams)
{
    streams->has_far_memory = true;
    for (int i = 0; i < streams->machine->gpu_count; i++)
        gpu_set_pager(streams->hardware->devices[i].gpu, when_at_hand, &streams->devices[i]);
}

void peer_allow(Streams *streams, int peer, bool is_allowed)
{
    Hardware *hardware = streams->hardware;
    DeviceQueues *device = &streams->devices[hardware->host.current_device];
    assert(peer >= 0 && peer < streams->machine->gpu_count);
    device->peers = (device->peers & ~(1U << peer)) | (unsigned)is_allowed << peer;
    memory_allow_peer(hardware->memory, hardware->host.current_device, peer, is_allowed);
    watch_far_memory(streams);
}
