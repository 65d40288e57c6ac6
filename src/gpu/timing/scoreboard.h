/* The scoreboard, which finds data hazards. For each register of a warp it holds when its value
 * arrives, and which instruction sends it. An instruction waits for the registers that it reads
 * (read after write) and for those that it writes (write after write).
 *
 * An entry packs the cycle above the rest, so that the largest of several entries tells both how
 * long an instruction must wait and for what. */
#pragma once

#include "gpu/timing/costs.h"

typedef uint64_t ScoreboardEntry;

/* This leaves 38 bits for the cycle, counted from the warp's start: over two minutes at 2 GHz. */
enum { PENDING_COST_BITS = 22, PENDING_REASON_BITS = 4 };

_Static_assert(STALL_REASON_COUNT <= 1 << PENDING_REASON_BITS, "a reason must fit its bits");

typedef struct Scoreboard {
    Cycle origin;
    ScoreboardEntry *registers;
    ScoreboardEntry latest; /* Of all that the warp has issued, its stores included. */
} Scoreboard;

/* Why a warp cannot issue before `until`. */
typedef struct Wait {
    Cycle until;
    StallReason reason;
    int cause; /* Into the costs. */
} Wait;

static inline void scoreboard_write(Scoreboard *board, const Cost *cost, Wait result)
{
    ScoreboardEntry pending =
        (ScoreboardEntry)(result.until - board->origin) << PENDING_REASON_BITS | result.reason;
    pending = pending << PENDING_COST_BITS | (ScoreboardEntry)result.cause;
    for (int i = 0; i < cost->result_count; i++)
        board->registers[cost->registers[i]] = pending;
    board->latest = MAXIMUM(board->latest, pending);
}

static inline Wait scoreboard_unpack(const Scoreboard *board, ScoreboardEntry pending)
{
    return (Wait){
        .until = board->origin + (Cycle)(pending >> (PENDING_COST_BITS + PENDING_REASON_BITS)),
        .reason = (StallReason)(pending >> PENDING_COST_BITS & ((1 << PENDING_REASON_BITS) - 1)),
        .cause = (int)(pending & ((1 << PENDING_COST_BITS) - 1)),
    };
}

/* The last value to arrive of those that the instruction reads or, from `first` 0, overwrites. */
static inline Wait scoreboard_wait(const Scoreboard *board, const Cost *cost, int first)
{
    ScoreboardEntry pending = cost->waits_for_all ? board->latest : 0;
    const int *end = cost->registers + cost->register_count;
    for (const int *each = cost->registers + first; each < end; each++)
        pending = MAXIMUM(pending, board->registers[*each]);
    return scoreboard_unpack(board, pending);
}
