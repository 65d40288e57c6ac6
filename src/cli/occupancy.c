/* `warpstep occupancy`: how many blocks fit on an SM, which limit stops one more, and how that
 * changes with the size of a block. */
#include "gpu/occupancy.h"
#include "analysis/metrics.h"
#include "base/json.h"
#include "base/numbers.h"
#include "cli/commands.h"
#include "cli/common/page.h"
#include "lesson/lua/machines.h"
#include "view/canvas/glyphs.h"

#include <limits.h>

enum { PLOT_ROWS = 8, PLOT_COLUMNS = 64, PLOT_LEFT = 10 };

typedef struct {
    const GpuSpec *spec;
    int threads, registers, shared;
    Occupancy occupancy;
} OccupancyQuery;

/* Why not even one block fits. The caller frees it. */
static char *misfit(const OccupancyQuery *query)
{
    const GpuSpec *spec = query->spec;
    assert(query->occupancy.blocks_per_sm == 0);
    const Occupancy *occupancy = &query->occupancy;
    if (query->threads > spec->max_threads_per_block)
        return string_format("a block has at most %d threads, not %d", spec->max_threads_per_block,
                             query->threads);
    if (occupancy->limited_by == LIMIT_THREADS)
        return string_format("the block has %d warps, and an SM holds %d", occupancy->block_warps,
                             spec->max_warps_per_sm);
    if (occupancy->limited_by == LIMIT_SHARED)
        return string_format("a block can have at most %d bytes of shared memory, not %d",
                             MINIMUM(spec->shared_per_block_opt_in,
                                     MAXIMUM(spec->shared_per_sm - spec->shared_reserved, 0)),
                             query->shared);
    if (query->registers > spec->max_thread_registers)
        return string_format("a thread has at most %d registers, not %d",
                             spec->max_thread_registers, query->registers);
    /* Each scheduler has its own part of the register file, and a warp's registers must lie in one
     * part. So an SM may have enough in all, and still no room. */
    int warp_registers = occupancy->block_registers / occupancy->block_warps;
    return string_format(
        "each of the block's %d warps takes %d registers, and an SM's %d registers "
        "have room for %d such warps",
        occupancy->block_warps, warp_registers, spec->registers_per_sm,
        spec->registers_per_sm / spec->schedulers / warp_registers * spec->schedulers);
}

static int print_json(const OccupancyQuery *query)
{
    const Occupancy *occupancy = &query->occupancy;
    Text text = {0};
    Json json = {&text};
    json_begin_object(&json, NULL);
    json_string(&json, "gpu", query->spec->name);
    json_integer(&json, "blocks_per_sm", occupancy->blocks_per_sm);
    json_integer(&json, "warps_per_sm", occupancy->warps_per_sm);
    json_string(&json, "limited_by", occupancy_limit_name(occupancy->limited_by));
    json_number(&json, "occupancy_percent", 100 * theoretical_occupancy(query->spec, occupancy));
    json_begin_object(&json, "blocks_allowed");
    for (OccupancyLimit limit = 0; limit < LIMIT_COUNT; limit++)
        if (occupancy->blocks_allowed[limit] != INT_MAX)
            json_integer(&json, occupancy_limit_name(limit), occupancy->blocks_allowed[limit]);
    json_end_object(&json);
    if (occupancy->blocks_per_sm == 0) {
        char *problem = misfit(query);
        json_string(&json, "problem", problem);
        free(problem);
    }
    json_end_object(&json);
    return print_text(&text, EXIT_FINE);
}

static void draw_answer(ReportPage *page, const OccupancyQuery *query)
{
    const Occupancy *occupancy = &query->occupancy;
    /* One byte more can cost a block, so this figure is not rounded. */
    ShortString shared = query->shared % 1024 || query->shared == 0
                             ? format_counted(query->shared, "byte", "bytes")
                             : format_counted(query->shared / 1024, "KiB", "KiB");
    page_prose(page, NULL, 2, ROLE_TEXT, "Blocks of %s, with %s a thread and %s of shared memory:",
               format_counted(query->threads, "thread", "threads").text,
               format_counted(query->registers, "register", "registers").text, shared.text);
    if (occupancy->blocks_per_sm == 0) {
        char *problem = misfit(query);
        page_prose(page, NULL, 2, ROLE_BAD, "**0 blocks** fit on an SM: %s.", problem);
        free(problem);
        return;
    }
    page_prose(page, NULL, 2, ROLE_TEXT,
               "an SM holds **%s**, which is %d of its %d warps: **%.0f%% occupancy**.",
               format_counted(occupancy->blocks_per_sm, "block", "blocks").text,
               occupancy->warps_per_sm, query->spec->max_warps_per_sm,
               100 * theoretical_occupancy(query->spec, occupancy));
}

static void draw_limits(ReportPage *page, const OccupancyQuery *query)
{
    const GpuSpec *spec = query->spec;
    const Occupancy *occupancy = &query->occupancy;
    const struct {
        const char *name;
        int each, all;
    } limits[LIMIT_COUNT] = {
        [LIMIT_THREADS] = {"warps", occupancy->block_warps, spec->max_warps_per_sm},
        [LIMIT_BLOCKS] = {"blocks", 1, spec->max_blocks_per_sm},
        [LIMIT_REGISTERS] = {"registers", occupancy->block_registers, spec->registers_per_sm},
        [LIMIT_SHARED] = {"shared bytes", occupancy->block_shared, spec->shared_per_sm},
    };
    page_heading(page, "Limits", NULL);
    Pane pane = page_rows(page, 1 + LIMIT_COUNT);
    pane_text(pane, 0, 15, ROLE_FAINT, "a block takes   an SM has   in use             room for");
    for (int limit = 0; limit < LIMIT_COUNT; limit++) {
        int row = 1 + limit, allowed = occupancy->blocks_allowed[limit];
        bool binds = allowed == occupancy->blocks_per_sm;
        Style style = binds ? ROLE_STRONG : ROLE_TEXT;
        pane_text(pane, row, 2, style, limits[limit].name);
        pane_right(pane, row, 28, style, "%s", format_count(limits[limit].each).text);
        pane_right(pane, row, 40, style, "%s", format_count(limits[limit].all).text);
        pane_repeat(pane, row, 43, ROLE_IDLE, GLYPH_IDLE, 16);
        draw_share_bar(pane, row, 43, 16, binds ? ROLE_WARNING : ROLE_ACTIVE,
                       (double)limits[limit].each * occupancy->blocks_per_sm /
                           MAXIMUM(limits[limit].all, 1));
        pane_right(pane, row, 70, style, "%s",
                   allowed == INT_MAX ? "any" : format_count(allowed).text);
        if (binds)
            pane_text(pane, row, 71, ROLE_WARNING, GLYPH_BACK " limit");
    }
    if (spec->shared_reserved)
        pane_format(page_rows(page, 1), 0, 2, ROLE_FAINT,
                    "A block's shared bytes include %s that CUDA keeps for itself.",
                    format_count(spec->shared_reserved).text);
}

static void draw_column(Pane pane, int column, int width, Style style, double share)
{
    int halves = (int)(share * 2 * PLOT_ROWS + 0.5);
    for (int up = 0; 2 * up < halves; up++)
        pane_repeat(pane, PLOT_ROWS - up, column, style, halves - 2 * up > 1 ? GLYPH_ACTIVE : "▄",
                    width);
}

static void draw_plot(ReportPage *page, const OccupancyQuery *query)
{
    const GpuSpec *spec = query->spec;
    /* A bar for each number of warps, since threads are given out by the warp; or for several,
     * where there are too many. */
    int step = ROUND_UP(DIVIDE_UP(spec->max_threads_per_block, PLOT_COLUMNS), spec->warp_size);
    int count = DIVIDE_UP(spec->max_threads_per_block, step), width = PLOT_COLUMNS / count;
    page_heading(page, "Occupancy against block size", NULL);
    Pane pane = page_rows(page, PLOT_ROWS + 4);
    for (int row = 1; row <= PLOT_ROWS; row++) {
        if (row % 2)
            pane_right(pane, row, PLOT_LEFT - 2, ROLE_FAINT, "%d%%",
                       100 * (PLOT_ROWS + 1 - row) / PLOT_ROWS);
        pane_text(pane, row, PLOT_LEFT - 1, ROLE_BORDER, row % 2 ? "┤" : "│");
    }
    pane_text(pane, PLOT_ROWS + 1, PLOT_LEFT - 1, ROLE_BORDER, "└");
    pane_repeat(pane, PLOT_ROWS + 1, PLOT_LEFT, ROLE_BORDER, "─", count * width);
    for (int i = 0; i < count; i++) {
        int threads = MINIMUM((i + 1) * step, spec->max_threads_per_block);
        int column = PLOT_LEFT + i * width;
        bool is_asked = query->threads > i * step && query->threads <= threads;
        Occupancy occupancy = is_asked
                                  ? query->occupancy
                                  : occupancy_of(spec, threads, query->registers, query->shared);
        draw_column(pane, column, MAXIMUM(width - 1, 1), is_asked ? ROLE_WARNING : ROLE_ACTIVE,
                    theoretical_occupancy(spec, &occupancy));
        if (is_asked)
            pane_format(pane, 0, column, ROLE_WARNING, GLYPH_DOWN " %d", query->threads);
        if ((i + 1) % DIVIDE_UP(count, 8) == 0)
            pane_right(pane, PLOT_ROWS + 2, column + width, ROLE_FAINT, "%d", threads);
    }
    pane_centred(pane, PLOT_ROWS + 3, ROLE_FAINT, "threads in a block");
}

int command_occupancy(const Options *options)
{
    if (options->threads < 1)
        return print_error("say how many threads a block has, at least 1: --threads 256");
    Machine machine;
    Diagnostics diagnostics = {0};
    if (!machine_load(options->gpu ? options->gpu : "h100", &machine, &diagnostics))
        return print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    print_diagnostics(&diagnostics, EXIT_FINE);

    OccupancyQuery query = {.spec = &machine.gpu,
                            .threads = options->threads,
                            .registers = MAXIMUM(options->registers, 0),
                            .shared = MAXIMUM(options->shared, 0)};
    query.occupancy = occupancy_of(query.spec, query.threads, query.registers, query.shared);
    if (options->json)
        return print_json(&query);
    ReportPage page = page_new(options);
    pane_rule(page_rows(&page, 1), 0, "Occupancy", machine.gpu.product);
    draw_answer(&page, &query);
    draw_limits(&page, &query);
    draw_plot(&page, &query);
    return page_print(&page, EXIT_FINE);
}
