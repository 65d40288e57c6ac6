/* A scene with everything looked up that the pictures need: the machine, the trace, and the warp
 * and launch that are followed. Nothing here scans a whole trace's issues or accesses, so a frame
 * costs about the same however long the run is. */
#pragma once

#include "view/view.h"

typedef struct Moment {
    const Scene *scene;
    const Phrases *phrases;
    const System *system;
    const Machine *machine;
    const GpuSpec *spec;
    const Program *program;
    const Script *script; /* NULL where a program's own main() drives the GPU. */
    const Trace *trace;
    const Outcome *outcome;
    Cycle now;
    bool is_over; /* The run has ended by now. */
    bool is_race;

    int warp; /* The one followed, or NONE. */
    const WarpRecord *record;
    int lane;
    const Launch *launch; /* That warp's, or else the latest; NULL in a run without any. */
    const Run *run;       /* That launch as measured so far; NULL before the host makes it. */
    const Run *whole_run; /* And at its end. */
} Moment;

/* The result lives until the end of the enclosing block. */
#define moment_of(scene) moment_fill(&(Moment){0}, scene)
const Moment *moment_fill(Moment *at, const Scene *scene);

/* For View.measure, whose answer must not change with the cycle. */
Scene scene_at_start(const Scene *scene);

bool warp_is_resident(const WarpRecord *warp, Cycle cycle);
typedef ARRAY(int) WarpList;
/* The warps of the blocks that are on the SM now, or were last; release with array_free(). */
WarpList warps_on_show(const Moment *at);
/* The most warps that the SM holds at once in this run. */
int most_resident_warps(const Moment *at);
/* The machine's own state of a warp; NULL unless it is resident now. */
const Warp *live_warp(const Moment *at, int warp);
/* How many instructions a warp has issued by `cycle`. */
int warp_issue_count(const Trace *trace, int warp, Cycle cycle);
/* A warp's latest issue; NULL before its first, or for NONE. */
const IssueRecord *latest_issue(const Moment *at, int warp);
/* The issues of the watched SM in cycles [from, to]. */
int issues_between(const Trace *trace, Cycle from, Cycle to);

const Instruction *instruction_at(const Moment *at, int pc);
int line_at(const Moment *at, int pc);
/* The lanes for which an instruction did something. */
LaneMask working_lanes(const Moment *at, const IssueRecord *issue);
LaneMask every_lane(const Moment *at);
static inline bool has_lane(LaneMask mask, int lane)
{
    return mask >> lane & 1;
}

/* The counters of the followed launch, so far and at its end. */
Counters counters_so_far(const Moment *at);
Counters counters_at_end(const Moment *at);
/* How long the followed launch has run. */
Cycle launch_cycles(const Moment *at);
/* From 0 to 1: how much of the run's work is done. */
double work_done(const Moment *at);
/* Where the time axis ends: with this run, or with its rival if that takes longer. */
Cycle axis_last(const Moment *at);
/* From 0 to 1: how much of the time axis the run has used. */
double time_taken(const Moment *at);
/* The run has ended by now, and with a fault. */
bool has_faulted(const Moment *at);
/* Cycles since the run's zero, stopping at its end. */
Cycle elapsed_cycles(const Moment *at);

/* Whether `cycle` lies in [from, to). */
bool is_between(Cycle cycle, Cycle from, Cycle to);
/* From 0 to 1: how much of a copy has crossed by `now`. */
double moved_share(const Activity *activity, Cycle now);
double gb_per_s(const Moment *at, double bytes, Cycle cycles);

/* Lowers `*next` to `candidate` if that lies after `cycle`. */
void offer_cycle(Cycle *next, Cycle cycle, Cycle candidate);
/* For View.next_change: the next issue of any warp on the watched SM. */
Cycle next_issue(const Scene *scene, Cycle cycle);
/* Likewise: the next cycle in which any warp changes its state. */
Cycle next_state_change(const Scene *scene, Cycle cycle);
/* Likewise: every event of the timeline, and about TIMELINE_STEPS ticks in which packets move. */
enum { TIMELINE_STEPS = 48, FEW_ACTIVITIES = 24 /* Up to this many are told apart. */ };
Cycle next_timeline_step(const Scene *scene, Cycle cycle);
