/* A kernel's source, with what each line cost. A line is charged for issuing its instructions and
 * for the waits that it caused: a slow load counts against the load, not against its first use. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "cli/profile/report.h"
#include "platform/file.h"
#include "view/canvas/glyphs.h"

enum {
    BAR_WIDTH = 6,
    CODE_COLUMN = 19,
    MAX_WHOLE_LINES = 30, /* Of a longer kernel, only the lines that matter are shown. */
};

#define LEAST_LINE_SHARE 0.01

/* The line's waste in a few words, or NULL. */
static const char *remark_on(ReportPage *page, const GpuSpec *spec, const Counters *c)
{
    Arena *arena = &page->arena;
    double sectors = share_of((double)all_global_sectors(c), (double)all_ideal_global_sectors(c));
    double wavefronts =
        share_of((double)all_shared_wavefronts(c), (double)all_ideal_shared_wavefronts(c));
    double lanes = active_lanes(c);
    if (sectors > NOTABLE_EXCESS && sectors >= wavefronts)
        return arena_format(arena, "%.3g× sectors", sectors);
    if (wavefronts > NOTABLE_EXCESS)
        return arena_format(arena, "%.3g× passes", wavefronts);
    if (c->constant_passes > c->constant_requests)
        return arena_format(arena, "%.3g addresses",
                            share_of((double)c->constant_passes, (double)c->constant_requests));
    if (local_sectors(c))
        return "local memory";
    if (c->divergent_branches)
        return "diverges";
    if (c->instructions && lanes < POOR_LANE_SHARE * spec->warp_size)
        return arena_format(arena, "%.3g of %d lanes", lanes, spec->warp_size);
    double taking_part = share_of((double)c->shared_lanes, (double)shared_requests(c));
    if (shared_requests(c) && taking_part < 0.5 * spec->warp_size)
        return arena_format(arena, "%.3g of %d lanes", taking_part, spec->warp_size);
    return NULL;
}

/* With tabs as spaces, and half of the indentation, to leave room for the code. */
static const char *code_of(ReportPage *page, const Source *source, int line)
{
    int length, indent = 0, first = 0;
    const char *text = source_line(source, line, &length);
    for (; first < length && (text[first] == ' ' || text[first] == '\t'); first++)
        indent += text[first] == '\t' ? 4 : 1;
    char *code = arena_format(&page->arena, "%*s%.*s", MINIMUM(indent / 2, 12), "", length - first,
                              text + first);
    for (char *tab = code; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return code;
}

static void draw_line(ReportPage *page, const GpuSpec *spec, const LineCost *line, double share)
{
    Pane pane = page_rows(page, 1);
    const char *remark = remark_on(page, spec, &line->counters);
    if (line->counters.instructions) {
        pane_right(pane, 0, 6, share >= 0.1 ? ROLE_FIGURE : ROLE_FAINT, "%d%%",
                   percent_of(share, 1));
        draw_share_bar(pane, 0, 7, BAR_WIDTH, ROLE_ACTIVE, share);
    }
    pane_right(pane, 0, CODE_COLUMN - 2, ROLE_FAINT, "%d", line->line);
    int end = pane_clipped(pane, 0, CODE_COLUMN, PAGE_WIDTH - CODE_COLUMN,
                           share >= 0.1 ? ROLE_STRONG : ROLE_CODE,
                           code_of(page, line->source, line->line));
    /* A remark that would cut its line short goes under it. */
    if (remark && end + 2 + utf8_width(remark) <= PAGE_WIDTH)
        pane_right(pane, 0, PAGE_WIDTH, ROLE_WARNING, "%s", remark);
    else if (remark)
        pane_right(page_rows(page, 1), 0, PAGE_WIDTH, ROLE_WARNING, "└ %s", remark);
}

static bool is_in_kernel(const LineCost *line, const Function *kernel)
{
    return line->source == kernel->span.source && line->line >= kernel->span.line &&
           line->line <= kernel->last_line;
}

/* Adds the lines of a short kernel that have no instructions. */
static void fill_gaps(LineCosts *lines, const Function *kernel)
{
    assert(kernel->last_line - kernel->span.line < MAX_WHOLE_LINES);
    bool has_cost[MAX_WHOLE_LINES] = {0};
    int first = kernel->span.line;
    array_each (line, lines)
        if (is_in_kernel(line, kernel))
            has_cost[line->line - first] = true;
    for (int line = first; line <= kernel->last_line; line++)
        if (!has_cost[line - first])
            array_push(lines, (LineCost){.source = kernel->span.source, .line = line});
    sort_lines(lines);
}

void report_listing(ReportPage *page, const Profile *profile, const LaunchProfile *launch)
{
    const Function *kernel = launch->run->launch.kernel;
    LineCosts lines = measure_lines(profile, launch->run);
    bool is_whole = kernel->span.source && kernel->last_line - kernel->span.line < MAX_WHOLE_LINES;
    if (is_whole)
        fill_gaps(&lines, kernel);
    const LineCost *last = NULL;
    array_each (line, &lines) {
        double share = line_share(line, &launch->counters);
        if (share < LEAST_LINE_SHARE && !(is_whole && is_in_kernel(line, kernel)))
            continue;
        if (!last || last->source != line->source) {
            Pane pane = page_rows(page, 2);
            pane_text(pane, 1, 2, ROLE_FAINT, "Warp time");
            pane_text(pane, 1, CODE_COLUMN, ROLE_FAINT,
                      line->source ? path_name(line->source->path) : "");
        } else if (last->line + 1 != line->line && is_whole) {
            pane_text(page_rows(page, 1), 0, CODE_COLUMN, ROLE_FAINT, GLYPH_MORE);
        }
        draw_line(page, profile->spec, line, share);
        last = line;
    }
    array_free(&lines);
}
