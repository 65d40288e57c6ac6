/* The description of a whole computer: its GPUs, its host and the links between them.
 * Rates are in GB/s (10^9 bytes), in one direction. */
#pragma once

#include "gpu/spec.h"

enum { MAX_GPUS = 8 };

typedef struct PcieSpec {
    int generation, lanes;
    int payload_bytes, header_bytes; /* Of a packet. */
    /* The share of the link's time that carries a copy's packets. The rest goes on read requests,
     * acknowledgements and waiting for credit. */
    double to_device_efficiency, to_host_efficiency;
    double latency_us; /* For a command to reach the GPU, or news of its end the host. */
    double read_us;    /* For the GPU to ask for host memory and get the first bytes. */
    double setup_us;   /* Of a copy. */
    int copy_engines;
    /* A small copy to the device travels inside its command, written by the CPU itself. */
    uint64_t inline_bytes, pinned_inline_bytes;
    double inline_gb_per_s;
    int gpus_per_switch; /* 1 where each GPU has its own link to the host. */
} PcieSpec;

typedef enum {
    NVLINK_NONE,
    NVLINK_MESH,   /* Each GPU shares its links evenly among all the others. */
    NVLINK_CUBE,   /* The DGX-1's hybrid cube mesh, in which some pairs have no link. */
    NVLINK_SWITCH, /* All of a GPU's links go to a switch. */
} NvlinkTopology;

typedef struct NvlinkSpec {
    NvlinkTopology topology;
    int links;       /* Of each GPU. */
    double gb_per_s; /* Of each link. */
} NvlinkSpec;

typedef struct HostSpec {
    double instructions_per_us;
    double call_us, launch_us, copy_us; /* What the CPU spends on a call to the runtime. */
    double launch_setup_us;             /* What the GPU spends before a launch's first block. */
    double memory_gb_per_s;             /* For all copies together, in both directions. */
    /* The CPU copies pageable memory through a pinned buffer, a chunk at a time. */
    uint64_t staging_bytes, cache_bytes;
    double staging_gb_per_s, uncached_staging_gb_per_s, unstaging_gb_per_s;
} HostSpec;

typedef struct ManagedSpec {
    uint64_t page_bytes;
    double fault_us; /* For the driver to answer one batch of page faults. */
    int batch_pages;
} ManagedSpec;

typedef struct Machine {
    GpuSpec gpu;
    int gpu_count;
    /* Only reported, by cudaGetDeviceProperties: the model uses gpu.dram. */
    int memory_bus_bits;
    double memory_clock_mhz;
    PcieSpec pcie;
    NvlinkSpec nvlink;
    HostSpec host;
    ManagedSpec managed;
} Machine;

/* The fields beside gpu_spec_fields, with offsets into Machine. */
extern const Field machine_fields[];

/* NULL, or a sentence that names the fields that contradict each other. */
const Message *machine_contradiction(Arena *arena, const Machine *machine);
double machine_microseconds(const Machine *machine, Cycle cycles);
Cycle machine_cycles(const Machine *machine, double microseconds);
double machine_bytes_per_cycle(const Machine *machine, double gb_per_s);
/* The figure on the box: what the lanes signal, before any packet's header. */
double machine_pcie_gb_per_s(const Machine *machine);
