/* A copy or a launch, cut into the phases that a timeline shows. */
#pragma once

#include "view/parts.h"

/* The most useful comes first. */
typedef enum {
    PHASE_KERNEL,
    PHASE_PAYLOAD,
    PHASE_STAGING,
    PHASE_SET_UP,
    PHASE_CALL,
    PHASE_MESSAGE, /* The command crosses to the GPU, or the news of its end comes back. */
    PHASE_BLOCKED,
    PHASE_FAILURE,
    PHASE_COUNT
} Phase;

typedef struct Stretch {
    Phase phase;
    Cycle from, to;
} Stretch;

enum { MAX_STRETCHES = 8 };

typedef struct Stretches {
    Stretch items[MAX_STRETCHES];
    int count;
} Stretches;

/* None of them is empty. One that has not ended lasts until NEVER. */
Stretches stretches_of(const Machine *machine, const Activity *activity);
bool phase_is_on_host(Phase phase);
Mark phase_mark(Phase phase);
/* For tr(). */
const char *phase_name(Phase phase);
