/* Finds the memory accesses that a picture should show. */
#pragma once

#include "view/query/context.h"

typedef enum { FAMILY_BANKS, FAMILY_SECTORS, FAMILY_CONSTANT, FAMILY_ANY } AccessFamily;

/* How far a picture looks back, in accesses. An SM has far fewer under way at once. */
enum { RECENT_ACCESSES = 2048 };

/* How many accesses have been issued by `cycle`. */
int access_count_at(const Trace *trace, Cycle cycle);
bool access_is_of(const AccessRecord *access, AccessFamily family);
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
LaneMask lanes_of_pass(const ViewContext *at, const AccessRecord *access, int pass);
/* The pass that is served now: NONE before the first, and `passes` after the last. */
int current_pass(const ViewContext *at, const AccessRecord *access);

/* The access being served, or else the latest; once all is done, the costliest. It keeps to the
 * scene's warp and line, if those are chosen. NULL if there is none to show. */
const AccessRecord *shown_access(const ViewContext *at, AccessFamily family);
/* The most passes or sectors of any access, judged by a sample from the whole trace. */
int costliest_access(const ViewContext *at, AccessFamily family);
/* For View.next_change: the next issue, pass or finished sector. */
Cycle next_access_change(const Scene *scene, Cycle cycle);
