/* Where the time has gone so far. Things overlap, so each moment is charged to the most useful one
 * that was under way in it, and the shares add up to the whole. */
#include "base/numbers.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum { LABEL_COLUMNS = 22, TIME_COLUMNS = 10, PERCENT_COLUMNS = 6, MOST_ROWS = 4 };

typedef struct Edge {
    Cycle cycle;
    ActivityPhase phase;
    int change; /* In the number of such phases that are under way. */
} Edge;

/* The last entry is for moments without any phase. */
typedef struct TimeBreakdown {
    Cycle cycles[PHASE_COUNT + 1];
} TimeBreakdown;

static int compare_edges(const void *left, const void *right)
{
    Cycle a = ((const Edge *)left)->cycle, b = ((const Edge *)right)->cycle;
    return (a > b) - (a < b);
}

/* A sweep line: the starts and ends of all phases in order of time, with a count of those that are
 * open. Between two such edges nothing changes. */
static TimeBreakdown spending_until(const ViewContext *at, Cycle last)
{
    Cycle first = at->scene->axis.start;
    last = MAXIMUM(first, MINIMUM(last, at->outcome->last_cycle));
    ARRAY(Edge) edges = {0};
    array_each (activity, &at->outcome->activities) {
        PhaseSpans spans = phase_spans(at->machine, activity);
        for (const PhaseSpan *part = spans.items; part < spans.items + spans.count; part++) {
            array_push(
                &edges,
                (Edge){.cycle = CLAMP(part->from, first, last), .phase = part->phase, .change = 1});
            array_push(
                &edges,
                (Edge){.cycle = CLAMP(part->to, first, last), .phase = part->phase, .change = -1});
        }
    }
    array_push(&edges, (Edge){.cycle = last});
    qsort(edges.items, (size_t)edges.count, sizeof(Edge), compare_edges);
    TimeBreakdown spending = {0};
    int open[PHASE_COUNT] = {0};
    array_each (edge, &edges) {
        int phase = 0;
        while (phase < PHASE_BLOCKED && open[phase] <= 0)
            phase++;
        spending.cycles[phase < PHASE_BLOCKED ? phase : PHASE_COUNT] += edge->cycle - first;
        open[edge->phase] += edge->change;
        first = edge->cycle;
    }
    assert(first == last);
    array_free(&edges);
    return spending;
}

static int rows_of(const TimeBreakdown *whole)
{
    int rows = 0;
    for (int phase = 0; phase <= PHASE_COUNT; phase++)
        rows += whole->cycles[phase] > 0;
    return MAXIMUM(1, rows);
}

static void draw_share(const ViewContext *at, Pane pane, ActivityPhase phase, Cycle cycles,
                       bool is_packed)
{
    Cycle length = axis_last(at) - at->scene->axis.start;
    int row = (pane.height - 1) / 2;
    Mark mark = phase == PHASE_COUNT ? MARK_IDLE : phase_mark(phase);
    /* A kernel's time is usually quoted with its set-up, which has its own row here. */
    const char *name = phase == PHASE_COUNT    ? PHRASE("all else")
                       : phase == PHASE_KERNEL ? PHRASE("threads run")
                                               : phase_name(phase);
    pane_text(pane, row, draw_mark(pane, row, 0, mark) + 1, mark.style & STYLE_ROLE,
              tr(at->phrases, name));
    Pane bar = pane_part(pane, 0, LABEL_COLUMNS,
                         pane.width - LABEL_COLUMNS - TIME_COLUMNS - PERCENT_COLUMNS, pane.height);
    double share = (double)cycles / (double)MAXIMUM(1, length);
    if (is_packed)
        draw_squares(bar, share, mark.style & STYLE_ROLE, MARK_IDLE);
    else
        draw_bar(bar, share, mark.style & STYLE_ROLE);
    if (cycles == 0)
        return;
    pane_right(pane, row, pane.width - PERCENT_COLUMNS, ROLE_STRONG, "%s",
               duration_text(at, cycles).text);
    pane_right(pane, row, pane.width, ROLE_FAINT, "%d%%",
               percent_of((double)cycles, (double)elapsed_cycles(at)));
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Pane body = draw_title(at, pane, tr(at->phrases, "Where the time goes"), NULL);
    TimeBreakdown whole = spending_until(at, at->outcome->last_cycle),
                  so_far = spending_until(at, at->revealed);
    int height = CLAMP((body.height + 1) / rows_of(&whole), 1, MOST_ROWS);
    for (int phase = 0; phase <= PHASE_COUNT; phase++)
        if (whole.cycles[phase] > 0)
            draw_share(at,
                       pane_part(take_top(&body, height), 0, 0, body.width, MAXIMUM(1, height - 1)),
                       (ActivityPhase)phase, so_far.cycles[phase], height == 1);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    const ViewContext *at = context_of(scene);
    TimeBreakdown whole = spending_until(at, at->outcome->last_cycle);
    int rows = rows_of(&whole);
    return (Heights){
        .least = 1 + rows, .good = 1 + rows, .most = 1 + MOST_ROWS * rows, .step = rows};
}

const View spending_view = {
    .name = "spending",
    .title = PHRASE("Where the time goes"),
    .least_width = 50,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_timeline,
    .next_change = next_timeline_step,
    .steps_by_event = true,
};
