/* A row for each variable and a column for each lane: one name, many values. */
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/last_values.h"
#include "view/query/values.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { NAME_COLUMNS = 12, LEAST_CELL = 4, WIDEST_CELL = VARIABLE_COLUMNS + 1 };

/* Whether every lane that has a value has the same; then `value` is it. */
static bool is_uniform(const ViewContext *at, const Variable *variable, ShortString *value,
                       int *widest)
{
    bool is_same = true;
    *value = short_format("%s", "");
    each_lane (lane, at->record->lanes) {
        ShortString own;
        if (!value_in_lane(at, variable, (int)lane, &own)) {
            /* A running lane that has no value differs from one that has. A lane that has exited
             * does not count. */
            is_same &= lane_pc(at, (int)lane) == NONE && !last_variables(at);
            continue;
        }
        is_same &= !*value->text || string_equal(own.text, value->text);
        *value = own;
        *widest = MAXIMUM(*widest, utf8_width(own.text));
    }
    return is_same || !*value->text;
}

/* Without a variable, it draws the lanes' numbers. */
static void draw_lanes(const ViewContext *at, Pane row, const Variable *variable, int first,
                       int cell)
{
    const IssueRecord *issue = latest_issue(at, at->warp);
    int written = issue ? instruction_at(at, issue->pc)->variable : NONE;
    bool is_written = written != NONE && variable == &at->program->variables.items[written];
    for (int lane = first;
         lane < lane_count(at->record->lanes) && (lane - first + 1) * cell <= row.width; lane++) {
        Pane pane = pane_part(row, 0, (lane - first) * cell + 1, cell - 1, 1);
        ShortString value = short_format("%d", lane);
        Style style = !variable                                       ? ROLE_FAINT
                      : is_written && has_lane(issue->executed, lane) ? ROLE_WRITE | STYLE_BOLD
                                                                      : ROLE_TEXT;
        if (variable && !value_in_lane(at, variable, lane, &value)) {
            value = short_format(GLYPH_IDLE);
            style = MARK_IDLE.style;
        }
        if (string_equal(value.text, GLYPH_REQUEST))
            style = MARK_ASKED.style;
        pane_clipped(pane, 0, MAXIMUM(0, pane.width - utf8_width(value.text)), pane.width,
                     lane_style(at, (LaneMask)1 << lane, style), value.text);
        pane_set_target(pane, (Target){TARGET_LANE, lane});
    }
}

/* For a beginner, lanes are called threads where their numbers are the same. */
static bool speaks_of_threads(const ViewContext *at)
{
    return at->scene->audience.is_introductory && at->record->index == 0 &&
           at->launch->block.y * at->launch->block.z == 1;
}

static const char *awaited_text(const ViewContext *at, const Variable *variable)
{
    each_lane (lane, at->record->lanes) {
        const IssueRecord *issue = awaited_issue(at, variable, (int)lane);
        if (issue && issue->access == NONE)
            return tr(at->phrases, "on its way from another lane");
    }
    return tr(at->phrases, "on its way from memory");
}

/* Names the variables outside rows [first, end). */
static void draw_hidden(const ViewContext *at, Pane row, const VariableList *rows, int first,
                        int end)
{
    Text names = {0};
    for (int i = 0; i < rows->count; i++)
        if (i < first || i >= end)
            text_format(&names, "%s%s", names.length ? ", " : "", rows->items[i]->name);
    int column = pane_format(row, 0, 0, ROLE_FAINT, "%s%s ", first > 0 ? GLYPH_UP : "",
                             end < rows->count ? GLYPH_DOWN : "");
    column = pane_format(row, 0, column, ROLE_FAINT, tr(at->phrases, "+%d more"),
                         rows->count - (end - first));
    column = MAXIMUM(column, NAME_COLUMNS) + 1;
    pane_clipped(row, 0, column, row.width - column, ROLE_FAINT, text_string(&names));
    text_free(&names);
}

static void draw_table(const ViewContext *at, Pane body, const VariableList *rows)
{
    assert(rows->count <= MAX_VARIABLES);
    ShortString values[MAX_VARIABLES];
    bool uniform[MAX_VARIABLES];
    Pane hidden = take_bottom(&body, rows->count > body.height - 1 && body.height > 2);
    int first_row = first_visible_row(at->scene, 0, body.height - 1, rows->count);
    int end = MINIMUM(rows->count, first_row + body.height - 1), cell = LEAST_CELL;
    draw_hidden(at, hidden, rows, first_row, end);
    for (int i = first_row; i < end; i++) {
        int widest = 0;
        uniform[i] = is_uniform(at, rows->items[i], &values[i], &widest);
        if (!uniform[i] && rows->items[i]->type->kind == DATA_SCALAR)
            cell = CLAMP(widest + 1, cell, WIDEST_CELL);
    }
    /* The last column is kept for the mark that more lanes follow. */
    Pane table = pane_part(body, 0, NAME_COLUMNS, body.width - NAME_COLUMNS - 1, body.height);
    int lanes = lane_count(at->record->lanes);
    int first = (int)viewport_around(at->lane, table.width / cell, lanes).home;
    if (first > 0)
        pane_text(table, 0, 0, ROLE_FAINT, GLYPH_MORE);
    if (first + table.width / cell < lanes)
        pane_text(body, 0, NAME_COLUMNS + table.width / cell * cell, ROLE_FAINT, GLYPH_MORE);
    pane_text(take_top(&body, 1), 0, 0, ROLE_FAINT,
              tr(at->phrases, speaks_of_threads(at) ? PHRASE("thread") : PHRASE("lane")));
    draw_lanes(at, take_top(&table, 1), NULL, first, cell);
    for (int i = first_row; i < end; i++) {
        Pane row = take_top(&table, 1);
        pane_clipped(take_top(&body, 1), 0, 0, NAME_COLUMNS - 1, ROLE_CODE, rows->items[i]->name);
        if (!*values[i].text)
            pane_text(row, 0, 1, ROLE_IDLE, tr(at->phrases, "no value now"));
        else if (uniform[i] && string_equal(values[i].text, GLYPH_REQUEST))
            pane_format(row, 0, 1, ROLE_WAITING, GLYPH_REQUEST " %s",
                        awaited_text(at, rows->items[i]));
        else if (uniform[i])
            pane_text(row, 0, pane_text(row, 0, 1, ROLE_TEXT, values[i].text) + 2, ROLE_FAINT,
                      tr(at->phrases, speaks_of_threads(at) ? PHRASE("in every thread")
                                                            : PHRASE("in every lane")));
        else if (rows->items[i]->type->kind == DATA_SCALAR)
            draw_lanes(at, row, rows->items[i], first, cell);
        else if (value_in_lane(at, rows->items[i], at->lane, &values[i]))
            pane_clipped(row, 0, 1, row.width - 1, ROLE_SELECTION, values[i].text);
        else
            pane_text(row, 0, 1, ROLE_IDLE, tr(at->phrases, "no value in this lane"));
    }
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    const VariableList *last = last_variables(at);
    if ((!last && !function_of_warp(at)) || !at->launch || scene->hide_outcome) {
        draw_notice(draw_title(at, pane, tr(at->phrases, "Variables"), NULL),
                    tr(at->phrases, scene->audience.is_introductory
                                        ? PHRASE("Variables exist only while their thread runs.")
                                        : PHRASE("Variables exist only while their warp runs.")));
        return;
    }
    ShortString index = position_text(at->launch->block,
                                      (uint64_t)at->record->index * at->spec->warp_size + at->lane);
    ShortString title = short_format(
        tr(at->phrases, last ? PHRASE("Variables of %s, as it ended") : PHRASE("Variables of %s")),
        warp_text(at, at->warp).text);
    ShortString remark =
        short_format(tr(at->phrases, "lane %d is thread %s"), at->lane, index.text);
    if (speaks_of_threads(at)) {
        title = short_format("%s", tr(at->phrases, "Variables"));
        remark = thread_text(at, (LaneMask)1 << at->lane);
    }
    Pane body = draw_title(at, pane, title.text, remark.text);
    VariableList rows = last ? *last : variables_of(at, function_of_warp(at));
    draw_footer(at, &body, 2, {MARK_ASKED, PHRASE("asked for")},
                {MARK_NEW_VALUE, PHRASE("new value")}, {MARK_IDLE, PHRASE("no value")});
    draw_table(at, body, &rows);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    Scene start = scene_at_start(scene);
    const ViewContext *at = context_of(&start);
    int count = MAXIMUM(1, variables_of(at, at->launch ? at->launch->kernel : NULL).count);
    return (Heights){.least = 4, .good = 3 + MINIMUM(count, 5), .most = 3 + count};
}

const View variables_view = {
    .name = "variables",
    .title = PHRASE("Variables"),
    .least_width = 32,
    .measure = measure,
    .draw = draw,
    .next_change = next_value_change,
};
