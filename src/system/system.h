/* The whole simulated computer: a host that runs a program or a script, its GPUs and the links. */
#pragma once

#include "gpu/gpu.h"
#include "sanitizer/sanitizer.h"
#include "system/links.h"
#include "system/script.h"

typedef enum {
    DIRECTION_TO_DEVICE,
    DIRECTION_TO_HOST,
    DIRECTION_ON_DEVICE,
    DIRECTION_PEER
} Direction;

typedef enum {
    ACTIVITY_COPY,
    ACTIVITY_LAUNCH,
    ACTIVITY_FILL,
    ACTIVITY_MIGRATION, /* Of managed pages, after a fault or a prefetch. */
    ACTIVITY_FAILURE,   /* A call that the runtime refused. It takes no time on the GPU. */
} ActivityKind;

/* One bar on the timeline. Cycles are NEVER until they are known. */
typedef struct Activity {
    ActivityKind kind;
    Span span;
    int device, stream;
    Cycle called, returned; /* The host is busy with it, or blocked, in between. */
    Cycle start;            /* Its set-up begins. */
    Cycle moving;           /* Data begins to move, or the first block starts. */
    Cycle end;

    Direction direction;
    int peer; /* Where a peer copy goes; it comes from `device`. */
    Address to, from;
    uint64_t bytes;
    uint64_t wire_bytes; /* With every packet's header. */
    /* Pageable memory passes through a pinned buffer, which the CPU copies between these cycles. */
    bool is_staged;
    Cycle staging_start, staging_end;

    Route route; /* The links that it crosses; none on one device. */
    int faults;  /* That a migration answers; 0 for a prefetch. */
    bool
        is_through_host; /* A peer copy that stops in the host's memory, for want of peer access. */

    Run *run;         /* Of a launch. */
    bool is_estimate; /* The launch was not timed in full. */

    const char *call;    /* Of a failure: "cudaMalloc", or the name of the kernel. */
    const char *error;   /* CUDA's name for it: "cudaErrorInvalidValue". */
    const char *problem; /* Its cause, as a clause: "a block has at most 1024 threads, not 1025". */
    bool is_noticed;     /* The program has looked at the error. */
} Activity;

typedef enum { OUTPUT_STANDARD, OUTPUT_ERROR } OutputStream;

/* Far more than anyone pages through in a terminal view. */
enum { MAX_KEPT_OUTPUT_MIB = 64 };

typedef struct SystemOptions {
    const Machine *machine;
    const Program *program;
    const Script *script; /* NULL to run the program's main. */
    int argument_count;
    const char *const *arguments; /* argv, with the program's name first. */

    bool timed; /* Else launches use the fast driver, and their times are estimates. */
    /* If not 0, a timed launch that has issued this many starts no further wave of blocks. The fast
     * driver runs the rest, and their time is taken to be in proportion. */
    int64_t sample_instructions;
    /* If not 0, launches are not timed at all once this many instructions have been, nor is one
     * that repeats a launch which has had its sample. */
    int64_t timed_instructions;
    bool cold_caches;
    bool sanitize;
    bool may_use_files;       /* And the environment and standard input. */
    Cycle max_launch_cycles;  /* Past this a launch is reported as endless; 0 for no limit. */
    int64_t max_instructions; /* Likewise, for the host's and the warps' together. */
    size_t max_memory_bytes;  /* For the machine's whole state; 0 for all that is usable. */

    /* Gets the program's output once, as it is first written. If NULL, the output is kept for
     * system_output(). */
    void (*write)(void *context, OutputStream stream, const char *bytes, size_t length);
    void *write_context;
    int max_output_mib; /* If 0, only kept output is limited: to MAX_KEPT_OUTPUT_MIB. */
} SystemOptions;

typedef struct System System;

/* What a simulation may take of the real computer's memory. */
size_t system_usable_memory(void);

/* Borrows all that the options point to. */
System *system_new(const SystemOptions *options);
void system_free(System *system);

/* Runs every cycle up to and including `last`, or to the end. It returns false, early, once it has
 * done about `effort` instructions' work, so that its caller can take a key or show progress.
 * The state at a cycle is the same however it was reached. `trace` may be NULL. */
bool system_advance(System *system, Cycle last, int64_t effort, Trace *trace);

Cycle system_now(const System *system);
int system_exit_status(const System *system);
/* The first fault, or NULL. */
const Fault *system_fault(const System *system);
/* What the program has written by now. */
const char *system_output(const System *system, size_t *length);
/* Bytes that kernels have printed, and that no wait for the GPU has brought out yet. */
size_t system_held_output(const System *system);

typedef struct RunProgress {
    const Launch *launch; /* One that is running, or NULL. */
    double share;         /* Of its blocks that are done. */
    size_t output_bytes;
} RunProgress;

RunProgress system_progress(const System *system);
/* Has `prepare` called once, before the program next writes: to clear a line of progress. */
void system_before_output(System *system, void (*prepare)(void));

const SystemOptions *system_options(const System *system);
Heap *system_heap(const System *system);
const Memory *system_memory(const System *system);
const Gpu *system_gpu(const System *system, int device);
const Executor *system_executor(const System *system, int device);
/* NULL unless the options ask for one. */
const Sanitizer *system_sanitizer(const System *system);
Address system_buffer_address(const System *system, int buffer);

/* In the order in which the host asked for them. */
int system_activity_count(const System *system);
const Activity *system_activity(const System *system, int index);
/* NULL if the host has not launched it yet. */
const Run *system_run(const System *system, int launch);
/* The first call that failed, or NULL. */
const Activity *system_failure(const System *system);

/* Where one page of managed memory is. Until `arrives`, it is on its way from `previous`. */
typedef struct Residency {
    int home, previous; /* A GPU, NODE_HOST, or NONE for a page that nobody has touched. */
    Cycle arrives;
} Residency;

/* Pages are machine->managed.page_bytes long, counted from the start of their allocation. */
Residency system_residency(const System *system, Address address);
