/* Accesses are recorded in the order of time, so those near a cycle are found by binary search and
 * a short look back. */
#include "view/query/access.h"

#include "view/query/changes.h"

int access_count_at(const Trace *trace, Cycle cycle)
{
    int low = 0, high = trace->accesses.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (trace->issues.items[trace->accesses.items[middle].issue].cycle <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* An access in which no lane took part has no passes and no sectors, and nothing to show. */
bool access_is_of(const AccessRecord *access, AccessFamily family)
{
    switch (family) {
    case FAMILY_BANKS: return access->space == SPACE_SHARED && access->passes > 0;
    case FAMILY_CONSTANT: return access->space == SPACE_CONSTANT && access->passes > 0;
    case FAMILY_SECTORS: return access->sector_count > 0;
    case FAMILY_ATOMICS: return access->mode == MODE_UPDATE && access->passes > 0;
    default: return true;
    }
}

const IssueRecord *access_issue(const ViewContext *at, const AccessRecord *access)
{
    return &at->trace->issues.items[access->issue];
}

const LaneRecord *access_lanes(const ViewContext *at, const AccessRecord *access)
{
    return &at->trace->lanes.items[access->first_lane];
}

const SectorRecord *access_sectors(const ViewContext *at, const AccessRecord *access)
{
    return &at->trace->sectors.items[access->first_sector];
}

const Instruction *access_instruction(const ViewContext *at, const AccessRecord *access)
{
    return instruction_at(at, access_issue(at, access)->pc);
}

bool access_writes(const ViewContext *at, const AccessRecord *access)
{
    Opcode op = access_instruction(at, access)->op;
    return op == OP_STORE || op == OP_ATOMIC;
}

static Cycle pass_cycle(const AccessRecord *access, int pass)
{
    return access->first_pass + (Cycle)pass * MAXIMUM(access->pass_interval, 1);
}

Cycle access_end(const ViewContext *at, const AccessRecord *access)
{
    if (access->sector_count == 0)
        return access->passes ? pass_cycle(access, access->passes) - 1
                              : access_issue(at, access)->cycle;
    Cycle end = 0;
    for (int i = 0; i < access->sector_count; i++)
        end = MAXIMUM(end, access_sectors(at, access)[i].done);
    return end;
}

Cycle lane_arrival(const ViewContext *at, const AccessRecord *access, int lane)
{
    const IssueRecord *issue = access_issue(at, access);
    return access->mode == MODE_READ ? issue->done
                                     : issue->cycle + access_lanes(at, access)[lane].served;
}

bool has_come(const ViewContext *at, Cycle cycle)
{
    return at->is_over || at->now >= cycle;
}

const uint8_t *lane_overwritten(const ViewContext *at, const AccessRecord *access, int lane)
{
    assert(access->first_overwritten != NONE);
    return &at->trace->overwritten.items[access->first_overwritten + lane * access->bytes];
}

const AccessRecord *issue_access(const ViewContext *at, const IssueRecord *issue)
{
    return issue && issue->access != NONE
               ? &at->trace->accesses.items[issue->access + issue->access_count - 1]
               : NULL;
}

LaneMask lanes_of_pass(const ViewContext *at, const AccessRecord *access, int pass)
{
    LaneMask lanes = 0;
    each_lane (lane, access_issue(at, access)->executed)
        if (access_lanes(at, access)[lane].pass == pass)
            lanes |= (LaneMask)1 << lane;
    return lanes;
}

int current_pass(const ViewContext *at, const AccessRecord *access)
{
    if (at->is_over || at->now >= pass_cycle(access, access->passes))
        return access->passes;
    if (at->now < access->first_pass)
        return NONE;
    return (int)((at->now - access->first_pass) / MAXIMUM(access->pass_interval, 1));
}

static int access_cost(const AccessRecord *access)
{
    return access->sector_count ? access->sector_count : access->passes;
}

/* Of two that cost the same, a load says more: it is what the warp waits for. */
static bool is_costlier(const ViewContext *at, const AccessRecord *access,
                        const AccessRecord *other)
{
    if (!other || access_cost(access) != access_cost(other))
        return !other || access_cost(access) > access_cost(other);
    return !access_writes(at, access) && access_writes(at, other);
}

/* Earlier launches, and what came before the zero, belong to another part of the story. */
bool access_is_in_scene(const ViewContext *at, const AccessRecord *access, AccessFamily family)
{
    const IssueRecord *issue = access_issue(at, access);
    return access_is_of(access, family) &&
           (!at->scene->preparation || issue->cycle >= at->scene->axis.start) &&
           (!at->record || at->trace->warps.items[issue->warp].launch >= at->record->launch);
}

static bool is_candidate(const ViewContext *at, const AccessRecord *access, AccessFamily family,
                         int line)
{
    const IssueRecord *issue = access_issue(at, access);
    return access_is_in_scene(at, access, family) &&
           (at->scene->warp == NONE || issue->warp == at->warp) &&
           (!line || line_at(at, issue->pc) == line);
}

/* The scene's line, if it makes such accesses at all; else 0. */
static int line_to_keep_to(const ViewContext *at, AccessFamily family, int issued)
{
    int end = MINIMUM(issued + RECENT_ACCESSES, at->trace->accesses.count);
    for (int i = MAXIMUM(0, issued - RECENT_ACCESSES); at->scene->line && i < end; i++)
        if (is_candidate(at, &at->trace->accesses.items[i], family, at->scene->line))
            return at->scene->line;
    return 0;
}

static bool is_resting(const ViewContext *at)
{
    return at->is_over || !at->record || at->now > at->record->end;
}

/* Whether `earlier` comes from another instruction of the same warp and line, and in the same
 * direction, as the two loads of `a[i] * b[j]` do. */
static bool is_sibling(const ViewContext *at, const AccessRecord *earlier,
                       const AccessRecord *later)
{
    const IssueRecord *first = access_issue(at, earlier), *second = access_issue(at, later);
    return first->warp == second->warp && first->pc < second->pc && earlier->mode == later->mode &&
           line_at(at, first->pc) == line_at(at, second->pc) && first->done > second->cycle;
}

const AccessRecord *shown_access(const ViewContext *at, AccessFamily family)
{
    int issued = access_count_at(at->trace, at->revealed);
    int line = line_to_keep_to(at, family, issued);
    const AccessRecord *latest = NULL, *costliest = NULL, *served = NULL, *sibling = NULL;
    for (int i = issued - 1; i >= MAXIMUM(0, issued - RECENT_ACCESSES); i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        if (!is_candidate(at, access, family, line))
            continue;
        if (!latest)
            latest = access;
        if (family == FAMILY_SECTORS && is_sibling(at, access, latest) &&
            is_costlier(at, access, sibling ? sibling : latest))
            sibling = access;
        if (is_costlier(at, access, costliest))
            costliest = access;
        /* Passes are served in order, so the oldest that is unfinished has its turn. */
        if (family != FAMILY_SECTORS && current_pass(at, access) < access->passes)
            served = access;
    }
    if (served)
        return served;
    /* Racers are compared by their worst cases, since their latest accesses need not correspond. */
    return is_resting(at) || at->is_race ? costliest : sibling ? sibling : latest;
}

const AccessRecord *companion_access(const ViewContext *at, const AccessRecord *shown)
{
    int issued = access_count_at(at->trace, at->revealed);
    const AccessRecord *found = NULL;
    for (int i = issued - 1; i >= MAXIMUM(0, issued - RECENT_ACCESSES); i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        if (is_candidate(at, access, FAMILY_SECTORS, 0) &&
            (is_resting(at) ? access_writes(at, access) != access_writes(at, shown)
                            : is_sibling(at, access, shown) || is_sibling(at, shown, access)) &&
            is_costlier(at, access, found))
            found = access;
    }
    return found;
}

int costliest_access(const ViewContext *at, AccessFamily family)
{
    int most = 0, count = at->trace->accesses.count;
    /* An odd step does not fall in with loops of two or four accesses. */
    for (int i = 0; i < count; i += count / RECENT_ACCESSES | 1)
        if (access_is_of(&at->trace->accesses.items[i], family))
            most = MAXIMUM(most, access_cost(&at->trace->accesses.items[i]));
    return most;
}

Cycle next_value_change(const Scene *scene, Cycle cycle)
{
    const Trace *trace = history_trace(scene->history);
    Cycle next = next_issue(scene, cycle);
    int issued = access_count_at(trace, cycle);
    for (int i = issued - 1; i >= MAXIMUM(0, issued - LATEST_ACCESSES) && next > cycle + 1; i--) {
        const AccessRecord *access = &trace->accesses.items[i];
        const IssueRecord *issue = &trace->issues.items[access->issue];
        offer_cycle(&next, cycle, issue->done);
        each_lane (lane, access->mode == MODE_READ ? 0 : issue->executed)
            offer_cycle(&next, cycle,
                        issue->cycle + trace->lanes.items[access->first_lane + lane].served);
    }
    return next;
}

Cycle next_access_change(const Scene *scene, Cycle cycle)
{
    const Trace *trace = history_trace(scene->history);
    Cycle next = next_value_change(scene, cycle);
    int issued = access_count_at(trace, cycle);
    for (int i = issued - 1; i >= MAXIMUM(0, issued - LATEST_ACCESSES) && next > cycle + 1; i--) {
        const AccessRecord *access = &trace->accesses.items[i];
        for (int pass = 0; access->passes && pass <= access->passes; pass++)
            offer_cycle(&next, cycle, pass_cycle(access, pass));
        for (int j = 0; j < access->sector_count; j++) {
            const SectorRecord *sector = &trace->sectors.items[access->first_sector + j];
            offer_cycle(&next, cycle, sector->done);
            for (int level = 0; level <= sector->served_by; level++) {
                offer_cycle(&next, cycle, sector->arrives[level]);
                offer_cycle(&next, cycle, sector->handled[level]);
                offer_cycle(&next, cycle, sector->leaves[level]);
            }
        }
    }
    return next;
}

const Site *access_site(const ViewContext *at, const AccessRecord *access)
{
    int site = access_instruction(at, access)->site;
    return site == NONE ? NULL : &at->program->sites.items[site];
}

bool access_is_fetch(const ViewContext *at, const AccessRecord *access)
{
    return access_instruction(at, access)->op == OP_TEXTURE;
}
