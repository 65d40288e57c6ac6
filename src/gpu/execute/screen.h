/* A cheap test of whether a launch's result could depend on the order of its warps. Like any
 * screening test it only suspects: the sanitizer's race detector has the last word. */
#pragma once

#include "gpu/execute/step.h"

typedef enum {
    SUSPECT_NOTHING,
    SUSPECT_ORDER, /* Threads print, or pass values through atomics, fences or __syncwarp. */
    SUSPECT_RACE,  /* Threads conflict, and nothing was seen that could put them in order. */
} SuspicionKind;

typedef struct Suspicion {
    SuspicionKind kind;
    const Launch *launch;
} Suspicion;

typedef struct Screen Screen;

/* It is not in the heap, so a machine that has one cannot be rewound. */
Screen *screen_new(void);
void screen_free(Screen *screen);

/* The strongest so far, from the first launch that gave it. Whoever deals with it clears it. */
Suspicion *screen_suspicion(Screen *screen);
void screen_suspect(Screen *screen, SuspicionKind kind, const Launch *launch);

/* For execute/, about the blocks of a launch that has a screen. */
void screen_block(const Executor *executor, ThreadBlock *block);
/* Just before an instruction whose `screening` shares a bit with its block's. */
void screen_instruction(WarpStep *step, Op *op, RowMask lanes);
/* The warp does something whose result shows which warp came first. */
void screen_order(const Warp *warp);
