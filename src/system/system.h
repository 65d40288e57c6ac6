/* The whole simulated computer: a host that runs a program or a script, its GPUs and the links. */
#pragma once

#include "sanitizer/sanitizer.h"
#include "system/description/options.h"
#include "system/report/report.h"
#include "system/streams/timeline.h"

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

/* Work done so far, in the units of `effort`: about one timed instruction each. */
int64_t system_work(const System *system);
/* Call before the first advance if the heap will be restored: what the program reads from the
 * outside is then kept, so that a replay reads the same. */
void system_allow_replay(System *system);

/* The last cycle that is complete: NONE at first, where system_now() gives 0. */
Cycle system_completed_cycle(const System *system);
Cycle system_now(const System *system);
/* Whether an advance that ran out of effort has done a part of the next cycle too. */
bool system_is_mid_cycle(const System *system);
bool system_has_ended(const System *system);
int system_exit_status(const System *system);
/* The first fault, or NULL. */
const Fault *system_fault(const System *system);
/* What the program has written by now. */
const char *system_output(const System *system, size_t *length);
/* Bytes that kernels have printed, and that no wait for the GPU has brought out yet. */
size_t system_held_output(const System *system);
/* The last cycle in which the program read a clock or an event's time; 0 if it never did. */
Cycle system_time_told_at(const System *system);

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
/* The first race that a system which exposes races has found, or NULL. */
const Finding *system_exposed_race(const System *system);
Address system_buffer_address(const System *system, int buffer);
/* The script's command that the host is busy with or waits in; NONE after the last. */
int system_current_command(const System *system);

/* In the order in which the host asked for them. */
int system_activity_count(const System *system);
const Activity *system_activity(const System *system, int index);
/* NULL if the host has not launched it yet. */
const Run *system_run(const System *system, int launch);
/* The first call that failed, or NULL. */
const Activity *system_failure(const System *system);

/* Pages are machine->managed.page_bytes long, counted from the start of their allocation. */
Residency system_residency(const System *system, Address address);
