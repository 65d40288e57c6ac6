/* Both axes are logarithmic, which makes the two limits straight lines. */
#include "view/widgets/roofline.h"

#include "base/numbers.h"

#include <math.h>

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
              .most = roofline.gflops},
    };
    plot_frame(&plot, pane);
    for (int power = -2; pow(4, power) <= most; power++)
        plot_x_label(&plot, pow(4, power),
                     power < 0 ? short_format("1/%.0f", pow(4, -power)).text
                               : format_number(pow(4, power)).text);
    plot_line(&plot, least, lowest_roof, ridge, roofline.gflops, ROLE_SERIES_1);
    plot_line(&plot, ridge, roofline.gflops, most, roofline.gflops, ROLE_SERIES_2);
    plot_point(&plot, ridge, roofline.gflops, (Mark){GLYPH_MARK, ROLE_SERIES_2}, NULL);
    pane_format(plot.area, 0, 0, ROLE_SERIES_1, "DRAM %s", format_rate(roofline.gb_per_s).text);
    return plot;
}

void draw_peak_label(Pane row, Roofline roofline)
{
    pane_right(row, 0, row.width, ROLE_SERIES_2, "FP32 %s GFLOP/s",
               format_number(roofline.gflops).text);
}

double roofline_x(const Plot *plot, RooflinePoint point)
{
    return MINIMUM(point.intensity, plot->x.most);
}
