/* The latest launches under the machine's roofline (see analysis/roofline.h). */
#include "view/widgets/roofline.h"
#include "analysis/metrics.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/title.h"

#include <math.h>

/* Earlier launches stay in the picture, so that a change to a kernel shows as a move. */
enum { MAX_POINTS = 6 };

/* Where a launch stands by what it has done so far. */
static RooflinePoint point_of(const ViewContext *at, const Run *run)
{
    if (!run || run->start > at->revealed)
        return (RooflinePoint){0};
    Counters sum = run_counters(run, at->program);
    return roofline_point(
        &sum, machine_microseconds(at->machine, MINIMUM(at->now, run->end) - run->start));
}

/* Where the launch would stand if DRAM moved only the bytes that its lanes asked for. The intensity
 * is 0 unless that is far enough away to tell. */
static RooflinePoint useful_point(const ViewContext *at)
{
    Counters sum = counters_so_far(at);
    RooflinePoint point = point_of(at, at->run);
    int64_t wanted = sum.global_load_bytes + sum.global_store_bytes + sum.global_atomic_bytes;
    bool is_wasteful =
        2 * dram_bytes(&sum) > 3 * wanted && !local_sectors(&sum) && !sum.texture_sectors;
    point.intensity =
        is_wasteful && point.gflops > 0 ? share_of((double)sum.flops, (double)wanted) : 0;
    return point;
}

/* Its name goes under it, where it hides no part of the roof. */
static void draw_launch(const Plot *plot, RooflinePoint point, const char *name)
{
    double x = roofline_x(plot, point);
    int row = plot_row(plot, point.gflops) + 1;
    bool is_low = row >= plot->area.height;
    plot_point(plot, x, point.gflops, (Mark){GLYPH_DATA, ROLE_FIGURE}, is_low ? name : NULL);
    pane_text(plot->area, row, MINIMUM(plot_column(plot, x), plot->area.width - utf8_width(name)),
              ROLE_FIGURE, name);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Roofline roof = roofline_of(at->spec);
    RooflinePoint own = point_of(at, at->run);
    ShortString headline =
        short_format(tr(at->phrases, "%d%% of its roof"),
                     percent_of(own.gflops, roofline_ceiling(roof, own.intensity)));
    Pane body =
        draw_title(at, pane, tr(at->phrases, "Roofline"), own.gflops > 0 ? headline.text : NULL);
    Plot plot = draw_roofline(body, roof, INFINITY);
    if (plot.area.height > 3)
        pane_text(plot.area, 0, 0, ROLE_FAINT, GLYPH_UP " GFLOP/s");
    pane_right(plot.area, plot.area.height - 1, plot.area.width, ROLE_FAINT, "%s " GLYPH_POINTER,
               tr(at->phrases, "FLOP for each DRAM byte"));
    for (int id = at->launch ? MAXIMUM(0, at->launch->id - MAX_POINTS + 1) : 0;
         at->launch && id <= at->launch->id; id++) {
        const Run *run = system_run(at->system, id);
        RooflinePoint point = point_of(at, run);
        if (point.gflops > 0 && run->end > scene->axis.start)
            draw_launch(&plot, point, run->launch.kernel->name);
    }
    RooflinePoint useful = useful_point(at);
    if (useful.intensity > 0)
        plot_point(&plot, roofline_x(&plot, useful), useful.gflops, (Mark){"◇", ROLE_FIGURE},
                   tr(at->phrases, "by its useful bytes"));
}

static Heights measure(const Scene *scene, int width)
{
    return (Heights){
        .least = 6, .good = scene->race.label ? RACER_ROWS : 10, .most = MAXIMUM(14, width / 3)};
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    RooflinePoint point = point_of(at, at->run);
    Roofline roof = roofline_of(at->spec);
    if (!(point.gflops > 0))
        return false;
    if (isinf(point.intensity))
        return say(sentence, "%s",
                   tr(at->phrases,
                      "The kernel has needed nothing from DRAM, so only arithmetic can limit it."));
    say(sentence,
        roofline_ceiling(roof, point.intensity) < roof.gflops
            ? tr(at->phrases, "At %s FLOP a byte, DRAM sets the roof: %s GFLOP/s.")
            : tr(at->phrases, "At %s FLOP a byte, arithmetic sets the roof: %s GFLOP/s."),
        format_number(point.intensity).text,
        format_number(roofline_ceiling(roof, point.intensity)).text);
    Counters sum = counters_so_far(at);
    if (useful_point(at).intensity > 0)
        return say(sentence, "%s", tr(at->phrases, "It moves many bytes that no lane wants."));
    /* This is why the intensity is higher than the source suggests. */
    if (10 * sum.dram_write_bytes < 9 * sum.global_store_bytes)
        say(sentence, "%s", tr(at->phrases, "Results that are still in a cache do not count."));
    return true;
}

const View roofline_view = {
    .name = "roofline",
    .title = PHRASE("Roofline"),
    .least_width = 40,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_timeline_step,
};
