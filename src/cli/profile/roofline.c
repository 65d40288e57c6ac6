/* The roofline: no launch can do more arithmetic than the units allow, nor more than DRAM can feed
 * it. Both axes are logarithmic, so that the two limits are straight lines. */
#include "cli/profile/profile.h"

#include <math.h>

enum { ROWS = 12, LEFT = 11, COLUMNS = 66 };

/* The powers of two that the horizontal axis spans, and of ten for the vertical one. */
enum { LEAST_INTENSITY = -6, MOST_INTENSITY = 10, DECADES = 4 };

typedef struct {
    Pane pane;
    double peak_gflops, gb_per_s;
} Plot;

static int column_of(double intensity)
{
    double share = (log2(intensity) - LEAST_INTENSITY) / (MOST_INTENSITY - LEAST_INTENSITY);
    return LEFT + (int)lround(fmin(fmax(share, 0), 1) * (COLUMNS - 2));
}

static double intensity_at(int column)
{
    return exp2(LEAST_INTENSITY +
                (MOST_INTENSITY - LEAST_INTENSITY) * (column - LEFT) / (COLUMNS - 2.0));
}

static int row_of(const Plot *plot, double gflops)
{
    return (int)lround(fmin(fmax(log10(plot->peak_gflops / gflops) / DECADES * ROWS, 0), ROWS));
}

static void draw_axes(Page *page, const Plot *plot)
{
    Pane pane = plot->pane;
    for (int row = 0; row <= ROWS; row++) {
        bool is_marked = row % (ROWS / DECADES) == 0;
        double gflops = plot->peak_gflops / pow(10, (double)row * DECADES / ROWS);
        pane_text(pane, row, LEFT - 1, ROLE_BORDER, is_marked ? "┤" : "│");
        if (is_marked)
            pane_right(pane, row, LEFT - 2, ROLE_FAINT, "%s",
                       gflops < 10 ? arena_format(&page->arena, "%.2g", gflops)
                                   : page_count(page, llround(gflops)));
    }
    pane_text(pane, 1, 2, ROLE_FAINT, "GFLOP/s");
    pane_text(pane, ROWS + 1, LEFT - 1, ROLE_BORDER, "└");
    pane_repeat(pane, ROWS + 1, LEFT, ROLE_BORDER, "─", COLUMNS);
    for (int power = LEAST_INTENSITY; power <= MOST_INTENSITY; power += 2) {
        int column = column_of(exp2(power));
        const char *label = arena_format(&page->arena, power < 0 ? "1/%d" : "%d", 1 << abs(power));
        pane_text(pane, ROWS + 1, column, ROLE_BORDER, "┬");
        pane_text(pane, ROWS + 2, column - (int)strlen(label) / 2, ROLE_FAINT, label);
    }
    pane_centred(pane, ROWS + 3, ROLE_FAINT, "FLOPs for each byte of DRAM traffic");
}

static void draw_roof(const Plot *plot)
{
    int last_row = NONE;
    for (int column = LEFT; column < LEFT + COLUMNS; column++) {
        int row = row_of(plot, intensity_at(column) * plot->gb_per_s);
        bool rises = last_row != NONE && row != last_row;
        pane_text(plot->pane, row, column, ROLE_FAINT, rises ? "╭" : "─");
        if (rises)
            pane_text(plot->pane, last_row, column, ROLE_FAINT, "╯");
        last_row = row;
    }
}

/* A label moves right until it has room. */
static void draw_point(const Plot *plot, const Measured *launch)
{
    const Counters *counters = &launch->counters;
    double intensity = (double)counters->flops / fmax(dram_bytes(counters), 1);
    int row = row_of(plot, (double)counters->flops / launch->microseconds / 1000);
    int column = column_of(intensity);
    const Cell *cells = plot->pane.canvas->cells + row * PAGE_WIDTH;
    bool is_crowded = cells[column].style == ROLE_FIGURE || cells[column + 1].style == ROLE_FIGURE;
    while (column < PAGE_WIDTH - 1 &&
           (cells[column].style == ROLE_FIGURE || cells[column + 1].style == ROLE_FIGURE))
        column++;
    pane_format(plot->pane, row, column, ROLE_FIGURE, "%s%d", is_crowded ? "," : GLYPH_MARK,
                launch->number);
}

void draw_roofline(Page *page, const Profile *profile, const Measured *const *launches, int count)
{
    const GpuSpec *spec = profile->spec;
    bool computes = false, is_cached = false;
    for (int i = 0; i < count; i++) {
        const Counters *counters = &launches[i]->counters;
        computes |= counters->flops > 0;
        is_cached |= counters->flops > 0 && counters->l1_misses > 0 && dram_bytes(counters) == 0;
    }
    if (!computes) {
        page_heading(page, "Roofline", NULL);
        page_prose(page, NULL, 2, ROLE_TEXT, "No launch does floating-point arithmetic.");
        return;
    }
    Plot plot = {.peak_gflops = peak_flops(spec) * spec->clock_mhz / 1000,
                 .gb_per_s = spec->dram.bytes_per_cycle * spec->clock_mhz / 1000};
    page_heading(page, "Roofline",
                 arena_format(&page->arena, "DRAM limits below %.3g FLOPs a byte, FP32 units above",
                              plot.peak_gflops / plot.gb_per_s));
    plot.pane = page_rows(page, ROWS + 4);
    draw_axes(page, &plot);
    draw_roof(&plot);
    for (int i = 0; i < count; i++)
        if (launches[i]->counters.flops)
            draw_point(&plot, launches[i]);
    if (is_cached)
        page_prose(page, NULL, 2, ROLE_FAINT,
                   "A launch whose data was already in the caches stands at the far right; "
                   "`--cold` empties them first.");
}
