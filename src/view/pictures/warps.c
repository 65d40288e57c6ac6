/* All the warps of the SM at once: a row for each, with its line and the lanes that run it. */
#include "view/query/warps.h"
#include "base/numbers.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/code.h"
#include "view/widgets/lane_mask.h"
#include "view/widgets/legend.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { NUMBER_COLUMNS = 4, COUNT_COLUMNS = 3 };

/* The warp's line of code or, once it has ended, how much it ran; up to column `end`. */
static void draw_whereabouts(const ViewContext *at, Pane pane, int end, const WarpRecord *record,
                             const IssueRecord *issue, bool has_ended)
{
    Span span = instruction_at(at, issue->pc)->span;
    int left = warp_label_columns(at) + NUMBER_COLUMNS;
    Pane code = pane_part(pane, 0, left, end - left - 1, 1);
    if (has_ended && record->start < at->trace->from) {
        draw_mark(code, 0, 0, MARK_DONE);
    } else if (has_ended) {
        pane_format(code, 0, 0, ROLE_DONE, GLYPH_DONE " %s",
                    issued_text(at, record->issues.count).text);
    } else if (span.source) {
        pane_right(pane, 0, left - 1, ROLE_FAINT, "%d", span.line);
        draw_code(code, span.source, span.line, INT32_MAX, false);
    }
}

static void draw_warp(const ViewContext *at, Pane pane, int warp)
{
    const WarpRecord *record = &at->trace->warps.items[warp];
    const IssueRecord *issue = latest_issue(at, warp);
    bool has_ended = at->now >= record->end || at->is_over,
         is_issuing = issue && issue->cycle == at->now && !has_ended;
    /* The mask grows only with columns that the code can spare, but has one for each lane if at all
     * possible. */
    int pitch =
        lane_pitch(at, MAXIMUM(pane.width - 62, MINIMUM(pane.width - 24, at->spec->warp_size)));
    int count = MINIMUM(pane.width, 80 + lanes_width(at, pitch)),
        mask = count - COUNT_COLUMNS - lanes_width(at, pitch);
    pane_set_target(pane, (Target){TARGET_WARP, warp});
    pane_text(pane, 0, 0,
              warp == at->scene->warp ? ROLE_SELECTION
              : is_issuing            ? ROLE_CURRENT_LINE
                                      : ROLE_FAINT,
              warp_label(at, warp).text);
    if (!issue)
        return;
    draw_whereabouts(at, pane, mask, record, issue, has_ended);
    /* A warp that has ended keeps the mask from the middle of its run, not that of its exit. */
    if (has_ended)
        issue = &at->trace->issues.items[record->issues.items[record->issues.count / 2]];
    LaneMask lanes = working_lanes(at, issue);
    Pane strip = pane_part(pane, 0, mask, pane.width, MAXIMUM(1, pane.height - 1));
    draw_lane_mask(at, pane_part(strip, 0, 0, strip.width, 1), pitch, issue->lanes & ~lanes,
                   MARK_EMPTY, 0, 0);
    draw_lane_mask(at, strip, pitch, lanes, is_issuing ? MARK_ACTIVE : MARK_RAN, 0,
                   record->lanes & ~issue->lanes);
    pane_right(pane, 0, count, lanes == every_lane(at) ? ROLE_FAINT : ROLE_FIGURE, "%d",
               lane_count(lanes));
}

/* Those that still run, and then those that only wait for the rest of their block to end. */
static WarpList live_warps_first(const ViewContext *at, const WarpList *warps)
{
    WarpList sorted = {0};
    for (int has_ended = 0; has_ended <= 1; has_ended++)
        array_each (warp, warps)
            if ((at->trace->warps.items[*warp].end <= at->now) == has_ended)
                array_push(&sorted, *warp);
    return sorted;
}

static ShortString title_of(const ViewContext *at, const WarpList *warps)
{
    bool have_all_ended = warps->count > 0;
    array_each (warp, warps)
        have_all_ended &= at->trace->warps.items[*warp].end <= at->now;
    if (have_all_ended && warps->count < at->trace->warps.count)
        return short_format(tr(at->phrases, "The last warps of SM %d"), at->trace->sm);
    return short_format(
        tr_count(at->phrases, warps->count, "%d warp on SM %d", "%d warps on SM %d"), warps->count,
        at->trace->sm);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Counters sum = counters_so_far(at);
    ShortString headline =
        short_format(tr(at->phrases, "lane use %d%%"), percent_of(lane_use(at, &sum), 1));
    WarpList warps = warps_on_show(at);
    Pane body =
        draw_headed(at, pane, title_of(at, &warps).text, sum.instructions ? headline.text : NULL);
    draw_footer(at, &body, 5, {MARK_ACTIVE, PHRASE("runs now")}, {MARK_RAN, PHRASE("ran last")},
                {MARK_IDLE, PHRASE("switched off")}, {MARK_EMPTY, PHRASE("predicated off")},
                {MARK_DONE, PHRASE("completed")});
    int height = CLAMP(body.height / MAXIMUM(1, warps.count), 1, 3), rows = body.height / height;
    /* While all fit, each warp keeps its row. */
    if (warps.count > rows) {
        WarpList sorted = live_warps_first(at, &warps);
        array_free(&warps);
        warps = sorted;
        rows -= rows > 2;
    }
    int followed = 0;
    for (int i = 0; i < warps.count; i++)
        if (warps.items[i] == scene->warp)
            followed = i;
    int first = first_visible_row(scene, followed, rows, warps.count);
    for (int i = first; i < MINIMUM(warps.count, first + rows); i++)
        draw_warp(at, take_top(&body, height), warps.items[i]);
    if (warps.count > rows)
        pane_format(body, 0, 0, ROLE_FAINT, tr(at->phrases, "+%d more"), warps.count - rows);
    array_free(&warps);
}

static Heights measure(const Scene *scene, int width)
{
    int warps = most_resident_warps(context_of(scene));
    return headed_heights(scene, 4, scene->race.label ? RACER_ROWS : 2 + CLAMP(warps, 2, 8),
                          MAXIMUM(7, 3 + warps * (width > 120 ? 3 : 2)));
}

const View warps_view = {
    .name = "warps",
    .title = PHRASE("Warps"),
    .least_width = 44,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_issue,
    .next_change = next_issue,
};
