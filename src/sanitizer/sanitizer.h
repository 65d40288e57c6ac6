/* Finds the bugs that do not stop a kernel: data races, uninitialised values, misused barriers
 * and masks. It is an observer of the GPUs and the host, under either driver. Faults of warps
 * become findings too.
 *
 * The checks have the names of NVIDIA's compute-sanitizer: racecheck, initcheck and synccheck.
 * Its memcheck is always on here, in memory/. */
#pragma once

#include "gpu/execute/executor.h"
#include "host/interpreter.h"
#include "sanitizer/finding.h"

typedef struct Sanitizer Sanitizer;

/* Lives in `heap`. The memory must track what is initialised. */
Sanitizer *sanitizer_new(Heap *heap, const Program *program, Memory *memory);
/* Call these before anything runs there. */
void sanitizer_watch_gpu(Sanitizer *sanitizer, Executor *executor);
void sanitizer_watch_host(Sanitizer *sanitizer, HostLane *lane);
/* Looks only for races between threads, in launches that are `is_watched`, and only until it has
 * found one. The memory need track nothing. A NULL sanitizer ends the watch. */
void sanitizer_watch_races(Sanitizer *sanitizer, Executor *executor);
/* NULL if there is none. */
const Finding *sanitizer_first_race(const Sanitizer *sanitizer);

/* The service that the host has trapped for uses these bytes, which it has just read. A buffer, as
 * fwrite and memcmp take one, may have padding. */
void sanitizer_check_value(Sanitizer *sanitizer, HostLane *lane, Address from, uint64_t size);
void sanitizer_check_buffer(Sanitizer *sanitizer, HostLane *lane, Address start, uint64_t size);
/* A kernel's argument. A struct may have unset members that the kernel does not use, so it is not
 * reported: the states of its bytes go along in `states`. */
void sanitizer_check_argument(Sanitizer *sanitizer, HostLane *lane, Address from,
                              const DataType *type, uint8_t *states);
/* A script's buffer, which is looked at once the run is over. */
void sanitizer_check_result(Sanitizer *sanitizer, int device, Address start);
/* A launch or a copy was refused. What it would have written is no further finding. */
void sanitizer_note_lost_work(Sanitizer *sanitizer);

/* In the order found, notes included. */
int sanitizer_finding_count(const Sanitizer *sanitizer);
const Finding *sanitizer_finding(const Sanitizer *sanitizer, int index);
