/* A copy or a launch, cut into the phases that a timeline shows. */
#pragma once

#include "base/phrases.h"
#include "system/system.h"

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
} ActivityPhase;

typedef struct PhaseSpan {
    ActivityPhase phase;
    Cycle from, to;
} PhaseSpan;

enum { MAX_PHASE_SPANS = 8 };

typedef struct PhaseSpans {
    PhaseSpan items[MAX_PHASE_SPANS];
    int count;
} PhaseSpans;

/* None of them is empty. One that has not ended lasts until NEVER. */
PhaseSpans phase_spans(const Machine *machine, const Activity *activity);
/* When its last byte has crossed the link. A copy to pageable memory ends later than that, since
 * the CPU still has to empty the pinned buffer. */
Cycle payload_end(const Machine *machine, const Activity *activity);
bool phase_is_on_host(ActivityPhase phase);
/* For tr(). */
const char *phase_name(ActivityPhase phase);
