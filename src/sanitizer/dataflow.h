/* What a load's value is used for. That tells a look at a flag from a read of data, and the two
 * halves of `count++` from a read and a write that have nothing to do with each other. */
#pragma once

#include "isa/program.h"

/* Whether what the load or atomic gives is soon tested, or is returned to a caller that may. */
bool load_is_poll(const Program *program, const Instruction *load);
/* Whether it soon decides what the store writes, or whether the store happens. */
bool load_leads_to(const Instruction *load, const Instruction *store);
/* Whether it soon decides where the store writes. */
bool load_picks_place(const Instruction *load, const Instruction *store);
bool is_in_loop(const Program *program, const Instruction *instruction);
