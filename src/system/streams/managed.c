/* Unified memory. Each page is in one place; touching it from elsewhere is a fault, which the
 * driver answers by moving the page. It answers faults in batches, one batch after another, so a
 * kernel that faults its data in pays the driver's time over and over, and a prefetch pays it once.
 *
 * Only time is modelled here: the bytes themselves are in Memory, wherever the page is. */
#include "system/state.h"

#include <math.h>

/* Addresses are handed out in rising order. */
static ManagedRange *find_range(const System *system, Address address)
{
    const State *state = system->state;
    int low = 0;
    int high = state->managed.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        ManagedRange *range = &state->managed.items[middle];
        if (address < range->address)
            high = middle;
        else if (address - range->address >= range->size)
            low = middle + 1;
        else
            return range;
    }
    return NULL;
}

static int page_index(const System *system, const ManagedRange *range, Address address)
{
    return (int)((address - range->address) / system->machine->managed.page_bytes);
}

static Residency *page_at(System *system, ManagedRange *range, int index)
{
    while (range->pages.count <= index)
        heap_push(system->heap, &range->pages, (Residency){NONE, NONE, 0});
    return &range->pages.items[index];
}

Residency system_residency(const System *system, Address address)
{
    const ManagedRange *range = find_range(system, address);
    if (range && page_index(system, range, address) < range->pages.count)
        return range->pages.items[page_index(system, range, address)];
    return (Residency){NONE, NONE, 0};
}

/* The index past the last page of `range` that `size` bytes at `address` touch. */
static int page_end(const System *system, const ManagedRange *range, Address address, uint64_t size)
{
    uint64_t inside = MINIMUM(size, range->address + range->size - address);
    return inside ? page_index(system, range, address + inside - 1) + 1 : 0;
}

void managed_populate(System *system, Address address, uint64_t size, int node)
{
    ManagedRange *range = find_range(system, address);
    if (!range)
        return;
    for (int i = page_index(system, range, address); i < page_end(system, range, address, size);
         i++)
        if (page_at(system, range, i)->home == NONE)
            range->pages.items[i].home = node;
}

static int gpu_end(int from, int to)
{
    return from == NODE_HOST || from == NONE ? to : from;
}

static void migration_aim(const System *system, Activity *migration, int from, int to)
{
    migration->direction = from == NONE        ? DIRECTION_ON_DEVICE
                           : from == NODE_HOST ? DIRECTION_TO_DEVICE
                           : to == NODE_HOST   ? DIRECTION_TO_HOST
                                               : DIRECTION_PEER;
    migration->device = gpu_end(from, to);
    migration->peer = migration->direction == DIRECTION_PEER ? to : NONE;
    if (from != NONE)
        migration->route = machine_route(system->machine, from, to, true);
}

/* Adds a page to a migration that has been booked until `*end`. */
static void move_page(System *system, Activity *migration, Cycle *end, ManagedRange *range,
                      int index, int node)
{
    const Machine *machine = system->machine;
    Residency *page = page_at(system, range, index);
    uint64_t offset = (uint64_t)index * machine->managed.page_bytes;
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
    *page = (Residency){node, page->home, *end};
}

static bool can_join(const System *system, const Activity *batch, int from, int to, Cycle now)
{
    Activity wanted = {0};
    migration_aim(system, &wanted, from, to);
    return batch && batch->faults > 0 && now < batch->moving &&
           batch->faults < system->machine->managed.batch_pages &&
           batch->direction == wanted.direction && batch->peer == wanted.peer;
}

static Activity *batch_for(System *system, int from, int to, Cycle now)
{
    Device *device = &system->state->devices[gpu_end(from, to)];
    if (can_join(system, device->migration, from, to, now))
        return device->migration;
    Activity *batch = heap_allocate(system->heap, sizeof *batch);
    activity_begin(system, batch, ACTIVITY_MIGRATION, 0);
    migration_aim(system, batch, from, to);
    batch->called = batch->returned = now;
    batch->start = MAXIMUM(now, device->migrating_until);
    batch->moving = batch->end =
        batch->start + machine_cycles(system->machine, system->machine->managed.fault_us);
    return device->migration = batch;
}

/* The cycle from which a page is on `node`, which touches it at `now`. */
static Cycle touch_page(System *system, ManagedRange *range, int index, int node, Cycle now)
{
    Residency *page = page_at(system, range, index);
    if (page->home == NONE && node == NODE_HOST)
        page->home = node;
    if (page->home != node) {
        Activity *batch = batch_for(system, page->home, node, MAXIMUM(now, page->arrives));
        move_page(system, batch, &batch->end, range, index, node);
        batch->faults++;
        if (node == NODE_HOST)
            batch->returned = batch->end;
        system->state->devices[batch->device].migrating_until = batch->end;
    }
    return MAXIMUM(now, page->arrives);
}

/* Touches the pages in turn. The host stops for each fault; a GPU's other warps go on. */
Cycle managed_touch(System *system, Address address, uint64_t size, int node, Cycle now)
{
    ManagedRange *range = find_range(system, address);
    Cycle ready = now;
    if (!range)
        return ready;
    int end = page_end(system, range, address, size);
    for (int i = page_index(system, range, address); i < end; i++) {
        Cycle arrives = touch_page(system, range, i, node, node == NODE_HOST ? ready : now);
        ready = MAXIMUM(ready, arrives);
    }
    return ready;
}

void managed_touch_on_host(System *system, Address address, uint64_t size)
{
    HostThread *thread = system->state->running_thread;
    Cycle ready = managed_touch(system, address, size, NODE_HOST, (Cycle)thread->clock);
    thread->clock = fmax(thread->clock, (double)ready);
}

static void touch_untimed(void *context, int device, Address address, uint64_t size, bool is_write)
{
    (void)is_write;
    System *system = context;
    Operation *launch = system->state->fast_launch;
    if (device == NONE) {
        managed_touch_on_host(system, address, size);
    } else if (launch) {
        Cycle ready = managed_touch(system, address, size, device, this_cycle(system));
        launch->launch.paged_until = MAXIMUM(launch->launch.paged_until, ready);
    }
}

void managed_add(System *system, Address address, uint64_t size)
{
    State *state = system->state;
    heap_push(system->heap, &state->managed, (ManagedRange){address, size});
    memory_watch_managed(state->memory, touch_untimed, system);
    watch_far_memory(system);
}

void prefetch_add(System *system, Stream *stream, Address address, uint64_t size, int node)
{
    Operation *operation =
        operation_add(system, stream, OPERATION_PREFETCH, system->machine->host.copy_us);
    operation_show(system, operation, ACTIVITY_MIGRATION);
    operation->activity.to = operation->activity.from = address;
    operation->activity.direction = node == NODE_HOST ? DIRECTION_TO_HOST : DIRECTION_TO_DEVICE;
    operation->prefetch.destination = node;
    operation->prefetch.size = size;
}

void prefetch_serve(System *system, Operation *operation)
{
    Activity *migration = &operation->activity;
    ManagedRange *range = find_range(system, migration->to);
    if (operation->phase != PHASE_QUEUED || !range) {
        operation_finish(system, operation, this_cycle(system));
        return;
    }
    Device *device = &system->state->devices[migration->device];
    int node = operation->prefetch.destination;
    int end = page_end(system, range, migration->to, operation->prefetch.size);
    operation->phase = PHASE_MOVING;
    operation->due = migration->moving =
        MAXIMUM(migration->start, device->migrating_until) +
        machine_cycles(system->machine, system->machine->pcie.setup_us);
    for (int i = page_index(system, range, migration->to); i < end; i++) {
        int home = page_at(system, range, i)->home;
        if (home == node)
            continue;
        if (home != NONE && migration->bytes == 0)
            migration_aim(system, migration, home, node);
        move_page(system, migration, &operation->due, range, i, node);
    }
    device->migrating_until = operation->due;
    device->migration = NULL;
}
