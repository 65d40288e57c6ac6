/* Copies and fills. One takes a copy engine, is set up, flows over its route (see bandwidth.c), and
 * changes memory at its end: a program that does not wait for it reads the old bytes.
 *
 * A copy engine can only reach pinned memory, so the CPU passes pageable memory through a pinned
 * buffer. It works on one chunk while the engine moves another, and the slower sets the pace. */
#include "system/streams/transfer.h"

#include "system/streams/bandwidth.h"
#include "system/streams/far_memory.h"
#include "system/streams/managed.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"
#include "system/streams/races.h"
#include "system/streams/schedule.h"

#include <math.h>

CopyShape shape_of_row(Address to, Address from, uint64_t bytes)
{
    return (CopyShape){.to = {.address = to, .pitch = bytes},
                       .from = {.address = from, .pitch = bytes},
                       .width = bytes,
                       .height = 1,
                       .depth = 1};
}

static uint64_t shape_bytes(const CopyShape *shape)
{
    return shape->width * shape->height * shape->depth;
}

/* A range that was freed while its copy was queued is left alone. */
static void move_rows(Streams *streams, int device, const CopyShape *shape, uint8_t fill_value)
{
    Hardware *hardware = streams->hardware;
    Memory *memory = hardware->memory;
    for (uint64_t z = 0; z < shape->depth; z++) {
        for (uint64_t y = 0; y < shape->height; y++) {
            Address to = row_address(&shape->to, y, z);
            if (shape->from.address)
                memory_copy(memory, device, to, row_address(&shape->from, y, z), shape->width);
            else
                memory_fill(memory, device, to, fill_value, shape->width);
        }
    }
    hardware_check_memory(hardware, hardware->host.call_span);
    hardware->work.bytes_moved += (int64_t)shape_bytes(shape);
}

static StreamOperation *transfer_add(Streams *streams, Stream *stream, const CopyShape *shape,
                                     bool is_local)
{
    const HostSpec *host = &streams->machine->host;
    /* Within a device, the driver does the work with a kernel of its own. */
    StreamOperation *operation = operation_add(streams, stream, OPERATION_TRANSFER,
                                               is_local ? host->launch_us : host->copy_us);
    operation_show(streams, operation, shape->from.address ? ACTIVITY_COPY : ACTIVITY_FILL);
    operation->transfer.shape = *shape;
    operation->transfer.symbol_device = streams->hardware->host.current_device;
    Activity *activity = &operation->activity;
    activity->to = shape->to.address;
    activity->from = shape->from.address;
    activity->bytes = activity->wire_bytes = shape_bytes(shape);
    activity->direction = DIRECTION_ON_DEVICE;
    operation->engine = &streams->devices[stream->device].memory_engine;
    return operation;
}

static void choose_route(Streams *streams, StreamOperation *operation, int from, int to)
{
    const Machine *machine = streams->machine;
    DeviceQueues *devices = streams->devices;
    assert(from != to);
    Activity *copy = &operation->activity;
    enum { ENGINE_UP, ENGINE_DOWN, ENGINE_PEER };
    int engine = ENGINE_UP;
    if (from == NODE_HOST) {
        copy->direction = DIRECTION_TO_DEVICE;
    } else if (to == NODE_HOST) {
        copy->direction = DIRECTION_TO_HOST;
        engine = ENGINE_DOWN;
    } else {
        copy->direction = DIRECTION_PEER;
        copy->is_through_host =
            !can_reach_peer(streams, from, to) && !can_reach_peer(streams, to, from);
        copy->peer = to;
        engine = copy->is_through_host ? ENGINE_DOWN : ENGINE_PEER;
    }
    copy->device = from == NODE_HOST ? to : from;
    copy->route = machine_route(machine, from, to, !copy->is_through_host);
    copy->wire_bytes = route_wire_bytes(machine, &copy->route, copy->bytes);
    operation->engine =
        &devices[copy->device].engines[MINIMUM(engine, machine->pcie.copy_engines - 1)];
}

/* A copy between two GPUs in a default stream comes after all earlier work of both, and before
 * their later work (CUDA C++ Programming Guide, "Peer-to-Peer Memory Copy"). */
static void order_with_device(Streams *streams, StreamOperation *copy, int device)
{
    Stream *stream = &streams->devices[device].default_stream;
    follow_device(streams, copy, device);
    if (stream->last != copy)
        operation_follow(streams, operation_add(streams, stream, OPERATION_MARKER, 0), copy);
    streams->devices[device].peer_copy = copy;
}

/* The command holds the bytes, so the program may change them as soon as the call returns. */
static void capture_source(Streams *streams, StreamOperation *operation)
{
    CopyShape *shape = &operation->transfer.shape;
    /* memset also clears the padding, which is copied into the heap and compared there. */
    Allocation request;
    memset(&request, 0, sizeof request);
    request.size = shape_bytes(shape);
    request.kind = MEMORY_PINNED;
    CopyShape packing = *shape;
    packing.to = (CopySide){.address = memory_allocate(streams->hardware->memory, request),
                            .pitch = shape->width,
                            .slice = shape->width * shape->height};
    /* With no room for the bytes, blocking keeps the same promise. */
    if (!packing.to.address) {
        host_await(streams, operation);
        return;
    }
    move_rows(streams, operation->transfer.symbol_device, &packing, 0);
    shape->from = packing.to;
    operation->transfer.owns_source = true;
}

/* It keeps its place in the stream, but crosses no link and is not on the timeline. */
static void copy_on_host(Streams *streams, Stream *stream, const CopyShape *shape)
{
    StreamOperation *operation = operation_add(streams, stream, OPERATION_TRANSFER, 0);
    operation->transfer.shape = *shape;
    span_assign(&operation->activity.span, streams->hardware->host.call_span);
    operation->activity.direction = DIRECTION_TO_HOST;
    operation->activity.bytes = shape_bytes(shape);
    host_await(streams, operation);
}

void copy_add(Streams *streams, Stream *stream, const CopyShape *shape, CopyMode mode,
              bool is_pageable)
{
    const Allocation *source = memory_find(streams->hardware->memory, shape->from.address);
    const Allocation *target = memory_find(streams->hardware->memory, shape->to.address);
    assert(source && target);
    bool is_managed = source->kind == MEMORY_MANAGED || target->kind == MEMORY_MANAGED;
    int from = allocation_node(streams, source);
    int to = allocation_node(streams, target);
    managed_populate(streams, shape->to.address, shape_bytes(shape), to);
    if (from == NODE_HOST && to == NODE_HOST) {
        copy_on_host(streams, stream, shape);
        return;
    }
    StreamOperation *operation = transfer_add(streams, stream, shape, from == to);
    if (from != to)
        choose_route(streams, operation, from, to);
    if (operation->activity.direction == DIRECTION_PEER && stream->number == 0 &&
        mode == COPY_BLOCKING) {
        order_with_device(streams, operation, from);
        order_with_device(streams, operation, to);
    }
    /* CUDA may order even an asynchronous one like that, so the sanitizer must allow for it. */
    if (operation->activity.direction == DIRECTION_PEER && stream->number == 0)
        copy_happens_between(streams, operation, from, to);
    const PcieSpec *pcie = &streams->machine->pcie;
    uint64_t most_inline = is_pageable ? pcie->inline_bytes : pcie->pinned_inline_bytes;
    bool is_inline = from == NODE_HOST && shape_bytes(shape) <= most_inline;
    operation->transfer.is_inline = is_inline;
    operation->activity.is_staged = is_pageable && !is_inline;
    /* When the call returns follows "API synchronization behavior" in CUDA's runtime manual: the
     * host waits if its CPU does the staging, or if it could tell that it had not waited. */
    bool host_can_see = is_managed || from == NODE_HOST || to == NODE_HOST;
    if (mode == COPY_ASYNC && is_pageable && is_inline)
        capture_source(streams, operation);
    else if (is_pageable || (mode == COPY_BLOCKING && host_can_see))
        host_await(streams, operation);
}

void fill_add(Streams *streams, Stream *stream, const CopyShape *shape, uint8_t value)
{
    managed_populate(streams, shape->to.address, shape_bytes(shape), stream->device);
    transfer_add(streams, stream, shape, true)->transfer.fill_value = value;
}

static double cycles_at(const Machine *machine, uint64_t bytes, double gb_per_s)
{
    return (double)bytes / machine_bytes_per_cycle(machine, gb_per_s);
}

static double staging_cycles(const Machine *machine, uint64_t bytes)
{
    const HostSpec *host = &machine->host;
    uint64_t cached = MINIMUM(bytes, host->cache_bytes);
    return cycles_at(machine, cached, host->staging_gb_per_s) +
           cycles_at(machine, bytes - cached, host->uncached_staging_gb_per_s);
}

/* The engine starts once the first chunk is staged, and ends a chunk after the CPU does. On the way
 * back it is the other way round. */
static void plan_staging(const Machine *machine, StreamOperation *operation)
{
    Activity *copy = &operation->activity;
    uint64_t chunk = MINIMUM(copy->bytes, machine->host.staging_bytes);
    double on_wire = cycles_at(machine, chunk, route_gb_per_s(machine, &copy->route));
    double whole;
    double one_chunk;
    if (copy->direction == DIRECTION_TO_DEVICE) {
        whole = staging_cycles(machine, copy->bytes);
        one_chunk = staging_cycles(machine, chunk);
        copy->staging_start = copy->start;
        copy->staging_end = copy->start + llround(whole);
        operation->due += llround(one_chunk);
    } else {
        whole = cycles_at(machine, copy->bytes, machine->host.unstaging_gb_per_s);
        one_chunk = cycles_at(machine, chunk, machine->host.unstaging_gb_per_s);
        copy->staging_start = operation->due + llround(on_wire);
        operation->transfer.drain = llround(one_chunk);
    }
    operation->transfer.limit = (double)copy->bytes / (whole - one_chunk + on_wire);
}

/* A copy reads and writes each byte, through the last cache if everything fits there. */
static double local_bytes_per_cycle(const GpuSpec *spec, const Activity *activity)
{
    int passes = activity->kind == ACTIVITY_COPY ? 2 : 1;
    int caches = gpu_spec_cache_count(spec);
    const CacheSpec *last = &spec->caches[MAXIMUM(caches - 1, 0)];
    bool fits = !last->is_private && activity->bytes * passes <= last->bytes;
    return (fits ? last->bytes_per_cycle : spec->dram.bytes_per_cycle) / passes;
}

static void set_up(Streams *streams, StreamOperation *operation)
{
    const Machine *machine = streams->machine;
    const Activity *copy = &operation->activity;
    double setup_us = machine->pcie.setup_us;
    double limit = INFINITY;
    if (copy->direction == DIRECTION_ON_DEVICE) {
        setup_us = machine->host.launch_setup_us;
        operation->transfer.drain = machine->gpu.dispatch.warm_up + machine->gpu.dram.latency;
        limit = local_bytes_per_cycle(&machine->gpu, copy);
    } else if (copy->route.count == 0) {
        setup_us = 0;
        limit = machine_bytes_per_cycle(machine, machine->host.staging_gb_per_s);
    } else if (operation->transfer.is_inline) {
        limit = machine_bytes_per_cycle(machine, machine->pcie.inline_gb_per_s);
    } else if (copy->direction == DIRECTION_TO_DEVICE) {
        setup_us += machine->pcie.read_us; /* The engine has to ask for the first bytes. */
    } else if (copy->is_through_host) {
        /* Two copies, of which the second trails the first by a chunk. */
        uint64_t chunk = MINIMUM(copy->bytes, machine->host.staging_bytes);
        setup_us = 2 * (setup_us + machine->pcie.latency_us);
        operation->transfer.drain =
            llround(cycles_at(machine, chunk, route_gb_per_s(machine, &copy->route)));
    }
    operation->transfer.limit = limit;
    operation->due = this_cycle(streams->hardware) + machine_cycles(machine, setup_us);
    if (copy->is_staged)
        plan_staging(machine, operation);
}

static void complete(Streams *streams, StreamOperation *operation)
{
    Hardware *hardware = streams->hardware;
    Activity *copy = &operation->activity;
    const CopyShape *shape = &operation->transfer.shape;
    races_add_transfer(streams, operation);
    move_rows(streams, operation->transfer.symbol_device, shape, operation->transfer.fill_value);
    if (operation->transfer.owns_source)
        memory_release(hardware->memory, shape->from.address, copy->span);
    if (copy->direction == DIRECTION_TO_HOST && copy->is_staged)
        copy->staging_end = this_cycle(hardware);
    /* What is copied to a GPU passes through its cache, where the next kernel may find it. */
    if (copy->direction != DIRECTION_TO_HOST &&
        (hardware->options->timed || hardware->options->shows_time ||
         schedule_times_launches(streams))) {
        int device = copy->direction == DIRECTION_PEER ? copy->peer : copy->device;
        Address end = row_address(&shape->to, shape->height - 1, shape->depth - 1) + shape->width;
        gpu_note_write(hardware->devices[device].gpu, copy->to, end - shape->to.address);
    }
    operation_finish(streams, operation, this_cycle(hardware));
}

void transfer_serve(Streams *streams, StreamOperation *operation)
{
    assert(operation->kind == OPERATION_TRANSFER);
    switch (operation->phase) {
    case PHASE_QUEUED:
        operation->phase = PHASE_SETUP;
        set_up(streams, operation);
        break;
    case PHASE_SETUP:
        operation->phase = PHASE_MOVING;
        operation->activity.moving = this_cycle(streams->hardware);
        operation->transfer.left = (double)operation->activity.bytes;
        links_share_out(streams);
        break;
    case PHASE_MOVING:
        operation->phase = PHASE_DRAINING;
        operation->due = this_cycle(streams->hardware) + operation->transfer.drain;
        links_share_out(streams);
        break;
    default: complete(streams, operation); break;
    }
}
