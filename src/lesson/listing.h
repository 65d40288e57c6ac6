/* A listing is all that a run is made from, as lines of CUDA: the kernels that it launches, the
 * declarations that they use, and the host's calls. Two runs are compared by their listings. */
#pragma once

#include "system/history/history.h"

typedef enum {
    LINE_OF_CODE,
    LINE_OF_DATA, /* What a buffer holds at the start. */
    LINE_OF_ALLOCATION,
    LINE_OF_CALL,
} LineKind;

typedef struct ListingLine {
    LineKind kind;
    const char *text;
    int number;           /* In the source; 0 for a line that is not from there. */
    int64_t instructions; /* That it issued in the whole run. */
} ListingLine;

typedef ARRAY(ListingLine) Listing;

typedef struct ListingOptions {
    const History *history; /* Of a script, explored to its end. */
    /* As "N=64". Their values are written into the code, as the compiler saw it. */
    const char *const *defines;
    int define_count;
    const History *rival; /* A buffer's contents are listed where this run's differ. */
} ListingOptions;

Listing listing_of(const ListingOptions *options, Arena *arena);

/* Where the word, number or single other character at `text` ends. */
const char *token_end(const char *text);
bool text_has_word(const char *text, const char *word, size_t length);
