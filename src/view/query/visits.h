/* The way that one warp has taken through the source so far, as a list of lines with the lanes that
 * ran each. A loop appears once for every turn. */
#pragma once

#include "view/query/context.h"

enum { MAX_SPLIT_DEPTH = 3 }; /* Deeper splits get no bracket of their own. */

typedef struct LineVisit {
    const Source *source;
    int line;
    LaneMask lanes;          /* None on a line that was skipped or lies ahead. */
    LaneMask predicated_off; /* The line is issued to these too, but does nothing in them. */
    LaneMask waiting;        /* Those that stand at this line while others run. */
    int instructions;
    int depth;   /* The splits that are open as the line begins. */
    int joins;   /* How many of them end here. */
    bool splits; /* A new one opens here. */
    bool is_ahead;
} LineVisit;

typedef struct LineVisits {
    ARRAY(LineVisit) list;
    int current; /* Of the latest issue, or NONE. */
} LineVisits;

/* Of the followed warp; release the list with array_free(). */
LineVisits visits_of(const ViewContext *at);
