/* Lets something measure the fast driver's warps without changing what they do, or in which order.
 *
 * A warp's turn is made of pieces, each of straight code. With a meter, the turn hands every piece
 * to that, which runs it in one of the two ways below. Without one it pays one test a turn, and
 * one for each global access. */
#pragma once

#include "gpu/execute/decode.h"

typedef struct Turn {
    int64_t end;   /* It is over when the executor has counted so many instructions. */
    bool is_short; /* It is also over after a load. */
} Turn;

typedef struct Meter {
    bool (*run_piece)(struct Meter *meter, Warp *warp, Turn *turn);
    /* After each instruction of warp_step_piece(). */
    void (*step)(struct Meter *meter, const Warp *warp, const Effect *effect);
    /* An access of global memory, of `bytes` at each address. One may stand for several lanes. */
    void (*touch)(struct Meter *meter, const Op *op, const Address *addresses, int count,
                  int bytes);
} Meter;

/* A meter may set `touch` to NULL for the length of a piece. */
static inline bool meter_wants_touches(const Meter *meter)
{
    return meter && meter->touch;
}

/* These return false after a fault. */
bool warp_run_piece(Executor *executor, Warp *warp, Turn *turn);
bool warp_step_piece(Executor *executor, Warp *warp, Turn *turn);
