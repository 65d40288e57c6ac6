/* Pictures of plain data, which lessons and commands make from their runs: tables and plots. */
#pragma once

#include "base/array.h"
#include "view/canvas/canvas.h"

typedef enum { FIGURE_TABLE, FIGURE_BARS, FIGURE_PLOT } FigureKind;

typedef struct FigureRow {
    const char **cells; /* For each column, as text. */
    double *values;     /* For each column; NAN where the cell is no number. */
    bool is_marked;
} FigureRow;

/* The first column names a row, or is the x axis; each further one is a series. Bars draw the
 * second column, and print the rest beside it. */
typedef struct Figure {
    FigureKind kind;
    const char *title, *remark;
    ARRAY(const char *) columns;
    ARRAY(FigureRow) rows;
    bool logarithmic_x, logarithmic_y;
} Figure;

/* The rows that it needs, and the most that it can use; both include the title. */
int figure_height(const Figure *figure);
int figure_most_height(const Figure *figure, int width);
/* Of a table: the columns in which nothing of it is cut off. */
int figure_width(const Figure *figure);
void figure_draw(const Figure *figure, Pane pane);
