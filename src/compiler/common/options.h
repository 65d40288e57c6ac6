/* What a compilation is asked to do. Every stage may read this, so it comes before them all. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

/* CUDA compiles one file for two machines: the CPU (the host) and the GPU (the device). */
typedef enum { SIDE_HOST, SIDE_DEVICE } Side;

enum { MAX_WARNINGS = 100 }; /* Later ones are dropped: nobody reads that far. */

/* For options that leave the machine open. */
enum {
    H100_ARCHITECTURE = 900,
    H100_WARP_SIZE = 32,
    H100_REGISTERS_PER_SM = 65536,
    H100_THREAD_REGISTERS = 255,
};

typedef struct CompileOptions {
    const char *path; /* Read unless `text` is given; local includes are found beside it. */
    const char *text;
    int lines_before; /* See Source. */

    ARRAY(const char *) defines; /* "NAME" or "NAME=VALUE" */
    ARRAY(const char *) include_folders;
    const char *confine_to; /* If set, only this folder and our own headers may be included. */
    ARRAY(const char *)
    permitted_files; /* These too, wherever they are; each as path_resolve() gives it. */
    bool
        ignores_folder; /* Of the files in `confine_to`, only the permitted ones may be included. */

    bool optimise;
    /* For the sanitizer, and only without `optimise`: check subscripts, mark new variables as
     * holding no value, and leave red zones (unused bytes) between variables. */
    bool instrument;
    bool verify;       /* Check the optimiser after each of its passes; for tests. */
    int max_registers; /* --maxrregcount; 0 for the machine's limit. */
    /* Compile the kernels and what they reach, but no host code. */
    bool kernels_only;
    /* Kernel templates to instantiate though no launch names them: "reduce<float, 256>". */
    ARRAY(const char *) instances;

    /* Of the machine; 0 stands for an H100's. */
    int architecture; /* __CUDA_ARCH__ */
    int warp_size, registers_per_sm, max_thread_registers;
} CompileOptions;
