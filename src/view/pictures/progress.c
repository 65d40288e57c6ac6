/* A racer at a glance: its cycles in big digits, the work done, and how busy its units are. */
#include "view/query/progress.h"
#include "analysis/metrics.h"
#include "base/numbers.h"
#include "view/canvas/big.h"
#include "view/narrate/labels.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

/* Racers leave room for the usual number of gauges, so that their bars are equally thick. */
enum { USUAL_GAUGES = 5, LABEL_COLUMNS = 12, PERCENT_COLUMNS = 5, MAX_GAUGES = 6 };

typedef struct Gauge {
    const char *label;
    double share;
    Role role;
} Gauge;

/* Each unit's work so far, against what the SMs in use could have done in the time. */
static int gauges_of(const ViewContext *at, Gauge gauges[MAX_GAUGES])
{
    const GpuSpec *spec = at->spec;
    Counters now = counters_so_far(at), end = counters_at_end(at);
    /* The current cycle counts too, since its work is in the counters. */
    double cycles = (double)launch_cycles(at) + 1;
    double sm_cycles = cycles * (at->whole_run ? MAXIMUM(1, at->whole_run->sms_used) : 1);
    int count = 0;
    gauges[count++] = (Gauge){.label = PHRASE("work done"),
                              .share = work_done(at),
                              .role = at->is_over ? ROLE_DONE : ROLE_ACTIVE};
    /* On the race's common clock: this bar tells the result once both have finished. */
    if (at->is_race)
        gauges[count++] =
            (Gauge){.label = PHRASE("time taken"), .share = time_taken(at), .role = ROLE_FIGURE};
    /* A beginner has not met the units yet. */
    if (at->scene->audience.is_introductory)
        return count;
    if (shared_requests(&end))
        gauges[count++] =
            (Gauge){.label = PHRASE("banks busy"),
                    .share = (double)shared_wavefronts(&now) * spec->shared.pass_cycles / sm_cycles,
                    .role = ROLE_ACTIVE};
    if (dram_bytes(&end))
        gauges[count++] =
            (Gauge){.label = PHRASE("DRAM busy"),
                    .share = (double)dram_bytes(&now) / spec->dram.bytes_per_cycle / cycles,
                    .role = ROLE_ACTIVE};
    if (at->launch)
        gauges[count++] = (Gauge){.label = PHRASE("issue slots"),
                                  .share = (double)now.instructions / sm_cycles / spec->schedulers /
                                           MAXIMUM(1, spec->issue_width),
                                  .role = ROLE_ACTIVE};
    if (end.branches || end.predicated_off)
        gauges[count++] =
            (Gauge){.label = PHRASE("lane use"), .share = lane_use(at, &now), .role = ROLE_ACTIVE};
    assert(count <= MAX_GAUGES);
    return count;
}

static void draw_gauge(const ViewContext *at, Pane pane, Gauge gauge, bool is_packed)
{
    double share = at->scene->hide_outcome ? 0 : MINIMUM(1, gauge.share);
    int row = (pane.height - 1) / 2;
    pane_text(pane, row, 0, gauge.role, tr(at->phrases, gauge.label));
    Pane bar = pane_part(pane, 0, LABEL_COLUMNS, pane.width - LABEL_COLUMNS - PERCENT_COLUMNS,
                         pane.height);
    if (is_packed)
        draw_squares(bar, share, gauge.role, MARK_IDLE);
    else
        draw_bar(bar, share, gauge.role);
    if (!at->scene->hide_outcome)
        pane_right(pane, row, pane.width, ROLE_STRONG, "%d%%", percent_of(share, 1));
}

/* In cycles, or in microseconds with as many decimals as suit the whole axis. */
static ShortString clock_digits(const ViewContext *at, Cycle cycles)
{
    if (!at->scene->axis.counts_seconds)
        return format_count(cycles);
    double whole = machine_microseconds(at->machine, at->scene->axis.end - at->scene->axis.start);
    return short_format("%.*f", (whole < 10) + (whole < 1000),
                        machine_microseconds(at->machine, cycles));
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    ShortString cycles = clock_digits(at, elapsed_cycles(at));
    ShortString headline = stopwatch_text(at);
    /* The digits get the room that they will need at the end, so that the bars keep their width. */
    ShortString widest = clock_digits(at, axis_last(at) - scene->axis.start);
    int scale = pane.height > 7 && big_width(widest.text, 2) < pane.width / 3 ? 2 : 1;
    int digits = scene->hide_outcome ? 0 : big_width(widest.text, scale) + 3;
    if (pane.height <= big_height(1) || digits > pane.width / 2) {
        digits = 0;
        headline = short_format("%s%s", ending_prefix(at), elapsed_text(at).text);
    }
    Pane body = draw_title(at, pane, tr(at->phrases, "Progress"), headline.text);
    if (digits) {
        pane_big(body, 0, body.width - big_width(cycles.text, scale), scale,
                 has_faulted(at) ? ROLE_BAD
                 : at->is_over   ? ROLE_DONE
                                 : ROLE_FIGURE,
                 cycles.text);
        pane_right(body, big_height(scale), body.width, ROLE_FAINT, "%s",
                   scene->axis.counts_seconds ? "µs" : tr(at->phrases, "cycles"));
        body.width = MAXIMUM(0, body.width - digits);
    }
    Gauge gauges[MAX_GAUGES];
    int count = gauges_of(at, gauges);
    bool may_differ = at->is_race && !scene->audience.is_introductory;
    int height =
        CLAMP((body.height + 1) / (may_differ ? MAXIMUM(count, USUAL_GAUGES) : count), 1, 3);
    for (int i = 0; i < count; i++)
        draw_gauge(at, pane_part(body, i * height, 0, body.width, MAXIMUM(1, height - 1)),
                   gauges[i], height == 1);
}

static Heights measure(const Scene *scene, int width)
{
    (void)scene;
    (void)width;
    return (Heights){
        .least = 2, .good = 1 + USUAL_GAUGES, .most = 2 * USUAL_GAUGES, .step = USUAL_GAUGES - 1};
}

const View progress_view = {
    .name = "progress",
    .title = PHRASE("Progress"),
    .least_width = 30,
    .measure = measure,
    .draw = draw,
    .next_change = next_issue,
};
