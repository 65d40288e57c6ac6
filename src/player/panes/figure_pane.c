/* The two pictures that a lesson makes itself: a figure, which is a table or a plot of its results,
 * and a drawing, whose cells it has set one by one. */
#include "player/panes/pane.h"
#include "view/canvas/enlarge.h"

#include <limits.h>

static void draw_veil(Pane pane)
{
    pane_text(pane, pane.height / 2, pane.width / 2, ROLE_FIGURE | STYLE_BOLD, "?");
}

static bool has_figure(const Stage *stage)
{
    return stage->figure != NULL;
}

static Heights measure_figure(const PaneContent *content, const PaneContext *context, int width)
{
    (void)content;
    const Figure *figure = context->stage->figure;
    int rows = figure_height(figure);
    return (Heights){.least = rows, .good = rows, .most = figure_most_height(figure, width)};
}

/* A plot grows with the screen, and a table does not. */
static int width_of_figure(const PaneContext *context)
{
    const Figure *figure = context->stage->figure;
    return figure->kind == FIGURE_TABLE ? figure_width(figure) : INT_MAX;
}

static void draw_figure(const PaneContent *content, const PaneContext *context, int track,
                        Pane pane, Viewports *viewports)
{
    (void)content, (void)track, (void)viewports;
    if (context->is_veiled)
        draw_veil(pane);
    else
        figure_draw(context->stage->figure, pane);
}

const PaneOps figure_pane = {
    .is_in = has_figure,
    .measure = measure_figure,
    .useful_width = width_of_figure,
    .draw = draw_figure,
};

static bool has_drawing(const Stage *stage)
{
    return stage->drawing != NULL;
}

/* A drawing grows by halves of its width, and by whole multiples of its height. */
enum { MOST_HALVES = 6, AIR = 2 };

static int halves_within(const Canvas *drawing, int width)
{
    return CLAMP(2 * (width - AIR) / MAXIMUM(drawing->width, 1), 2, MOST_HALVES);
}

static Heights measure_drawing(const PaneContent *content, const PaneContext *context, int width)
{
    (void)content;
    const Canvas *drawing = context->stage->drawing;
    int rows = drawing->height;
    return (Heights){
        .least = rows, .good = rows, .most = rows * (halves_within(drawing, width) / 2) + AIR};
}

static int width_of_drawing(const PaneContext *context)
{
    return context->stage->drawing->width * MOST_HALVES / 2 + AIR;
}

static void draw_drawing(const PaneContent *content, const PaneContext *context, int track,
                         Pane pane, Viewports *viewports)
{
    (void)content, (void)track, (void)viewports;
    if (context->is_veiled) {
        draw_veil(pane);
        return;
    }
    Cycle cycle = context->track_count > 0 ? context->scenes[0].cycle : 0;
    const Canvas *drawing = stage_drawing_at(context->stage, cycle);
    int times = MAXIMUM(1, pane.height / MAXIMUM(drawing->height, 1));
    int halves = MINIMUM(halves_within(drawing, pane.width), 2 * times + 1);
    int width = drawing->width * halves / 2, height = drawing->height * (halves / 2);
    Pane place = pane_part(pane, MAXIMUM(0, (pane.height - height) / 2),
                           MAXIMUM(0, (pane.width - width) / 2), width, height);
    draw_enlarged(drawing, place);
}

const PaneOps drawing_pane = {
    .is_in = has_drawing,
    .measure = measure_drawing,
    .useful_width = width_of_drawing,
    .draw = draw_drawing,
};
