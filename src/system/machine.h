/* The description of a whole computer: its GPUs, its host and the links between them. */
#pragma once

#include "gpu/spec.h"

enum { MAX_GPUS = 8 };

typedef struct PcieSpec {
    int generation, lanes;
    int payload_bytes, header_bytes; /* Of a packet. */
    double setup_us;                 /* Of a copy. */
} PcieSpec;

typedef struct HostSpec {
    double launch_us;
    double staging_gb_per_s; /* Copying pageable memory to a pinned buffer. */
} HostSpec;

typedef struct Machine {
    GpuSpec gpu;
    int gpu_count;
    PcieSpec pcie;
    HostSpec host;
} Machine;

/* The fields beside gpu_spec_fields, with offsets into Machine. */
extern const Field machine_fields[];

/* NULL, or a sentence that names the fields that contradict each other. */
const char *machine_problem(const Machine *machine);
double machine_microseconds(const Machine *machine, Cycle cycles);
Cycle machine_cycles(const Machine *machine, double microseconds);
