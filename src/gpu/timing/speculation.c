/* What a CPU core has in place of many warps. Its reorder window lets it issue past instructions
 * that still wait for operands, and its branch predictor lets it issue past branches. */
#include "gpu/timing/model.h"

/* Branches whose addresses differ by this many instructions share their counters. */
enum { PREDICTOR_ENTRIES = 4096, HISTORY_BITS = 8 };

/* The instructions in flight. They leave in order, each once all before it are done. */
typedef struct Window {
    Wait *leaving;
    int size, next;
    Wait last;
} Window;

Window *window_new(const Gpu *gpu)
{
    Window *window = heap_allocate(gpu->executor->heap, sizeof *window);
    window->size = gpu->spec->reorder_window;
    window->leaving = heap_allocate(gpu->executor->heap, window->size * sizeof(Wait));
    return window;
}

void window_enter(Scheduler *scheduler, Wait result)
{
    Window *window = scheduler->window;
    if (result.until > window->last.until)
        window->last = result;
    window->leaving[window->next] = window->last;
    window->next = (window->next + 1) % window->size;
    scheduler->opens[GATE_WINDOW] = window_wait(scheduler).until;
}

Wait window_wait(const Scheduler *scheduler)
{
    return scheduler->window->leaving[scheduler->window->next];
}

/* A two-bit counter for each branch and pattern of recent outcomes (McFarling's "gshare"). The
 * pattern is kept behind the counters. */
bool predict_branch(const Gpu *gpu, Sm *sm, int pc, bool is_taken)
{
    if (!sm->predictor)
        sm->predictor = heap_allocate(gpu->executor->heap, PREDICTOR_ENTRIES + 1);
    uint8_t *history = &sm->predictor[PREDICTOR_ENTRIES];
    uint8_t *counter =
        &sm->predictor[(pc ^ *history * (PREDICTOR_ENTRIES >> HISTORY_BITS)) % PREDICTOR_ENTRIES];
    bool was_right = (*counter >= 2) == is_taken;
    *counter = (uint8_t)CLAMP(*counter + (is_taken ? 1 : -1), 0, 3);
    *history = (uint8_t)(*history << 1 | is_taken);
    return was_right;
}
