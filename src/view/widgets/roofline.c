/* Both axes are logarithmic, which makes the two limits straight lines. */
#include "view/widgets/roofline.h"

#include "base/numbers.h"
#include "base/utf8.h"

#include <math.h>

/* Above the slope, where no point can be, and as near its middle as the label fits. */
static void draw_slope_label(const Plot *plot, Roofline roofline)
{
    ShortString label = short_format("DRAM %s ", format_rate(roofline.gb_per_s).text);
    int width = utf8_width(label.text);
    double ridge = roofline_ridge(roofline), x = sqrt(plot->x.least * ridge);
    while (x < ridge && plot_column(plot, x) < width)
        x *= 1.1;
    int row = MAXIMUM(0, plot_row(plot, roofline_ceiling(roofline, x)) - 1);
    pane_right(plot->area, row, MAXIMUM(width, plot_column(plot, x)), ROLE_SERIES_1, "%s",
               label.text);
}

/* Above the flat roof, or under it where the roof is in the top row. */
static void draw_peak_label(const Plot *plot, Roofline roofline)
{
    int row = plot_row(plot, roofline.gflops);
    pane_right(plot->area, row > 0 ? row - 1 : 1, plot->area.width, ROLE_SERIES_2,
               "FP32 %s GFLOP/s", format_number(roofline.gflops).text);
}

Plot draw_roofline(Pane pane, Roofline roofline, double least_gflops)
{
    /* From less than any streaming kernel does, to well beyond the ridge. */
    double ridge = roofline_ridge(roofline), least = 1.0 / 32, most = MAXIMUM(64, 8 * ridge);
    double lowest_roof = roofline.gb_per_s * least;
    Plot plot = {
        .x = {.is_logarithmic = true, .has_values = true, .least = least, .most = most},
        .y = {.is_logarithmic = true,
              .has_values = true,
              .least = MINIMUM(least_gflops, lowest_roof / 2),
              .most = 1.5 * roofline.gflops},
    };
    plot_frame(&plot, pane);
    for (int power = -2; pow(4, power) <= most; power++)
        plot_x_label(&plot, pow(4, power),
                     power < 0 ? short_format("1/%.0f", pow(4, -power)).text
                               : format_number(pow(4, power)).text);
    plot_line(&plot, least, lowest_roof, ridge, roofline.gflops, ROLE_SERIES_1);
    plot_line(&plot, ridge, roofline.gflops, most, roofline.gflops, ROLE_SERIES_2);
    draw_slope_label(&plot, roofline);
    draw_peak_label(&plot, roofline);
    return plot;
}

double roofline_x(const Plot *plot, RooflinePoint point)
{
    return MINIMUM(point.intensity, plot->x.most);
}
