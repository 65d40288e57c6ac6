/* Finds the kernels that a sample cannot time, because what they do depends on when they do it. */
#pragma once

#include "isa/program.h"

/* In rising order. */
typedef enum {
    IGNORES_TIME,
    CONTENDS, /* It has a loop that may wait for another thread, or retry after one. */
    READS_CLOCK,
} TimeDependence;

/* Of the kernel, and of all that it may call. */
TimeDependence kernel_time_dependence(const Program *program, const Function *kernel);
