/* Two axes, with lines and points between them. */
#pragma once

#include "view/parts.h"

typedef struct Scale {
    bool is_logarithmic, has_values;
    double least, most;
} Scale;

typedef struct Plot {
    Scale x, y;
    Pane area, x_labels; /* Set by plot_frame(). */
    int labelled;        /* The first column that is free for another label. */
} Plot;

/* Values that a scale cannot show, here and below, are passed over. */
void scale_include(Scale *scale, double value);
/* Draws the axes and the y axis's labels, once the scales hold their values. */
void plot_frame(Plot *plot, Pane pane);
/* From left to right; a label that would touch the last one is left out. */
void plot_x_label(Plot *plot, double x, const char *label);
void plot_line(const Plot *plot, double from_x, double from_y, double to_x, double to_y,
               Style style);
/* `label` may be NULL. */
void plot_point(const Plot *plot, double x, double y, Mark mark, const char *label);
Mark plot_mark(int series);
