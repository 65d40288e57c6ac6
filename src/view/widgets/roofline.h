/* The axes and the roof of a roofline plot, for the roofline view and for `profile`'s report. */
#pragma once

#include "analysis/roofline.h"
#include "view/widgets/plot.h"

/* Returns the plot, for the caller's points. The y axis reaches down to `least_gflops`, or to a
 * little under the roof if that is lower. A point beyond an axis is drawn at that axis's end. */
Plot draw_roofline(Pane pane, Roofline roofline, double least_gflops);
/* Where a point goes on the x axis: one of infinite intensity stands at the far right. */
double roofline_x(const Plot *plot, RooflinePoint point);
