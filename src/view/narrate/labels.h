/* Short pieces of text that many pictures share: times, sets of lanes, names of warps. */
#pragma once

#include "base/short_string.h"
#include "view/query/context.h"

/* A number of the machine's cycles, as a time. */
ShortString duration_text(const ViewContext *at, Cycle cycles);
/* The run's time so far, with a tick once it is over. */
ShortString stopwatch_text(const ViewContext *at);
/* "✓ " once the run is over, or "✗ " if a fault ended it. */
const char *ending_prefix(const ViewContext *at);

/* "12 instructions", "4 passes, ideal 1" and "2.5 sectors, ideal 1" */
ShortString issued_text(const ViewContext *at, int64_t count);
ShortString passes_text(const ViewContext *at, double passes, double ideal);
ShortString sectors_text(const ViewContext *at, double sectors, double ideal);
/* "all 32 lanes", "the odd lanes", "lanes 8-15", "lane 3" or "12 lanes". */
ShortString lane_text(const ViewContext *at, LaneMask lanes);
/* A thread's or a block's index, as faults name it: "6", or "(0, 2)" where `size` has rows. */
ShortString position_text(Dim3 size, uint64_t index);
/* Lanes of the followed warp, by their threads: "threads 32-63", or "thread 5 of block 2". */
ShortString thread_text(const ViewContext *at, LaneMask lanes);
/* "warp 3", or "warp 3 of block 5" in a launch of several blocks. */
ShortString warp_text(const ViewContext *at, int warp);
/* "warp 3", or "block 5 warp 3", for the side of a row; and the columns that hold any such label
 * with a gap after it. */
ShortString warp_label(const ViewContext *at, int warp);
int warp_label_columns(const ViewContext *at);
/* "L1", "L2", ... and then "DRAM". */
ShortString level_text(const ViewContext *at, int level);
ShortString instruction_text(const ViewContext *at, int pc);
/* One or two words: "ready", "memory". */
const char *state_text(const ViewContext *at, const StateRecord *state);

/* "Warp 0 loads tile[i * 4]" */
ShortString access_title(const ViewContext *at, const AccessRecord *access);

/* The run's time so far, in the unit that compares it with its rival's. */
ShortString elapsed_text(const ViewContext *at);

/* "marked for SM 0" where other SMs touch the arrays unseen; else empty. */
ShortString arrays_remark(const ViewContext *at);
