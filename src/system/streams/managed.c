/* Unified memory, by demand paging. Each page is in one place. Touching it from elsewhere is a page
 * fault, which the driver answers by moving the page. It answers faults in batches, one batch after
 * another, so a kernel that faults its data in pays the driver's time over and over, and a prefetch
 * pays it once.
 *
 * Only time is modelled here: the bytes themselves are in Memory, wherever the page is. */
#include "system/streams/managed.h"

#include "system/streams/queue.h"

#include <math.h>

typedef struct ManagedRange {
    Address address;
    uint64_t size;
    ARRAY(Residency) pages; /* Up to the last one that was touched. */
} ManagedRange;

static const Residency untouched = {.home = NONE, .previous = NONE};

/* Addresses are handed out in rising order. */
static ManagedRange *find_range(const Streams *streams, Address address)
{
    int low = 0;
    int high = streams->managed.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        ManagedRange *range = &streams->managed.items[middle];
        if (address < range->address)
            high = middle;
        else if (address - range->address >= range->size)
            low = middle + 1;
        else
            return range;
    }
    return NULL;
}

static int page_index(const Streams *streams, const ManagedRange *range, Address address)
{
    return (int)((address - range->address) / streams->machine->managed.page_bytes);
}

static Residency *page_at(Streams *streams, ManagedRange *range, int index)
{
    while (range->pages.count <= index)
        heap_push(streams->heap, &range->pages, untouched);
    return &range->pages.items[index];
}

Residency managed_residency(const Streams *streams, Address address)
{
    const ManagedRange *range = find_range(streams, address);
    if (range && page_index(streams, range, address) < range->pages.count)
        return range->pages.items[page_index(streams, range, address)];
    return untouched;
}

int allocation_node(const Streams *streams, const Allocation *allocation)
{
    if (allocation->kind == MEMORY_HOST || allocation->kind == MEMORY_PINNED)
        return NODE_HOST;
    if (allocation->address < FIRST_ALLOCATION)
        return streams->hardware->host.current_device;
    if (allocation->kind != MEMORY_MANAGED)
        return allocation->device;
    int home = managed_residency(streams, allocation->address).home;
    return home == NONE ? streams->hardware->host.current_device : home;
}

/* The index past the last page of `range` that `size` bytes at `address` touch. */
static int page_end(const Streams *streams, const ManagedRange *range, Address address,
                    uint64_t size)
{
    uint64_t inside = MINIMUM(size, range->address + range->size - address);
    return inside ? page_index(streams, range, address + inside - 1) + 1 : 0;
}

void managed_populate(Streams *streams, Address address, uint64_t size, int node)
{
    ManagedRange *range = find_range(streams, address);
    if (!range)
        return;
    for (int i = page_index(streams, range, address); i < page_end(streams, range, address, size);
         i++)
        if (page_at(streams, range, i)->home == NONE)
            range->pages.items[i].home = node;
}

/* The GPU whose row of the timeline shows a migration, and whose driver it keeps busy. */
static int gpu_end(int from, int to)
{
    return from == NODE_HOST || from == NONE ? to : from;
}

static void migration_aim(const Streams *streams, Activity *migration, int from, int to)
{
    migration->direction = from == NONE        ? DIRECTION_ON_DEVICE
                           : from == NODE_HOST ? DIRECTION_TO_DEVICE
                           : to == NODE_HOST   ? DIRECTION_TO_HOST
                                               : DIRECTION_PEER;
    migration->device = gpu_end(from, to);
    migration->peer = migration->direction == DIRECTION_PEER ? to : NONE;
    if (from != NONE)
        migration->route = machine_route(streams->machine, from, to, true);
}

/* Adds a page to a migration that has been booked until `*end`. */
static void move_page(Streams *streams, Activity *migration, Cycle *end, ManagedRange *range,
                      int index, int node)
{
    const Machine *machine = streams->machine;
    Residency *page = page_at(streams, range, index);
    assert(page->home != node);
    uint64_t offset = (uint64_t)index * machine->managed.page_bytes;
    /* A page that nobody has touched has no bytes to move: it is only mapped. */
    if (page->home != NONE) {
        Route route = machine_route(machine, page->home, node, true);
        uint64_t bytes = MINIMUM(machine->managed.page_bytes, range->size - offset);
        double rate = machine_bytes_per_cycle(machine, route_gb_per_s(machine, &route));
        migration->bytes += bytes;
        migration->wire_bytes += route_wire_bytes(machine, &route, bytes);
        *end += (Cycle)ceil((double)bytes / rate);
    }
    if (!migration->to)
        migration->to = migration->from = range->address + offset;
    *page = (Residency){.home = node, .previous = page->home, .arrives = *end};
}

/* A batch takes in more faults until the driver has answered it and its pages start to move. */
static bool can_join(const Streams *streams, const Activity *batch, int from, int to, Cycle now)
{
    Activity wanted = {0};
    migration_aim(streams, &wanted, from, to);
    return batch && batch->faults > 0 && now < batch->moving &&
           batch->faults < streams->machine->managed.batch_pages &&
           batch->direction == wanted.direction && batch->peer == wanted.peer;
}

static Activity *batch_for(Streams *streams, int from, int to, Cycle now)
{
    DeviceQueues *device = &streams->devices[gpu_end(from, to)];
    if (can_join(streams, device->migration, from, to, now))
        return device->migration;
    Activity *batch = heap_allocate(streams->heap, sizeof *batch);
    activity_begin(streams, batch, ACTIVITY_MIGRATION, 0);
    migration_aim(streams, batch, from, to);
    batch->called = batch->returned = now;
    batch->start = MAXIMUM(now, device->migrating_until);
    batch->moving = batch->end =
        batch->start + machine_cycles(streams->machine, streams->machine->managed.fault_us);
    return device->migration = batch;
}

/* The cycle from which a page is on `node`, which touches it at `now`. */
static Cycle touch_page(Streams *streams, ManagedRange *range, int index, int node, Cycle now)
{
    Residency *page = page_at(streams, range, index);
    if (page->home == NONE && node == NODE_HOST)
        page->home = node;
    if (page->home != node) {
        Activity *batch = batch_for(streams, page->home, node, MAXIMUM(now, page->arrives));
        move_page(streams, batch, &batch->end, range, index, node);
        batch->faults++;
        if (node == NODE_HOST)
            batch->returned = batch->end;
        streams->devices[batch->device].migrating_until = batch->end;
    }
    return MAXIMUM(now, page->arrives);
}

/* Touches the pages in turn. The host stops for each fault; a GPU's other warps go on. */
Cycle managed_touch(Streams *streams, Address address, uint64_t size, int node, Cycle now)
{
    ManagedRange *range = find_range(streams, address);
    Cycle ready = now;
    if (!range)
        return ready;
    int end = page_end(streams, range, address, size);
    for (int i = page_index(streams, range, address); i < end; i++) {
        Cycle arrives = touch_page(streams, range, i, node, node == NODE_HOST ? ready : now);
        ready = MAXIMUM(ready, arrives);
    }
    return ready;
}

void managed_touch_on_host(Streams *streams, Address address, uint64_t size)
{
    HostThread *thread = streams->hardware->host.running;
    Cycle ready = managed_touch(streams, address, size, NODE_HOST, (Cycle)thread->clock);
    thread->clock = fmax(thread->clock, (double)ready);
}

/* The host and the fast driver have no pager: memory itself reports their accesses. */
static void touch_untimed(void *context, int device, Address address, uint64_t size, bool is_write)
{
    (void)is_write;
    Streams *streams = context;
    StreamOperation *launch = streams->fast_launch;
    if (device == NONE) {
        managed_touch_on_host(streams, address, size);
    } else if (launch) {
        Cycle ready = managed_touch(streams, address, size, device, this_cycle(streams->hardware));
        launch->launch.paged_until = MAXIMUM(launch->launch.paged_until, ready);
    }
}

void managed_add(Streams *streams, Address address, uint64_t size)
{
    assert(streams->managed.count == 0 || array_last(&streams->managed)->address <= address);
    heap_push(streams->heap, &streams->managed, (ManagedRange){.address = address, .size = size});
    memory_watch_managed(streams->hardware->memory, touch_untimed, streams);
}

void prefetch_add(Streams *streams, Stream *stream, Address address, uint64_t size, int node)
{
    StreamOperation *operation =
        operation_add(streams, stream, OPERATION_PREFETCH, streams->machine->host.copy_us);
    operation_show(streams, operation, ACTIVITY_MIGRATION);
    operation->activity.to = operation->activity.from = address;
    operation->activity.direction = node == NODE_HOST ? DIRECTION_TO_HOST : DIRECTION_TO_DEVICE;
    operation->prefetch.destination = node;
    operation->prefetch.size = size;
}

void prefetch_serve(Streams *streams, StreamOperation *operation)
{
    Activity *migration = &operation->activity;
    ManagedRange *range = find_range(streams, migration->to);
    if (operation->phase != PHASE_QUEUED || !range) {
        operation_finish(streams, operation, this_cycle(streams->hardware));
        return;
    }
    DeviceQueues *device = &streams->devices[migration->device];
    int node = operation->prefetch.destination;
    int end = page_end(streams, range, migration->to, operation->prefetch.size);
    operation->phase = PHASE_MOVING;
    operation->due = migration->moving =
        MAXIMUM(migration->start, device->migrating_until) +
        machine_cycles(streams->machine, streams->machine->pcie.setup_us);
    for (int i = page_index(streams, range, migration->to); i < end; i++) {
        int home = page_at(streams, range, i)->home;
        if (home == node)
            continue;
        if (home != NONE && migration->bytes == 0)
            migration_aim(streams, migration, home, node);
        move_page(streams, migration, &operation->due, range, i, node);
    }
    device->migrating_until = operation->due;
    /* Later faults queue behind the prefetch, and may not join a batch from before it. */
    device->migration = NULL;
}
