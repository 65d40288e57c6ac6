/* How the player gets a .cu file compiled. The front end knows the options and the machine. */
#pragma once

#include "base/diagnostics.h"
#include "system/system.h"

/* A compiled program, ready to run. */
typedef struct Build {
    SystemOptions system;
    void *owner; /* Of all that `system` points to. */
} Build;

typedef struct BuildOptions {
    bool flip_optimiser;
    bool sanitize; /* Which needs unoptimised code. */
} BuildOptions;

/* Compiles the student's file, again after every save. */
typedef struct ProgramBuilder {
    const char *path;
    bool (*build)(const void *context, BuildOptions options, Build *build,
                  Diagnostics *diagnostics);
    void (*release)(Build *build);
    const void *context;
    BuildOptions first;
} ProgramBuilder;
