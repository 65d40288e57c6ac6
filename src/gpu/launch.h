/* One launch of a kernel, and what can stop it. */
#pragma once

#include "gpu/spec.h"
#include "memory/memory.h"

typedef struct Dim3 {
    uint32_t x, y, z;
} Dim3;

typedef enum {
    FAULT_NONE,
    FAULT_OUT_OF_BOUNDS,
    FAULT_MISALIGNED,
    FAULT_WRONG_SIDE, /* A host pointer on the device, or the reverse. */
    FAULT_USE_AFTER_FREE,
    FAULT_ASSERTION,
    FAULT_TRAP,           /* A kernel calls __trap(). */
    FAULT_DIVIDE_BY_ZERO, /* Only on the host. */
    FAULT_STACK_OVERFLOW,
    FAULT_DEADLOCK,
    FAULT_ENDLESS,
    FAULT_LIMIT,
} FaultKind;

enum { FAULT_MESSAGE_BYTES = 400 };
enum { MAX_LOCAL_BYTES = 512 << 10 }; /* A thread's, in CUDA. */

typedef struct Fault {
    FaultKind kind;
    Span span;
    Dim3 block, thread;
    int sm; /* NONE on the host and under the fast driver. */
    Cycle cycle;
    char message[FAULT_MESSAGE_BYTES]; /* Whole: it names the thread, the variable and the cause. */
} Fault;

typedef struct Launch {
    int id; /* From 0, in the order in which the host launched. */
    const Function *kernel;
    Dim3 grid, block;
    int dynamic_shared_bytes;
    const uint8_t *arguments; /* kernel->parameter_bytes of them. */
    Span span;
    struct Footprint *footprint; /* The sanitizer's, or NULL. */
} Launch;

/* Fills in the kind, the span and the message, and clears the rest. */
void fault_raise(Fault *fault, FaultKind kind, Span span, const char *format, ...) PRINTF_LIKE(4);
/* Appends "thread 5 of block (1, 2)", with as many coordinates as the launch uses. */
void launch_name_thread(const Launch *launch, uint64_t block, int thread, Text *out);

uint64_t dim3_volume(Dim3 size);
/* The position of number `index` in `size`, with x running fastest. */
Dim3 dim3_position(Dim3 size, uint64_t index);
