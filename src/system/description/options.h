/* What a simulated computer is to run, and how. Nothing here changes during a run. */
#pragma once

#include "system/description/machine.h"
#include "system/description/script.h"

typedef enum { OUTPUT_STANDARD, OUTPUT_ERROR } OutputStream;

/* Far more than anyone pages through in a terminal view. */
enum { MAX_KEPT_OUTPUT_MIB = 64 };

typedef struct SystemOptions {
    const Machine *machine;
    const Program *program;
    const Script *script; /* NULL to run the program's main. */
    int argument_count;
    const char *const *arguments; /* argv, with the program's name first. */

    bool timed; /* Else launches use the fast driver. */
    /* Times are shown, so those of launches on the fast driver are found by sampling. Else they are
     * only rough. A kernel whose work depends on time is then timed in any case. */
    bool shows_time;
    /* If not 0, a timed launch that has issued this many starts no further wave of blocks. The fast
     * driver runs the rest. */
    int64_t sample_instructions;
    /* If not 0, a kernel that is timed only because its threads contend goes to the fast driver
     * once the run has timed this many instructions. */
    int64_t contended_instructions;
    /* Gives up speed for a true order of warps where that matters: see streams/schedule.h. The run
     * may then go back to its start, and make a new heap, within system_advance(). */
    bool exposes_races;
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
