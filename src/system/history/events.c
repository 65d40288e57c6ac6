/* Finds events by one pass over the records: each offers the cycles at which something of the
 * wanted kind happens, and the search keeps the nearest. */
#include "system/history/events.h"

typedef struct {
    const Trace *trace;
    const Program *program;
    EventFilter filter;
    Cycle cycle, nearest;
    bool is_forward;
} EventSearch;

const char *event_kind_name(EventKind kind)
{
    static const char *const names[] = {
#define X(name, word) word,
        EVENT_KINDS(X)
#undef X
    };
    assert(kind < EVENT_KIND_COUNT);
    return names[kind];
}

static void offer(EventSearch *search, EventKind kind, Cycle cycle)
{
    if (kind != search->filter.kind || cycle == NEVER)
        return;
    if (search->is_forward
            ? cycle > search->cycle && cycle < search->nearest
            : cycle < search->cycle && (search->nearest == NEVER || cycle > search->nearest))
        search->nearest = cycle;
}

static void offer_access(EventSearch *search, const IssueRecord *issue, Opcode op)
{
    const AccessRecord *access = &search->trace->accesses.items[issue->access];
    if (access->space == SPACE_SHARED && op != OP_ATOMIC)
        offer(search, op == OP_STORE ? EVENT_SHARED_STORE : EVENT_SHARED_LOAD, issue->cycle);
    if (access->space == SPACE_GLOBAL && op != OP_ATOMIC)
        offer(search, op == OP_STORE ? EVENT_GLOBAL_STORE : EVENT_GLOBAL_LOAD, issue->cycle);
    if (op != OP_STORE)
        offer(search, EVENT_DATA_BACK, issue->done);
    if (access->passes > access->ideal_passes)
        offer(search, EVENT_CONFLICT, issue->cycle);
    for (int i = 0; i < access->passes; i++)
        offer(search, EVENT_PASS, access->first_pass + (Cycle)i * access->pass_interval);
    /* One miss for each load: the moment at which the first cache turns a sector away. */
    for (int i = 0; i < access->sector_count && op != OP_STORE; i++) {
        const SectorRecord *sector = &search->trace->sectors.items[access->first_sector + i];
        if (sector->served_by > 0) {
            offer(search, EVENT_MISS, sector->handled[0]);
            break;
        }
    }
}

/* Lanes that ran before are joined by others that did not. */
static bool reconverges(const IssueRecord *issue, const IssueRecord *previous)
{
    return previous && (issue->lanes & previous->lanes) && (issue->lanes & ~previous->lanes);
}

static void offer_issue(EventSearch *search, const IssueRecord *issue, const IssueRecord *previous)
{
    const Instruction *instruction = &search->program->code.items[issue->pc];
    if (search->filter.line && instruction->span.line != search->filter.line)
        return;
    offer(search, EVENT_INSTRUCTION, issue->cycle);
    if (instruction->op == OP_BRANCH && instruction->guard != NONE)
        offer(search, EVENT_BRANCH, issue->cycle);
    if (instruction->op == OP_BARRIER)
        offer(search, EVENT_BARRIER, issue->cycle);
    if (instruction->op == OP_ATOMIC)
        offer(search, EVENT_ATOMIC, issue->cycle);
    if (issue->diverged)
        offer(search, EVENT_DIVERGENCE, issue->cycle);
    if (reconverges(issue, previous))
        offer(search, EVENT_REUNION, issue->cycle);
    if (issue->access != NONE)
        offer_access(search, issue, instruction->op);
}

static void offer_warp(EventSearch *search, const WarpRecord *warp)
{
    const IssueRecord *previous = NULL;
    array_each (index, &warp->issues) {
        const IssueRecord *issue = &search->trace->issues.items[*index];
        if (search->is_forward && issue->cycle > search->nearest)
            break;
        if (!search->is_forward && issue->cycle >= search->cycle)
            break;
        offer_issue(search, issue, previous);
        previous = issue;
    }
}

static void offer_activity(EventSearch *search, const Activity *activity)
{
    if (activity->kind == ACTIVITY_FAILURE) {
        offer(search, EVENT_FAULT, activity->called);
    } else if (activity->kind == ACTIVITY_LAUNCH) {
        offer(search, EVENT_LAUNCH, activity->moving);
        offer(search, EVENT_LAUNCH_END, activity->end);
    } else {
        offer(search, EVENT_COPY, activity->start);
        offer(search, EVENT_COPY_MOVING, activity->moving);
        offer(search, EVENT_COPY_END, activity->end);
    }
}

static Cycle find(const History *history, EventFilter filter, Cycle cycle, bool is_forward)
{
    const Outcome *outcome = history_outcome(history);
    const Trace *trace = history_trace(history);
    const Program *program = system_options(history_system(history))->program;
    EventSearch search = {.trace = trace,
                          .program = program,
                          .filter = filter,
                          .cycle = cycle,
                          .nearest = NEVER,
                          .is_forward = is_forward};
    /* Going through the warps is the slow part, so it is skipped for the other kinds. */
    for (int i = 0; i < trace->warps.count && filter.kind < EVENT_BLOCK_START; i++)
        if (filter.warp == NONE || filter.warp == i)
            offer_warp(&search, &trace->warps.items[i]);
    array_each (block, &trace->blocks) {
        offer(&search, EVENT_BLOCK_START, block->start);
        offer(&search, EVENT_BLOCK_END, block->end);
    }
    array_each (activity, &outcome->activities)
        offer_activity(&search, activity);
    if (outcome->fault.kind != FAULT_NONE)
        offer(&search, EVENT_FAULT, outcome->fault.cycle);
    return search.nearest;
}

Cycle event_after(const History *history, EventFilter filter, Cycle cycle)
{
    return find(history, filter, cycle, true);
}

Cycle event_before(const History *history, EventFilter filter, Cycle cycle)
{
    return find(history, filter, cycle, false);
}
