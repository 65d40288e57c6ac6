/* The address map. Every pointer is 64 bits wide and its value alone tells which memory it means,
 * as with CUDA's unified addressing. */
#pragma once

#include "base/common.h"

typedef uint64_t Address;

/* Windows of 4 GiB: the upper half of an address picks one, the lower half is an offset in it. */
#define WINDOW_BYTES (UINT64_C(1) << 32)
#define WINDOW_CODE (1 * WINDOW_BYTES)       /* A function's address is this plus its index. */
#define WINDOW_HOST_DATA (2 * WINDOW_BYTES)  /* The host's globals and string literals. */
#define WINDOW_HOST_STACK (4 * WINDOW_BYTES) /* The host's call frames. */
#define WINDOW_DEVICE_DATA                                                                      \
    (6 * WINDOW_BYTES)                       /* __device__ and __managed__ variables, literals. \
                                              */
#define WINDOW_CONSTANT (8 * WINDOW_BYTES)   /* __constant__ variables. */
#define WINDOW_PARAMETER (10 * WINDOW_BYTES) /* The running kernel's arguments. */
#define WINDOW_SHARED (12 * WINDOW_BYTES)    /* The running block's shared memory. */
#define WINDOW_LOCAL (14 * WINDOW_BYTES)     /* The running thread's call frames. */
/* In host code, the name of a __device__ or __constant__ variable means a stand-in on the host,
 * which only the runtime's calls for symbols can use. It lies this far above the variable. */
#define STAND_IN_DISTANCE WINDOW_BYTES
/* malloc, cudaMalloc and their kin hand out addresses from here up. */
#define FIRST_ALLOCATION (256 * WINDOW_BYTES)
/* cudaMallocManaged has a range of its own, so that an address alone tells whether it migrates. */
#define FIRST_MANAGED (UINT64_C(1) << 60)

#define SPACES(X)         \
    X(GENERIC, "")        \
    X(GLOBAL, "global")   \
    X(SHARED, "shared")   \
    X(LOCAL, "local")     \
    X(CONSTANT, "const")  \
    X(PARAMETER, "param") \
    X(HOST, "host")

typedef enum {
#define X(name, text) SPACE_##name,
    SPACES(X)
#undef X
} Space;
