/* What a load's value is used for. That tells a look at a flag from a read of data, and the two
 * halves of `count++` from a read and a write that have nothing to do with each other. */
#pragma once

#include "isa/program.h"

/* Whether what the load or atomic gives is soon tested, or is returned to a caller that may. */
bool load_is_tested(const Program *program, const Instruction *load);
/* Whether it soon decides what the store writes, or whether the store happens. */
bool load_leads_to(const Instruction *load, const Instruction *store);
/* Whether it soon decides where the store writes. */
bool load_picks_place(const Instruction *load, const Instruction *store);

/* The instructions from `head` to `latch`, which is the branch back to the head. */
typedef struct CodeLoop {
    int head, latch;
} CodeLoop;

/* These are about a loop that holds the load. Whether the value has a say in when it ends: */
bool load_can_end_loop(const Program *program, const Instruction *load, CodeLoop loop);
/* and whether each round reads a new address. */
bool load_moves_on(const Program *program, const Instruction *load, CodeLoop loop);
