/* A volatile load may be meant to meet another thread's store, or may just come too early. The
 * loops around it tell which. */
#pragma once

#include "sanitizer/sanitizer.h"

typedef enum {
    LOOKS_ONCE = 1, /* At each address: if (*result != 42) */
    LOOKS_AGAIN,    /* while (is_running) show(*progress); */
    LOOKS_UNTIL,    /* It polls: while (!*flag); */
} VolatileLook;

VolatileLook look_of(Sanitizer *sanitizer, const Instruction *load);
