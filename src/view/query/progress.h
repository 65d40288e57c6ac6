/* How far a run has come: its counters, its clock, and its copies. */
#pragma once

#include "view/query/context.h"

/* The counters of the followed launch, so far and at its end. */
Counters counters_so_far(const ViewContext *at);
Counters counters_at_end(const ViewContext *at);
/* From 0 to 1: the share of a warp's lanes in which an instruction did something, on average. */
double lane_use(const ViewContext *at, const Counters *counters);
/* How long the followed launch has run. */
Cycle launch_cycles(const ViewContext *at);
/* From 0 to 1: how much of the run's work is done. */
double work_done(const ViewContext *at);
/* Where the time axis ends: with this run, or with its rival if that takes longer. */
Cycle axis_last(const ViewContext *at);
/* From 0 to 1: how much of the time axis the run has used. */
double time_taken(const ViewContext *at);
/* The run has ended by now, and with a fault. */
bool has_faulted(const ViewContext *at);
/* Cycles since the run's zero, stopping at its end. */
Cycle elapsed_cycles(const ViewContext *at);
/* From 0 to 1: how much of a copy has crossed by `now`. */
double moved_share(const Activity *activity, Cycle now);
double gb_per_s(const ViewContext *at, double bytes, Cycle cycles);
