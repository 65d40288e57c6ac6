/* A footprint does not say which thread made which access. So a flag orders a launch as a whole:
 * all that it did before its last fence, or all that it does with what the flag guards. That is
 * exact if the launch's own barriers put those accesses on the right side of the flag. This keeps
 * track of whether they do, so that a run can say when it was not checked. */
#pragma once

#include "sanitizer/cells.h"

/* A thread at some moment, or several. A zeroed one stands for nobody. */
typedef struct Party {
    Epoch barrier;     /* The block's last. */
    int block, thread; /* NONE for several; of the threads, only those since that barrier count. */
} Party;

typedef struct Handover {
    Party workers, listeners; /* Who has touched data, and who has looked at a flag. */
    bool has_released, has_system_fence;
    bool gives_roughly; /* Its flag may hand over work that does not happen before it. */
    bool takes_roughly; /* It may do work that does not happen after its look at a flag. */
} Handover;

void handover_work(Handover *handover, Party thread);
void handover_listen(Handover *handover, Party thread);
void handover_release(Handover *handover, Party thread);
void handover_fence(Handover *handover, Fence scope);
