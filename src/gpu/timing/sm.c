/* Builds an SM. That happens only when it first gets a block, so a small launch on a large GPU
 * costs little. */
#include "gpu/timing/sm.h"

Sm *sm_new(const Hierarchy *hierarchy, int index)
{
    const GpuSpec *spec = hierarchy->spec;
    Heap *heap = hierarchy->heap;
    assert(index >= 0 && index < spec->sms);
    Sm *sm = heap_allocate(heap, sizeof *sm);
    sm->index = index;
    sm->schedulers = heap_allocate(heap, spec->schedulers * sizeof(WarpScheduler));
    sm->slots = heap_allocate(heap, spec->max_warps_per_sm * sizeof(WarpSlot));
    for (int i = 0; i < spec->schedulers; i++) {
        WarpScheduler *scheduler = &sm->schedulers[i];
        scheduler->due = NEVER;
        ring_set_up(&scheduler->memory_queue, heap, spec->memory_queue);
        if (spec->reorder_window)
            scheduler->window = window_new(heap, spec->reorder_window);
    }
    port_set_up(&sm->port, hierarchy);
    CacheSpec constants = {.bytes = spec->constant_cache.bytes, .ways = CONSTANT_WAYS};
    cache_set_up(&sm->constant_cache, heap, &constants, CONSTANT_LINE_BYTES);
    return sm;
}
