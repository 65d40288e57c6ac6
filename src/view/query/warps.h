/* The warps of the watched SM, and the instructions that they issue. */
#pragma once

#include "view/query/context.h"

typedef ARRAY(int) WarpList;

bool warp_is_resident(const WarpRecord *warp, Cycle cycle);
/* The warps of the blocks that are on the SM now, or were last; release with array_free(). */
WarpList warps_on_show(const ViewContext *at);
/* The most warps that the SM holds at once in this run. */
int most_resident_warps(const ViewContext *at);
/* The machine's own state of a warp; NULL unless it is resident now. */
const Warp *live_warp(const ViewContext *at, int warp);
/* How many instructions a warp has issued by `cycle`. */
int warp_issue_count(const Trace *trace, int warp, Cycle cycle);
/* A warp's latest issue; NULL before its first, or for NONE. */
const IssueRecord *latest_issue(const ViewContext *at, int warp);
/* The issues of the watched SM in cycles [from, to]. */
int issues_between(const Trace *trace, Cycle from, Cycle to);
/* The lanes for which an instruction did something. */
LaneMask working_lanes(const ViewContext *at, const IssueRecord *issue);
LaneMask every_lane(const ViewContext *at);

static inline bool has_lane(LaneMask mask, int lane)
{
    return mask >> lane & 1;
}
