/* How two racers' listings differ, as one run of rows like those of `diff -u`. A small screen has
 * room for only two of them, so each has a rank. */
#pragma once

#include "lesson/listing.h"

typedef struct DifferenceRow {
    ListingLine line;
    int racer;         /* Whose line it is; NONE if it stands for both. */
    bool is_change;    /* The other racer lacks it, or has it otherwise. */
    const bool *marks; /* For each byte, whether it differs from its counterpart. */
    int rank;          /* With room for n rows, those of a rank under n are shown. */
} DifferenceRow;

typedef struct Difference {
    ARRAY(DifferenceRow) rows;
    int telling;     /* The changed rows that do not merely follow from others. They rank first. */
    bool is_rewrite; /* The kernels have little in common, so each has a block of rows. */
} Difference;

const Difference *difference_between(Listing first, Listing second, Arena *arena);
