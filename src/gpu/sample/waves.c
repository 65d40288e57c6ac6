/* Processor sharing: the blocks on an SM run as if alone until together they ask for more than it
 * has. Then all slow down by one factor. The whole GPU does the same for what its SMs share. */
#include "gpu/sample/waves.h"

#include "gpu/spec.h"

#include <math.h>

/* A resident block. Its loads are shares of the SM and of the rest, at full speed. */
typedef struct WavePlace {
    double left, sm_load, shared_load;
} WavePlace;

typedef struct FluidSm {
    WavePlace *places;
    int count;
    double progress, due; /* Until the first of its blocks ends: at full speed, and on the clock. */
    double shared_load;
} FluidSm;

static void admit(FluidSm *sm, const BlockNeeds *block)
{
    sm->places[sm->count++] = (WavePlace){.left = block->alone,
                                          .sm_load = block->sm / block->alone,
                                          .shared_load = block->shared / block->alone};
}

static void plan(FluidSm *sm, double now)
{
    double sm_load = 0, shared_load = 0;
    sm->progress = INFINITY;
    for (const WavePlace *place = sm->places; place < sm->places + sm->count; place++) {
        sm_load += place->sm_load;
        shared_load += place->shared_load;
        sm->progress = MINIMUM(sm->progress, place->left);
    }
    double slowdown = MAXIMUM(sm_load, 1);
    sm->shared_load = shared_load / slowdown;
    sm->due = now + sm->progress * slowdown;
}

static void retire_first(FluidSm *sm)
{
    int first = 0;
    for (int i = 0; i < sm->count; i++)
        if ((sm->places[i].left -= sm->progress) <= 0)
            first = i;
    sm->places[first] = sm->places[--sm->count];
}

/* The SMs form a binary heap, with the one that is due first on top. */
static void sift_down(FluidSm *sms, int count, int at)
{
    FluidSm moving = sms[at];
    for (int child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && sms[child + 1].due < sms[child].due;
        if (sms[child].due >= moving.due)
            break;
        sms[at] = sms[child];
    }
    sms[at] = moving;
}

/* Of blocks that end in the same moment, each SM must get one of the next before any gets two. */
static const double TURN_CYCLES = 1e-3;

double waves_cycles(Heap *heap, const BlockNeeds *blocks, int count, int sm_count, int places)
{
    sm_count = MINIMUM(sm_count, count);
    assert(sm_count >= 1 && sm_count <= MAX_SMS);
    size_t bytes = (size_t)sm_count * places * sizeof(WavePlace);
    WavePlace *all_places = heap_allocate(heap, bytes);
    FluidSm sms[MAX_SMS];
    int next = MINIMUM(count, sm_count * places);
    double shared_load = 0;
    for (int i = sm_count - 1; i >= 0; i--) {
        sms[i] = (FluidSm){.places = all_places + (size_t)i * places};
        for (int block = i; block < next; block += sm_count)
            admit(&sms[i], &blocks[block]);
        plan(&sms[i], 0);
        shared_load += sms[i].shared_load;
        sift_down(sms, sm_count, i);
    }
    /* `now` leaves out the slowing of the whole GPU, which changes no order of events. */
    double cycles = 0;
    for (double now = 0; sms->count > 0; sift_down(sms, sm_count, 0)) {
        cycles += (sms->due - now) * MAXIMUM(shared_load, 1);
        now = sms->due;
        shared_load -= sms->shared_load;
        retire_first(sms);
        if (next < count)
            admit(sms, &blocks[next++]);
        plan(sms, now + TURN_CYCLES);
        shared_load += sms->shared_load;
    }
    heap_release(heap, all_places, bytes);
    return cycles;
}
