/* Short pieces of text that many pictures share: amounts, sets of lanes, names of warps. */
#pragma once

#include "view/query/moment.h"

enum { WORDS_BYTES = 320 };

/* Text that is passed by value, so that `words(...).text` can be an argument and needs no freeing.
 * What does not fit is cut off; no pane is that wide. */
typedef struct Words {
    char text[WORDS_BYTES];
} Words;

Words words(const char *format, ...) PRINTF_LIKE(1);

Words count_words(int64_t count);      /* "12,345" */
Words number_words(double number);     /* "4", "2.5", "1.2M": about three digits. */
Words byte_words(uint64_t bytes);      /* "96 B", "4 MiB" */
Words time_words(double microseconds); /* "850 ns", "4.5 ms" */
/* The same for a number of the machine's cycles. */
Words duration_words(const Moment *at, Cycle cycles);
/* The run's time so far, with a tick once it is over. */
Words stopwatch_words(const Moment *at);
/* "✓ " once the run is over, or "✗ " if a fault ended it. */
const char *ending_prefix(const Moment *at);
Words value_words(ValueType type, uint64_t bits, int width);
int percent(double part, double whole);

/* "12 instructions", "4 passes, ideal 1" and "2.5 sectors, ideal 1" */
Words issued_words(const Moment *at, int64_t count);
Words passes_words(const Moment *at, double passes, double ideal);
Words sectors_words(const Moment *at, double sectors, double ideal);
/* "all 32 lanes", "the odd lanes", "lanes 8-15", "lane 3" or "12 lanes". */
Words lane_words(const Moment *at, LaneMask lanes);
/* Lanes of the followed warp, by their threads: "threads 32-63", or "thread 5 of block 2". */
Words thread_words(const Moment *at, LaneMask lanes);
/* "warp 3", or "warp 3 of block 5" in a launch of several blocks. */
Words warp_words(const Moment *at, int warp);
/* "warp 3", or "block 5 warp 3", for the side of a row; and the columns that hold any such label
 * with a gap after it. */
Words warp_label(const Moment *at, int warp);
int warp_label_columns(const Moment *at);
/* "L1", "L2", ... and then "DRAM". */
Words level_words(const Moment *at, int level);
Words instruction_words(const Moment *at, int pc);
/* One or two words: "ready", "memory". */
const char *state_words(const Moment *at, const StateRecord *state);

/* Appends a sentence with a capital first letter, after a space if one precedes it. Returns true,
 * which is what View.narrate returns once it has spoken. */
bool say(Text *out, const char *format, ...) PRINTF_LIKE(2);
/* Adds a full stop after a word: faults and findings come without one, like a compiler's errors. */
void end_sentence(Text *out);
