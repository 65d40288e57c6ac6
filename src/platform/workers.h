/* Does many independent tasks, each in a process of its own, on all of the computer's cores. A task
 * that crashes or never ends then spoils only its own result. */
#pragma once

#include "base/common.h"

typedef struct Workload {
    int count;
    /* Fills in `result`, which starts zeroed. It may hold no pointers: they would point into a
     * process that has ended. */
    void (*work)(const void *context, int index, void *result);
    const void *context;
    size_t result_size;
    int most_seconds; /* Of processor time, for each task. */
} Workload;

/* Returns the results as an array, for the caller to free. That of a task which did not end well
 * is all zeros. NULL, with errno set, if there is no room. */
void *workload_run(const Workload *workload);
