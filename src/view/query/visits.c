/* Folds a warp's issues into visits, and fills in the lines that it passed over or has yet to
 * reach, so that code without loops keeps each line in its row from the first cycle to the last. */
#include "view/query/visits.h"

#include "view/code.h"

/* Enough to fill the highest pane with lines of many instructions. */
enum { ISSUES_LOOKED_AT = 1500, MAX_OPEN_SPLITS = 64 };

typedef struct Folder {
    const Moment *at;
    Visits visits;
    int stretch; /* The first visit since the lanes changed or a branch was taken. */
    struct {
        LaneMask lanes;
        int pc;
    } splits[MAX_OPEN_SPLITS];
    int depth;
} Folder;

static int close_splits(Folder *folder, const IssueRecord *issue)
{
    int joins = 0;
    while (folder->depth &&
           !(folder->splits[folder->depth - 1].lanes & issue->alive & ~issue->lanes)) {
        folder->depth--;
        joins++;
    }
    return joins;
}

/* Lanes that leave a loop one after another all meet at its end: that is one split. */
static bool open_split(Folder *folder, const IssueRecord *issue)
{
    if (!issue->diverged || folder->depth == MAX_OPEN_SPLITS ||
        (folder->depth && line_at(folder->at, folder->splits[folder->depth - 1].pc) ==
                              line_at(folder->at, issue->pc)))
        return false;
    folder->splits[folder->depth].lanes = issue->lanes;
    folder->splits[folder->depth++].pc = issue->pc;
    return true;
}

/* The optimiser shuffles the instructions of a stretch; they are put back in the source's order. */
static int place_visit(Folder *folder, Visit visit)
{
    __typeof__(folder->visits.list) *list = &folder->visits.list;
    for (int i = folder->stretch; i < list->count; i++)
        if (list->items[i].line == visit.line && list->items[i].source == visit.source &&
            list->items[i].lanes == visit.lanes)
            return i;
    int place = list->count;
    array_push(list, visit);
    while (folder->at->program->is_optimised && place > folder->stretch &&
           !list->items[place - 1].joins && list->items[place - 1].line > visit.line) {
        list->items[place] = list->items[place - 1];
        list->items[--place] = visit;
    }
    return place;
}

static void fold_issue(Folder *folder, const IssueRecord *issue, const IssueRecord *previous)
{
    const Instruction *instruction = instruction_at(folder->at, issue->pc);
    Visits *visits = &folder->visits;
    bool is_same_path = previous && previous->lanes == issue->lanes;
    bool is_plain_jump = instruction->op == OP_BRANCH && instruction->guard == NONE;
    LaneMask lanes = working_lanes(folder->at, issue);
    /* A loop's step and its test are one visit, though a jump lies between them. */
    if (!is_same_path || issue->pc != previous->pc + 1)
        folder->stretch =
            visits->list.count - (is_same_path &&
                                  line_at(folder->at, previous->pc) == instruction->span.line &&
                                  visits->current == visits->list.count - 1);
    if (visits->current == NONE || !is_same_path ||
        (!is_plain_jump && instruction->span.source && lanes)) {
        int depth = folder->depth, joins = close_splits(folder, issue);
        visits->current =
            place_visit(folder, (Visit){instruction->span.source, instruction->span.line, lanes,
                                        .depth = depth, .joins = joins});
    }
    visits->list.items[visits->current].instructions++;
    if (open_split(folder, issue))
        visits->list.items[visits->current].splits = true;
}

static void add_lines(Visits *visits, Excerpt kernel, int from, int to, Visit like)
{
    for (int line = from; line <= to; line++)
        if (line_has_words(kernel.source, line))
            array_push(&visits->list, (Visit){kernel.source, line, .depth = like.depth,
                                              .is_ahead = like.is_ahead});
}

static Visits with_other_lines(const Folder *folder, bool is_from_start)
{
    Excerpt kernel = kernel_excerpt(folder->at);
    Visits visits = {.current = NONE};
    int reached = kernel.first;
    for (int i = 0; i < folder->visits.list.count; i++) {
        Visit visit = folder->visits.list.items[i];
        if (visit.source == kernel.source && visit.line > reached && visit.line <= kernel.last) {
            if (is_from_start)
                add_lines(&visits, kernel, reached + 1, visit.line - 1, visit);
            reached = visit.line;
        }
        if (i == folder->visits.current)
            visits.current = visits.list.count;
        array_push(&visits.list, visit);
    }
    add_lines(&visits, kernel, reached + 1, kernel.last - 1,
              (Visit){.depth = folder->depth, .is_ahead = true});
    if (reached < kernel.last)
        array_push(&visits.list,
                   (Visit){kernel.source, kernel.last, .depth = folder->depth, .is_ahead = true});
    return visits;
}

static void mark_waiting(const Moment *at, Visits *visits)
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

Visits visits_of(const Moment *at)
{
    Folder folder = {at, .visits.current = NONE};
    int end = at->record ? warp_issue_count(at->trace, at->warp, at->now) : 0;
    int first = MAXIMUM(0, end - ISSUES_LOOKED_AT);
    const IssueRecord *previous = NULL;
    for (int i = first; i < end; i++) {
        const IssueRecord *issue = &at->trace->issues.items[at->record->issues.items[i]];
        fold_issue(&folder, issue, previous);
        previous = issue;
    }
    Visits visits = at->launch ? with_other_lines(&folder, first == 0) : (Visits){.current = NONE};
    array_free(&folder.visits.list);
    mark_waiting(at, &visits);
    return visits;
}
