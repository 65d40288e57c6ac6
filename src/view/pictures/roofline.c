/* The latest launches under the machine's roofline (see analysis/roofline.h). */
#include "view/widgets/roofline.h"
#include "base/numbers.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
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

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Roofline roof = roofline_of(at->spec);
    RooflinePoint own = point_of(at, at->run);
    ShortString headline =
        short_format(tr(at->phrases, "%d%% of its roof"),
                     percent_of(own.gflops, roofline_ceiling(roof, own.intensity)));
    Pane body = draw_title(
        at, pane,
        tr(at->phrases, at->is_race && pane.width < WIDE_PANE
                            ? PHRASE("Roofline")
                            : PHRASE("Roofline: GFLOP/s against FLOP for each DRAM byte")),
        own.gflops > 0 ? headline.text : NULL);
    Plot plot = draw_roofline(body, roof, INFINITY);
    draw_peak_label(pane_part(plot.area, plot.area.height - 1, 0, plot.area.width, 1), roof);
    for (int id = at->launch ? MAXIMUM(0, at->launch->id - MAX_POINTS + 1) : 0;
         at->launch && id <= at->launch->id; id++) {
        const Run *run = system_run(at->system, id);
        RooflinePoint point = point_of(at, run);
        if (point.gflops > 0 && run->end > scene->axis.start)
            plot_point(&plot, roofline_x(&plot, point), point.gflops,
                       (Mark){GLYPH_DATA, ROLE_FIGURE}, run->launch.kernel->name);
    }
}

static Heights measure(const Scene *scene, int width)
{
    return (Heights){
        .least = 6, .good = scene->race.label ? RACER_ROWS : 10, .most = CLAMP(width / 5, 14, 28)};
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
    return say(sentence,
               roofline_ceiling(roof, point.intensity) < roof.gflops
                   ? tr(at->phrases, "At %s FLOP a byte, DRAM sets the roof: %s GFLOP/s.")
                   : tr(at->phrases, "At %s FLOP a byte, arithmetic sets the roof: %s GFLOP/s."),
               format_number(point.intensity).text,
               format_number(roofline_ceiling(roof, point.intensity)).text);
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
