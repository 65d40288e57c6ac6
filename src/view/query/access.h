/* Finds the memory accesses that a picture should show, and names what they touch. */
#pragma once

#include "memory/texture.h"
#include "view/wording.h"

typedef enum { FAMILY_BANKS, FAMILY_SECTORS, FAMILY_CONSTANT, FAMILY_ANY } AccessFamily;

/* How far a picture looks back, in accesses. An SM has far fewer under way at once. */
enum { RECENT_ACCESSES = 2048 };

/* How many accesses have been issued by `cycle`. */
int access_count_at(const Trace *trace, Cycle cycle);
bool access_is_of(const AccessRecord *access, AccessFamily family);
const IssueRecord *access_issue(const Moment *at, const AccessRecord *access);
const LaneRecord *access_lanes(const Moment *at, const AccessRecord *access);
const SectorRecord *access_sectors(const Moment *at, const AccessRecord *access);
bool access_writes(const Moment *at, const AccessRecord *access);
bool access_is_fetch(const Moment *at, const AccessRecord *access);
/* The texture that the followed launch passes for one of its parameters, or NULL. */
const Texture *parameter_texture(const Moment *at, const Parameter *parameter);
/* The cycle of its last pass, or in which its last sector is done. */
Cycle access_end(const Moment *at, const AccessRecord *access);
LaneMask lanes_of_pass(const Moment *at, const AccessRecord *access, int pass);
/* The pass that is served now: NONE before the first, and `passes` after the last. */
int current_pass(const Moment *at, const AccessRecord *access);

/* The access being served, or else the latest; once all is done, the costliest. It keeps to the
 * scene's warp and line, if those are chosen. NULL if there is none to show. */
const AccessRecord *shown_access(const Moment *at, AccessFamily family);
/* The most passes or sectors of any access, judged by a sample from the whole trace. */
int costliest_access(const Moment *at, AccessFamily family);
/* For View.next_change: the next issue, pass or finished sector. */
Cycle next_access_change(const Scene *scene, Cycle cycle);

/* "Warp 0 loads tile[i * 4]" */
Words access_title(const Moment *at, const AccessRecord *access);
/* What a lane's address is in the source's terms: "tile[1][4]", "points[3].x". */
Words element_words(const Moment *at, const AccessRecord *access, int lane);

/* The scalar or pointer at byte `offset` of a value, or NULL for padding. Appends the way to it,
 * such as "[2].x", to `path` unless that is NULL. It stops at a part of `least_bytes` or fewer. */
const DataType *type_part(const DataType *type, uint64_t offset, uint64_t least_bytes, Text *path);
