/* The report's roofline: each launch that does arithmetic, by its number, under the machine's two
 * limits. */
#include "view/widgets/roofline.h"
#include "base/numbers.h"
#include "cli/profile/report.h"

#include <math.h>

/* The columns to the right of the plot are for the numbers of launches that stand at its edge. */
enum { PLOT_ROWS = 17, PLOT_COLUMNS = 68 };

typedef struct Dot {
    int row, column;
    int number;
} Dot;

static int compare_dots(const void *first, const void *second)
{
    const Dot *a = first, *b = second;
    if (a->row != b->row)
        return a->row - b->row;
    return a->column != b->column ? a->column - b->column : a->number - b->number;
}

/* Launches often lie too close together for a number each. They then share one list, "●● 2,1",
 * which follows the last of them and names them from left to right. */
static void draw_dots(Pane pane, Dot *dots, int count)
{
    qsort(dots, (size_t)count, sizeof *dots, compare_dots);
    Text numbers = {0};
    for (const Dot *dot = dots; dot < dots + count; dot++) {
        text_format(&numbers, "%s%d", numbers.length ? "," : "", dot->number);
        int column = pane_text(pane, dot->row, dot->column, ROLE_FIGURE, GLYPH_DATA);
        if (dot + 1 < dots + count && dot[1].row == dot->row &&
            dot[1].column < column + (int)numbers.length + 2)
            continue;
        pane_format(pane, dot->row, column, ROLE_FIGURE, " %s ", text_string(&numbers));
        text_truncate(&numbers, 0);
    }
    text_free(&numbers);
}

static RooflinePoint point_of(const LaunchProfile *launch)
{
    return roofline_point(&launch->counters, launch->microseconds);
}

void report_roofline(ReportPage *page, const Profile *profile, const LaunchProfile *const *launches,
                     int count)
{
    double slowest = INFINITY;
    bool is_cached = false;
    for (int i = 0; i < count; i++) {
        RooflinePoint point = point_of(launches[i]);
        if (point.gflops > 0) {
            slowest = fmin(slowest, point.gflops);
            is_cached |= isinf(point.intensity) && launches[i]->counters.l1_misses > 0;
        }
    }
    if (isinf(slowest)) {
        page_heading(page, "Roofline", NULL);
        page_prose(page, NULL, 2, ROLE_TEXT, "No launch does floating-point arithmetic.");
        return;
    }
    Roofline roofline = roofline_of(profile->spec);
    page_heading(page, "Roofline",
                 short_format("DRAM limits below %s FLOPs a byte, FP32 units above",
                              format_number(roofline_ridge(roofline)).text)
                     .text);
    Pane pane = page_rows(page, PLOT_ROWS + 2);
    Pane top = pane_part(take_top(&pane, 1), 0, 2, PLOT_COLUMNS, 1);
    pane_text(top, 0, 0, ROLE_FAINT, "GFLOP/s");
    pane_centred(take_bottom(&pane, 1), 0, ROLE_FAINT, "FLOPs for each byte of DRAM traffic");
    Plot plot = draw_roofline(pane_part(pane, 0, 2, PLOT_COLUMNS, pane.height), roofline, slowest);

    Dot *dots = arena_array(&page->arena, Dot, count);
    int dot_count = 0;
    for (int i = 0; i < count; i++) {
        RooflinePoint point = point_of(launches[i]);
        if (point.gflops > 0)
            dots[dot_count++] = (Dot){.row = plot_row(&plot, point.gflops),
                                      .column = plot_column(&plot, roofline_x(&plot, point)),
                                      .number = launches[i]->number};
    }
    draw_dots(pane_part(pane, 0, plot.area.left, pane.width, plot.area.height), dots, dot_count);
    if (is_cached)
        page_prose(page, NULL, 2, ROLE_FAINT,
                   "A launch whose data was already in the caches stands at the far right; "
                   "`--cold` empties them first.");
}
