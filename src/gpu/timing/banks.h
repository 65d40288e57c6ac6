/* Bank conflicts: how many passes (wavefronts, in NVIDIA's profiler) shared memory and the
 * constant cache need to serve one warp. */
#pragma once

#include "gpu/warp.h"

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC, ACCESS_TEXTURE } AccessKind;

/* What the active lanes of a warp ask of one memory. */
typedef struct Request {
    AccessKind kind;
    LaneMask lanes;
    int bytes; /* For each lane. */
    const Address *addresses;
    bool is_float, is_volatile;
    bool is_combined; /* Of an atomic: lanes with one address go as one. */
} Request;

typedef struct Passes {
    int count, ideal;
    uint8_t of_lane[MAX_LANES]; /* From 0. */
} Passes;

void shared_passes(const GpuSpec *spec, const Request *request, Passes *passes);
/* A pass broadcasts one address. */
void constant_passes(const Request *request, Passes *passes);
/* Lanes with the same address take turns. */
void atomic_passes(const Request *request, Passes *passes);
