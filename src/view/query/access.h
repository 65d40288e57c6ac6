/* Finds the memory accesses that a picture should show. */
#pragma once

#include "view/query/context.h"

typedef enum {
    FAMILY_BANKS,
    FAMILY_SECTORS,
    FAMILY_CONSTANT,
    FAMILY_ATOMICS,
    FAMILY_ANY
} AccessFamily;

/* How far a picture looks back, in accesses. An SM has far fewer under way at once. */
enum { RECENT_ACCESSES = 2048 };
/* How far it looks for those that are under way, where each costs more than a glance. */
enum { LATEST_ACCESSES = 256 };

/* How many accesses have been issued by `cycle`. */
int access_count_at(const Trace *trace, Cycle cycle);
bool access_is_of(const AccessRecord *access, AccessFamily family);
/* And comes neither from an earlier launch nor from before the run's zero. */
bool access_is_in_scene(const ViewContext *at, const AccessRecord *access, AccessFamily family);
const IssueRecord *access_issue(const ViewContext *at, const AccessRecord *access);
const Instruction *access_instruction(const ViewContext *at, const AccessRecord *access);
/* The access as the source writes it; NULL for one that the compiler made up, such as a spill. */
const Site *access_site(const ViewContext *at, const AccessRecord *access);
const LaneRecord *access_lanes(const ViewContext *at, const AccessRecord *access);
const SectorRecord *access_sectors(const ViewContext *at, const AccessRecord *access);
bool access_writes(const ViewContext *at, const AccessRecord *access);
bool access_is_fetch(const ViewContext *at, const AccessRecord *access);
/* The cycle of its last pass, or in which its last sector is done. */
Cycle access_end(const ViewContext *at, const AccessRecord *access);
/* When a lane's part of an access takes effect: a write lands, or a read's value arrives. */
Cycle lane_arrival(const ViewContext *at, const AccessRecord *access, int lane);
/* Whether `cycle` is past. Whatever is under way when a run ends counts as arrived. */
bool has_come(const ViewContext *at, Cycle cycle);
/* The `bytes` that a lane's write replaced. */
const uint8_t *lane_overwritten(const ViewContext *at, const AccessRecord *access, int lane);
/* The instruction's only access, or the write of a copy; NULL if it makes none. */
const AccessRecord *issue_access(const ViewContext *at, const IssueRecord *issue);
LaneMask lanes_of_pass(const ViewContext *at, const AccessRecord *access, int pass);
/* The pass that is served now: NONE before the first, and `passes` after the last. */
int current_pass(const ViewContext *at, const AccessRecord *access);

/* The access being served, or else the latest; once all is done, the costliest. It keeps to the
 * scene's warp and line, if those are chosen. NULL if there is none to show. */
const AccessRecord *shown_access(const ViewContext *at, AccessFamily family);
/* The access through the caches that belongs beside `shown`: another of its warp and line, or once
 * all is done, the costliest in the other direction. NULL if there is none. */
const AccessRecord *companion_access(const ViewContext *at, const AccessRecord *shown);
/* The most passes or sectors of any access, judged by a sample from the whole trace. */
int costliest_access(const ViewContext *at, AccessFamily family);
/* For View.next_change: the next issue, pass or finished sector. */
Cycle next_access_change(const Scene *scene, Cycle cycle);
/* Likewise: the next issue, or the next value to land or arrive. */
Cycle next_value_change(const Scene *scene, Cycle cycle);
