/* What a CPU core has in place of many warps. Its reorder buffer lets it issue past instructions
 * that still wait for operands, and its branch predictor lets it issue past branches. */
#pragma once

#include "gpu/timing/scoreboard.h"

typedef struct ReorderBuffer ReorderBuffer;

ReorderBuffer *window_new(Heap *heap, int size);
void window_enter(ReorderBuffer *window, Wait result);
/* Until the oldest instruction in flight has retired, and so made room for another. */
Wait window_wait(const ReorderBuffer *window);

/* Guesses which way a branch goes, learns from it, and tells whether the guess was right. Makes
 * `*predictor` if that is NULL. */
bool predict_branch(Heap *heap, uint8_t **predictor, int pc, bool is_taken);
