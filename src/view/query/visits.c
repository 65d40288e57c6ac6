/* Folds a warp's issues into visits, and fills in the lines that it passed over or has yet to
 * reach, so that code without loops keeps each line in its row from the first cycle to the last. */
#include "view/query/visits.h"

#include "view/query/excerpt.h"
#include "view/query/warps.h"

/* Enough to fill the highest pane with lines of many instructions. */
enum { ISSUES_LOOKED_AT = 1500, MAX_OPEN_SPLITS = 64 };

typedef struct VisitBuilder {
    const ViewContext *at;
    LineVisits visits;
    int run_start; /* The first visit since the lanes changed or a branch was taken. */
    struct {
        LaneMask lanes;
        int pc;
    } splits[MAX_OPEN_SPLITS];
    int depth;
} VisitBuilder;

/* A split is over once all of its lanes that are still alive run together again: they have
 * reconverged. Returns how many end at this issue. */
static int close_splits(VisitBuilder *builder, const IssueRecord *issue)
{
    int joins = 0;
    while (builder->depth &&
           !(builder->splits[builder->depth - 1].lanes & issue->alive & ~issue->lanes)) {
        builder->depth--;
        joins++;
    }
    return joins;
}

/* Lanes that leave a loop one after another all meet at its end: that is one split. */
static bool open_split(VisitBuilder *builder, const IssueRecord *issue)
{
    if (!issue->diverged || builder->depth == MAX_OPEN_SPLITS ||
        (builder->depth && line_at(builder->at, builder->splits[builder->depth - 1].pc) ==
                               line_at(builder->at, issue->pc)))
        return false;
    builder->splits[builder->depth].lanes = issue->lanes;
    builder->splits[builder->depth++].pc = issue->pc;
    return true;
}

/* The optimiser shuffles the instructions of a stretch; they are put back in the source's order. */
static int place_visit(VisitBuilder *builder, LineVisit visit)
{
    __typeof__(builder->visits.list) *list = &builder->visits.list;
    for (int i = builder->run_start; i < list->count; i++)
        if (list->items[i].line == visit.line && list->items[i].source == visit.source &&
            list->items[i].lanes == visit.lanes)
            return i;
    int place = list->count;
    array_push(list, visit);
    while (builder->at->program->is_optimised && place > builder->run_start &&
           !list->items[place - 1].joins && list->items[place - 1].line > visit.line) {
        list->items[place] = list->items[place - 1];
        list->items[--place] = visit;
    }
    return place;
}

static void fold_issue(VisitBuilder *builder, const IssueRecord *issue, const IssueRecord *previous)
{
    const Instruction *instruction = instruction_at(builder->at, issue->pc);
    LineVisits *visits = &builder->visits;
    bool is_same_path = previous && previous->lanes == issue->lanes;
    bool is_plain_jump = instruction->op == OP_BRANCH && instruction->guard == NONE;
    LaneMask lanes = working_lanes(builder->at, issue);
    /* A loop's step and its test are one visit, though a jump lies between them. */
    if (!is_same_path || issue->pc != previous->pc + 1)
        builder->run_start =
            visits->list.count - (is_same_path &&
                                  line_at(builder->at, previous->pc) == instruction->span.line &&
                                  visits->current == visits->list.count - 1);
    /* Jumps and instructions that no lane executes are the compiler's doing, and count towards the
     * current visit. */
    if (visits->current == NONE || !is_same_path ||
        (!is_plain_jump && instruction->span.source && lanes)) {
        int depth = builder->depth, joins = close_splits(builder, issue);
        visits->current = place_visit(builder, (LineVisit){.source = instruction->span.source,
                                                           .line = instruction->span.line,
                                                           .lanes = lanes,
                                                           .predicated_off = issue->lanes & ~lanes,
                                                           .depth = depth,
                                                           .joins = joins});
    }
    assert(visits->current != NONE);
    visits->list.items[visits->current].instructions++;
    if (open_split(builder, issue))
        visits->list.items[visits->current].splits = true;
}

static void add_lines(LineVisits *visits, Excerpt kernel, int from, int to, LineVisit like)
{
    for (int line = from; line <= to; line++)
        if (line_has_words(kernel.source, line))
            array_push(&visits->list, (LineVisit){.source = kernel.source,
                                                  .line = line,
                                                  .depth = like.depth,
                                                  .is_ahead = like.is_ahead});
}

/* Adds the lines that were skipped and those still to come. Without the start of the warp in sight,
 * a line that is missing may well have run, so it is not shown as skipped. */
static LineVisits with_other_lines(const VisitBuilder *builder, bool is_from_start)
{
    Excerpt kernel = kernel_excerpt(builder->at);
    LineVisits visits = {.current = NONE};
    int reached = kernel.first;
    for (int i = 0; i < builder->visits.list.count; i++) {
        LineVisit visit = builder->visits.list.items[i];
        if (visit.source == kernel.source && visit.line > reached && visit.line <= kernel.last) {
            if (is_from_start)
                add_lines(&visits, kernel, reached + 1, visit.line - 1, visit);
            reached = visit.line;
        }
        if (i == builder->visits.current)
            visits.current = visits.list.count;
        array_push(&visits.list, visit);
    }
    add_lines(&visits, kernel, reached + 1, kernel.last - 1,
              (LineVisit){.depth = builder->depth, .is_ahead = true});
    if (reached < kernel.last)
        array_push(&visits.list, (LineVisit){.source = kernel.source,
                                             .line = kernel.last,
                                             .depth = builder->depth,
                                             .is_ahead = true});
    return visits;
}

/* The warp's first path is the one that runs next. The lanes of the others wait at their own
 * lines. */
static void mark_waiting(const ViewContext *at, LineVisits *visits)
{
    const Warp *warp = live_warp(at, at->warp);
    const IssueRecord *issue = latest_issue(at, at->warp);
    if (!warp || !issue || warp->paths.count == 0)
        return;
    array_each (path, &warp->paths) {
        LaneMask waiting =
            path->lanes & ~(issue->diverged ? warp->paths.items[0].lanes : issue->lanes);
        for (int i = visits->list.count - 1; i > visits->current; i--)
            if (visits->list.items[i].line == line_at(at, path->pc))
                visits->list.items[i].waiting |= waiting;
    }
}

LineVisits visits_of(const ViewContext *at)
{
    VisitBuilder builder = {.at = at, .visits.current = NONE};
    int end = at->record ? warp_issue_count(at->trace, at->warp, at->now) : 0;
    int first = MAXIMUM(0, end - ISSUES_LOOKED_AT);
    const IssueRecord *previous = NULL;
    for (int i = first; i < end; i++) {
        const IssueRecord *issue = &at->trace->issues.items[at->record->issues.items[i]];
        fold_issue(&builder, issue, previous);
        previous = issue;
    }
    LineVisits visits =
        at->launch ? with_other_lines(&builder, first == 0) : (LineVisits){.current = NONE};
    array_free(&builder.visits.list);
    mark_waiting(at, &visits);
    return visits;
}
