/* A view's context: a scene with everything looked up that the pictures need, such as the machine,
 * the trace, and the warp and launch that are followed. Pictures call it `at`. No query scans a
 * whole trace's issues or accesses, so a frame costs about the same however long the run is. */
#pragma once

#include "view/query/scene.h"

typedef struct ViewContext {
    const Scene *scene;
    const Phrases *phrases; /* The scene's, or `cpu_words` on a CPU. */
    Phrases cpu_words;
    const System *system;
    const Machine *machine;
    const GpuSpec *spec;
    const Program *program;
    const Script *script; /* NULL where a program's own main() drives the GPU. */
    const Trace *trace;
    const Outcome *outcome;
    Cycle now;
    /* The last cycle whose events may be shown: `now`, or one before the run while a prediction is
     * open. A picture that looks no further cannot give the answer away. */
    Cycle revealed;
    bool is_over; /* The run has ended by now. */
    bool is_race;

    int warp; /* The one followed, or NONE. */
    const WarpRecord *record;
    int lane;
    const Launch *launch; /* That warp's, or else the latest; NULL in a run without any. */
    const Run *run;       /* That launch as measured so far; NULL before the host makes it. */
    const Run *whole_run; /* And at its end. */
} ViewContext;

/* The result lives until the end of the enclosing block. */
#define context_of(scene) context_fill(&(ViewContext){0}, scene)
const ViewContext *context_fill(ViewContext *at, const Scene *scene);

const Instruction *instruction_at(const ViewContext *at, int pc);
int line_at(const ViewContext *at, int pc);

/* Whether `cycle` lies in [from, to). */
static inline bool is_between(Cycle cycle, Cycle from, Cycle to)
{
    return cycle >= from && cycle < to;
}
