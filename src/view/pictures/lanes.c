/* One warp's lanes beside each line, as it ran. A bracket leads from a branch where the lanes
 * diverge to the line where they reconverge. */
#include "base/numbers.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/excerpt.h"
#include "view/query/visits.h"
#include "view/query/warps.h"
#include "view/widgets/code.h"
#include "view/widgets/lane_mask.h"
#include "view/widgets/legend.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { GUTTER = 6, LEAST_CODE = 24, COUNT_COLUMNS = 3, COST_COLUMNS = 20 };

typedef struct LaneColumns {
    int code_width, bracket, mask, pitch, count, cost;
    int indentation; /* Common to all lines, and left out. */
} LaneColumns;

/* The mask keeps a column for each lane even if that cuts the code, down to LEAST_CODE. */
static LaneColumns columns_for(const ViewContext *at, int width)
{
    Excerpt kernel = kernel_excerpt(at);
    LaneColumns columns = {.indentation = INT32_MAX};
    for (int line = kernel.first + 1; line < kernel.last; line++)
        if (line_has_words(kernel.source, line))
            columns.indentation =
                MINIMUM(columns.indentation, line_indentation(kernel.source, line));
    kernel.first++;
    int room = width - GUTTER - MAX_SPLIT_DEPTH - COUNT_COLUMNS - 2;
    int wanted = CLAMP(excerpt_width(kernel), LEAST_CODE, 70);
    columns.pitch =
        MAXIMUM(lane_pitch(at, room - wanted), MINIMUM(1, lane_pitch(at, room - LEAST_CODE)));
    columns.code_width = CLAMP(room - lanes_width(at, columns.pitch), 0, wanted + 2);
    columns.bracket = GUTTER + columns.code_width;
    columns.mask = columns.bracket + MAX_SPLIT_DEPTH + 1;
    columns.count = columns.mask + lanes_width(at, columns.pitch) + COUNT_COLUMNS;
    columns.cost = columns.count + COST_COLUMNS <= width ? columns.count + 2 : 0;
    return columns;
}

static void draw_brackets(Pane pane, const LineVisit *visit)
{
    int open = visit->depth - visit->joins;
    for (int level = 0;
         level < MINIMUM(MAXIMUM(visit->depth, open + visit->splits), MAX_SPLIT_DEPTH); level++) {
        bool opens = visit->splits && level == open, closes = level >= open && level < visit->depth;
        bool is_side = visit->lanes && level == open - 1 && !visit->splits && !visit->joins;
        const char *glyph = opens && closes   ? "├"
                            : opens           ? "╭"
                            : closes          ? "╰"
                            : is_side         ? "├"
                            : visit->is_ahead ? "┊"
                                              : "│";
        pane_text(pane, 0, level, ROLE_WAITING, glyph);
        for (int row = 1; row < pane.height && (opens || !closes); row++)
            pane_text(pane, row, level, ROLE_WAITING, visit->is_ahead ? "┊" : "│");
    }
}

static void draw_visit(const ViewContext *at, Pane pane, const LaneColumns *columns,
                       const LineVisit *visit, bool is_current)
{
    Style number = line_is_highlighted(at->scene, visit->line) ? ROLE_HIGHLIGHT | STYLE_FILLED
                   : is_current                                ? ROLE_CURRENT_LINE
                                                               : ROLE_FAINT;
    Pane row = pane_part(pane, 0, 0, pane.width, 1);
    pane_set_target(pane_part(row, 0, 0, columns->bracket, 1), (Target){TARGET_LINE, visit->line});
    pane_right(row, 0, GUTTER - 1, number, "%d", visit->line);
    if (visit->source)
        draw_code(pane_part(row, 0, GUTTER, columns->code_width, 1), visit->source, visit->line,
                  columns->indentation, !visit->lanes && !visit->is_ahead);
    draw_brackets(pane_part(pane, 0, columns->bracket + 1, MAX_SPLIT_DEPTH, pane.height), visit);
    Pane mask = pane_part(pane, 0, columns->mask, pane.width, MAXIMUM(1, pane.height - 1));
    if (visit->lanes || visit->waiting) {
        LaneMask shown = visit->lanes ? visit->lanes : visit->waiting;
        draw_lane_mask(at, pane_part(mask, 0, 0, mask.width, 1), columns->pitch,
                       visit->predicated_off, MARK_EMPTY, 0, 0);
        draw_lane_mask(at, mask, columns->pitch, visit->lanes, is_current ? MARK_ACTIVE : MARK_RAN,
                       visit->waiting,
                       visit->lanes ? at->record->lanes & ~visit->predicated_off : 0);
        pane_right(row, 0, columns->count,
                   !visit->lanes             ? ROLE_WAITING
                   : shown == every_lane(at) ? ROLE_FAINT
                                             : ROLE_FIGURE,
                   "%d", lane_count(shown));
    }
    if (columns->cost && visit->instructions)
        pane_text(row, 0, columns->cost, ROLE_FAINT, issued_text(at, visit->instructions).text);
    if (is_current) {
        pane_text(row, 0, 1, ROLE_CURRENT_LINE, GLYPH_POINTER);
        pane_add_style(pane_part(row, 0, 0, columns->bracket, 1), STYLE_TINTED);
    }
}

/* Above the code, a tick for each instruction of the current line: it grows while the mask holds.
 */
static void draw_head(const ViewContext *at, Pane row, const LaneColumns *columns,
                      const LineVisit *current)
{
    draw_lane_ruler(at, pane_part(row, 0, columns->mask, row.width, 1), columns->pitch);
    pane_right(row, 0, columns->mask - 1, ROLE_FAINT, "%s", tr(at->phrases, "lane"));
    if (!current || at->record->start < at->trace->from)
        return;
    Pane ticks = pane_part(row, 0, GUTTER, columns->code_width - 2, 1);
    int column = pane_format(ticks, 0, 0, ROLE_ACTIVE, tr(at->phrases, "instruction %d"),
                             warp_issue_count(at->trace, at->warp, at->now));
    pane_repeat(ticks, 0, column + 1, ROLE_ACTIVE, GLYPH_HELD, current->instructions);
}

/* In percent, over the latest instructions: the lanes that worked, against all that could have. */
static int recent_lane_use(const ViewContext *at)
{
    enum { RECENT = 20000 };
    int end = warp_issue_count(at->trace, at->warp, at->now), first = MAXIMUM(0, end - RECENT);
    int64_t lanes = 0;
    for (int i = first; i < end; i++)
        lanes +=
            lane_count(working_lanes(at, &at->trace->issues.items[at->record->issues.items[i]]));
    return percent_of((double)lanes, (double)(end - first) * at->spec->warp_size);
}

/* One warp cannot stand for a racer's whole block: the difference may lie between its warps. */
static bool shows_all_warps(const ViewContext *at)
{
    return at->is_race && at->launch && at->scene->warp == NONE &&
           dim3_volume(at->launch->block) > (uint64_t)at->spec->warp_size;
}

/* By the end of the run, so that rows do not shrink as it goes on. While a prediction is open, the
 * length of the way would be a hint. */
static int rows_needed(const ViewContext *at)
{
    enum { HIGHEST = 60 };
    ViewContext end = *at;
    end.now = at->scene->hide_outcome ? -1 : at->outcome->last_cycle;
    LineVisits visits = visits_of(&end);
    int rows = MINIMUM(visits.list.count, HIGHEST);
    array_free(&visits.list);
    return rows;
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    if (shows_all_warps(at)) {
        warps_view.draw(scene, pane);
        return;
    }
    LineVisits visits = visits_of(at);
    bool is_running = visits.current != NONE && !at->is_over && at->now < at->record->end;
    ShortString title =
        at->record ? short_format(tr(at->phrases, "Lanes of %s"), warp_text(at, at->warp).text)
                   : short_format("%s", tr(at->phrases, "Lanes"));
    ShortString headline = short_format(tr(at->phrases, "lane use %d%%"),
                                        visits.current == NONE ? 0 : recent_lane_use(at));
    Pane body = draw_headed(at, pane, title.text, visits.current == NONE ? NULL : headline.text);
    draw_footer(at, &body, 5, {MARK_ACTIVE, PHRASE("runs now")}, {MARK_RAN, PHRASE("ran")},
                {MARK_IDLE, PHRASE("switched off")}, {MARK_EMPTY, PHRASE("predicated off")},
                {MARK_WAITING, PHRASE("waits here")}, {{"│", ROLE_WAITING}, PHRASE("split")});
    body = pane_part(pane, body.top - pane.top, 0, pane.width, body.height);
    LaneColumns columns = columns_for(at, pane.width);
    if (body.height > 4)
        draw_head(at, take_top(&body, 1), &columns,
                  is_running ? &visits.list.items[visits.current] : NULL);
    int height =
        body.height < 2 * visits.list.count
            ? 1
            : CLAMP(body.height / MAXIMUM(1, rows_needed(at)), 1, columns.pitch > 1 ? 3 : 2);
    /* The current line stands below the middle: the way so far says more than the lines ahead. */
    int rows = body.height / height, wanted = visits.current - (rows - 1) / 4;
    int first = first_visible_row(scene, wanted, rows, visits.list.count);
    for (int i = first; i < MINIMUM(first + rows, visits.list.count); i++)
        draw_visit(at, take_top(&body, height), &columns, &visits.list.items[i],
                   is_running && i == visits.current);
    array_free(&visits.list);
}

static Heights measure(const Scene *scene, int width)
{
    Scene start = scene_at_start(scene);
    const ViewContext *at = context_of(&start);
    if (shows_all_warps(at))
        return warps_view.measure(scene, width);
    int rows = MAXIMUM(1, rows_needed(at)), frame = 3 + at->is_race;
    int each = rows > 16 ? 1 : width > 120 ? 3 : rows > 5 ? 1 : 2;
    Heights heights = headed_heights(scene, 4, at->is_race ? RACER_ROWS : frame + MINIMUM(rows, 8),
                                     MAXIMUM(7, frame + rows * each));
    heights.step = each > 1 ? rows : 0;
    return heights;
}

static bool narrate_split(const ViewContext *at, const IssueRecord *issue, const Warp *warp,
                          Text *sentence)
{
    LaneMask first = warp->paths.items[0].lanes & issue->lanes;
    say(sentence, tr(at->phrases, "Line %d splits the warp."), line_at(at, issue->pc));
    return !first || say(sentence,
                         tr_count(at->phrases, lane_count(first), "%s goes first, to line %d.",
                                  "%s go first, to line %d."),
                         lane_text(at, first).text, line_at(at, warp->paths.items[0].pc));
}

static bool narrate_waiting(const ViewContext *at, const IssueRecord *issue, const Warp *warp,
                            Text *sentence)
{
    LaneMask waiting = issue->alive & ~issue->lanes;
    if (!waiting)
        return true;
    int line = line_at(at, warp_lane_pc(warp, __builtin_ctzll(waiting)));
    each_lane (lane, waiting)
        if (line_at(at, warp_lane_pc(warp, (int)lane)) != line)
            return say(sentence, tr(at->phrases, "The other %d lanes wait."), lane_count(waiting));
    return say(
        sentence,
        tr_count(at->phrases, lane_count(waiting), "%s waits at line %d.", "%s wait at line %d."),
        lane_text(at, waiting).text, line);
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    /* A beginner gets the general sentence, which speaks of threads. */
    if (scene->audience.is_introductory)
        return false;
    if (shows_all_warps(at))
        return narrate_issue(scene, sentence);
    const IssueRecord *issue = latest_issue(at, at->warp);
    const Warp *warp = live_warp(at, at->warp);
    if (!issue || !warp || warp->paths.count == 0 || at->is_over ||
        (issue->cycle != at->now && issue->lanes == issue->alive && !issue->diverged))
        return false;
    if (issue->diverged)
        return narrate_split(at, issue, warp, sentence);
    int count = warp_issue_count(at->trace, at->warp, at->now), line = line_at(at, issue->pc);
    LaneMask before =
        count > 1 ? at->trace->issues.items[at->record->issues.items[count - 2]].lanes : 0;
    LaneMask lanes = working_lanes(at, issue);
    const Instruction *instruction = instruction_at(at, issue->pc);
    /* Reconvergence: some of these lanes ran the last instruction too, and others have joined
     * them. */
    if ((before & issue->lanes) && (issue->lanes & ~before))
        say(sentence, tr(at->phrases, "The lanes meet again on line %d: %s run it together."), line,
            lane_text(at, issue->lanes).text);
    else if (instruction->op == OP_BRANCH && instruction->guard == NONE)
        say(sentence,
            tr_count(at->phrases, lane_count(lanes), "%s jumps to line %d.", "%s jump to line %d."),
            lane_text(at, lanes).text, line_at(at, instruction->target));
    else if (lanes != issue->lanes)
        say(sentence,
            tr(at->phrases, "No branch: line %d is issued to all, and takes effect in %s."), line,
            lane_text(at, lanes).text);
    else if (issue->lanes == issue->alive)
        say(sentence,
            tr_count(at->phrases, lane_count(lanes), "%s runs line %d: `%s`.",
                     "%s run line %d: `%s`."),
            lane_text(at, lanes).text, line, instruction_text(at, issue->pc).text);
    else
        say(sentence,
            tr_count(at->phrases, lane_count(lanes), "%s runs line %d.", "%s run line %d."),
            lane_text(at, lanes).text, line);
    return narrate_waiting(at, issue, warp, sentence);
}

const View lanes_view = {
    .name = "lanes",
    .title = PHRASE("Lanes"),
    .least_width = 50,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_issue,
};
