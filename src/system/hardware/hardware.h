/* What every service of the computer works on: the clock, the memory, the CPU and the GPUs, and the
 * fault that stops them. It knows nothing of streams or libraries. It lives in the heap, like the
 * state of every folder above it, so restoring the heap rewinds them all together. */
#pragma once

#include "gpu/timing/gpu.h"
#include "sanitizer/sanitizer.h"
#include "system/description/options.h"
#include "system/hardware/host.h"

#include <stdarg.h>

typedef struct Device {
    Executor *executor;
    Gpu *gpu;
    CudaError sticky_error; /* After a kernel's fault, every later call reports it. */
} Device;

/* What simulating has cost us so far, apart from the instructions that the executors count. */
typedef struct WorkDone {
    int64_t host_instructions;
    int64_t fast_instructions; /* The part of the executors' count that was not timed. */
    int64_t pieces;            /* Times that an operation or a thread was served. */
    int64_t bytes_moved;
} WorkDone;

typedef struct Hardware {
    const SystemOptions *options;
    Heap *heap;
    Memory *memory;
    Sanitizer *sanitizer; /* NULL unless the options ask for one. */
    Host host;
    Device devices[MAX_GPUS];
    WorkDone work;

    Cycle now;         /* The last cycle that is complete; NONE at first. */
    bool is_mid_cycle; /* Some of the next one is done too. */
    bool is_stopping;  /* The run ends with this cycle, whatever is still queued. */
    bool has_ended;
    bool has_told_time; /* To the program, since this was last cleared. */
    Cycle time_told_at; /* When that last happened. */
    int exit_status;
    Fault fault; /* The first. */
} Hardware;

/* Borrows `options`. The executors have no trap handler yet. */
Hardware *hardware_new(Heap *heap, const SystemOptions *options);

/* The cycle being served. */
static inline Cycle this_cycle(const Hardware *hardware)
{
    return hardware->now + 1;
}

static inline Device *current_gpu(Hardware *hardware)
{
    return &hardware->devices[hardware->host.current_device];
}

/* The host's and the warps' together. */
int64_t hardware_instructions(const Hardware *hardware);
int64_t hardware_timed_instructions(const Hardware *hardware);
/* Charges the running thread's clock for work that is not simulated instruction by instruction. */
void host_spend(Hardware *hardware, double microseconds);

/* Every fault that system/ raises is filled in here, from the format of a Message. */
void describe_fault(Hardware *hardware, Fault *fault, FaultKind kind, Span span, const char *format,
                    va_list arguments);
/* Keeps a copy, unless an earlier fault was recorded. */
void hardware_record_fault(Hardware *hardware, const Fault *fault);
/* Records a fault of the host's, and ends the run with this cycle. */
void hardware_stop(Hardware *hardware, FaultKind kind, Span span, const char *format, ...)
    PRINTF_LIKE(4);
/* Stops the program if its memory is full. */
void hardware_check_memory(Hardware *hardware, Span span);

/* The program has read a clock or an event's time. */
static inline void hardware_tell_time(Hardware *hardware)
{
    hardware->has_told_time = true;
    hardware->time_told_at = this_cycle(hardware);
}
