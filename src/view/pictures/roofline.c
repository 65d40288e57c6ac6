/* The roofline of Williams, Waterman and Patterson (2009): a kernel's speed against the work that
 * it does for each byte of DRAM traffic, under the limits of bandwidth and of arithmetic. */
#include "view/pictures/pictures.h"
#include "view/plot.h"

#include <math.h>

enum { MAX_POINTS = 6, FLOPS_A_LANE = 2 /* A multiply-add. */ };

typedef struct Roof {
    double gflops, gb_per_s;
} Roof;

typedef struct Point {
    double intensity, gflops;
} Point;

static Roof roof_of(const Moment *at)
{
    const GpuSpec *spec = at->spec;
    double gigahertz = spec->clock_mhz / 1e3;
    return (Roof){gigahertz * spec->sms * spec->units[UNIT_FP32].lanes * FLOPS_A_LANE,
                  gigahertz * spec->dram.bytes_per_cycle};
}

/* A kernel that DRAM never hears of has an infinite intensity. */
static Point point_of(const Moment *at, const Run *run)
{
    if (!run || run->start > at->now || at->scene->hide_outcome)
        return (Point){0};
    Counters sum = run_counters(run, at->program);
    double bytes = (double)(sum.dram_read_bytes + sum.dram_write_bytes);
    return (Point){bytes > 0 ? (double)sum.flops / bytes : INFINITY,
                   gb_per_s(at, (double)sum.flops, MINIMUM(at->now, run->end) - run->start)};
}

static double ceiling(Roof roof, Point point)
{
    return MINIMUM(roof.gflops, roof.gb_per_s * point.intensity);
}

static void draw(const Scene *scene, Pane pane)
{
    const Moment *at = moment_of(scene);
    Roof roof = roof_of(at);
    Point own = point_of(at, at->run);
    Words headline =
        words(tr(at->phrases, "%d%% of its roof"), percent(own.gflops, ceiling(roof, own)));
    Pane body = draw_title(
        at, pane,
        tr(at->phrases, at->is_race && pane.width < 110
                            ? PHRASE("Roofline")
                            : PHRASE("Roofline: GFLOP/s against FLOP for each DRAM byte")),
        own.gflops > 0 ? headline.text : NULL);
    double ridge = roof.gflops / roof.gb_per_s, least = 1.0 / 32, most = MAXIMUM(64, 8 * ridge);
    Plot plot = {{true, true, least, most}, {true, true, roof.gb_per_s * least / 2, roof.gflops}};
    plot_frame(&plot, body);
    for (int power = -2; pow(4, power) <= most; power++)
        plot_x_label(&plot, pow(4, power),
                     power < 0 ? words("1/%.0f", pow(4, -power)).text
                               : number_words(pow(4, power)).text);
    plot_line(&plot, least, roof.gb_per_s * least, ridge, roof.gflops, ROLE_SERIES_1);
    plot_line(&plot, ridge, roof.gflops, most, roof.gflops, ROLE_SERIES_2);
    plot_point(&plot, ridge, roof.gflops, (Mark){GLYPH_MARK, ROLE_SERIES_2}, NULL);
    pane_format(plot.area, 0, 0, ROLE_SERIES_1, "DRAM %s GB/s", number_words(roof.gb_per_s).text);
    pane_right(plot.area, plot.area.height - 1, plot.area.width, ROLE_SERIES_2, "FP32 %s GFLOP/s",
               number_words(roof.gflops).text);
    for (int id = at->launch ? MAXIMUM(0, at->launch->id - MAX_POINTS + 1) : 0;
         at->launch && id <= at->launch->id; id++) {
        const Run *run = system_run(at->system, id);
        Point point = point_of(at, run);
        if (point.gflops > 0 && run->end > scene->axis_start)
            plot_point(&plot, MINIMUM(point.intensity, most), point.gflops,
                       (Mark){GLYPH_DATA, ROLE_SELECTION}, run->launch.kernel->name);
    }
}

static Heights measure(const Scene *scene, int width)
{
    return (Heights){6, scene->label ? 7 : 10, CLAMP(width / 5, 14, 28)};
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const Moment *at = moment_of(scene);
    Point point = point_of(at, at->run);
    Roof roof = roof_of(at);
    if (!(point.gflops > 0))
        return false;
    if (isinf(point.intensity))
        return say(sentence, "%s",
                   tr(at->phrases,
                      "The kernel has needed nothing from DRAM, so only arithmetic can limit it."));
    return say(sentence,
               ceiling(roof, point) < roof.gflops
                   ? tr(at->phrases, "At %s FLOP a byte, DRAM sets the roof: %s GFLOP/s.")
                   : tr(at->phrases, "At %s FLOP a byte, arithmetic sets the roof: %s GFLOP/s."),
               number_words(point.intensity).text, number_words(ceiling(roof, point)).text);
}

const View roofline_view = {"roofline", PHRASE("Roofline"), 40, measure, draw,
                            narrate,    next_timeline_step};
