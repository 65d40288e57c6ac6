/* Out-of-order execution and branch prediction, reduced to their effect on time. No wrong path
 * is ever executed. */
#include "gpu/timing/speculation.h"

/* Branches whose addresses differ by this many instructions share their counters. */
enum { PREDICTOR_ENTRIES = 4096, HISTORY_BITS = 8 };

/* The instructions in flight. They retire in order, each once all before it are done. */
struct ReorderBuffer {
    Wait *leaving;
    int size, next;
    Wait last;
};

ReorderBuffer *window_new(Heap *heap, int size)
{
    assert(size > 0);
    ReorderBuffer *window = heap_allocate(heap, sizeof *window);
    window->size = size;
    window->leaving = heap_allocate(heap, window->size * sizeof(Wait));
    return window;
}

void window_enter(ReorderBuffer *window, Wait result)
{
    if (result.until > window->last.until)
        window->last = result;
    window->leaving[window->next] = window->last;
    window->next = (window->next + 1) % window->size;
}

Wait window_wait(const ReorderBuffer *window)
{
    return window->leaving[window->next];
}

/* A two-bit counter for each branch and pattern of recent outcomes (gshare: McFarling, "Combining
 * Branch Predictors", 1993). The pattern is kept behind the counters. */
bool predict_branch(Heap *heap, uint8_t **predictor, int pc, bool is_taken)
{
    if (!*predictor)
        *predictor = heap_allocate(heap, PREDICTOR_ENTRIES + 1);
    uint8_t *history = &(*predictor)[PREDICTOR_ENTRIES];
    uint8_t *counter =
        &(*predictor)[(pc ^ *history * (PREDICTOR_ENTRIES >> HISTORY_BITS)) % PREDICTOR_ENTRIES];
    bool was_right = (*counter >= 2) == is_taken;
    *counter = (uint8_t)CLAMP(*counter + (is_taken ? 1 : -1), 0, 3);
    *history = (uint8_t)(*history << 1 | is_taken);
    return was_right;
}
