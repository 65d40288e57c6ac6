/* Two axes, with lines and points between them. */
#pragma once

#include "view/widgets/marks.h"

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
/* The cell of `area` in which a value lies. */
int plot_column(const Plot *plot, double x);
int plot_row(const Plot *plot, double y);
/* From left to right; a label that would touch the last one is left out. */
void plot_x_label(Plot *plot, double x, const char *label);
void plot_line(const Plot *plot, double from_x, double from_y, double to_x, double to_y,
               Style style);
/* `label` may be NULL. */
void plot_point(const Plot *plot, double x, double y, Mark mark, const char *label);
Mark plot_mark(int series);

/* Leaves it out where it would be cut off, or would touch the `pointer` column (NONE for none). */
void draw_axis_label(Pane row, int column, int pointer, const char *label);
/* The least of 1, 2, 5, 10, 20, ... (or a tenth of those, and so on) that is at least `least`. */
double round_step(double least);
