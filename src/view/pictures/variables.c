/* A row for each variable and a column for each lane: one name, many values. */
#include "view/pictures/pictures.h"
#include "view/query/values.h"

enum { NAME_COLUMNS = 12, LEAST_CELL = 4, WIDEST_CELL = 9, MAX_ROWS = 64 };

typedef struct Rows {
    const Variable *items[MAX_ROWS];
    int count;
} Rows;

/* Locals come before parameters, which are the same in every lane. */
static Rows rows_of(const Moment *at, const Function *function)
{
    Rows rows = {0};
    for (int parameters = 0; function && parameters < 2; parameters++)
        array_each (variable, &at->program->variables) {
            const Source *source = variable->span.source;
            bool is_parameter = false;
            array_each (parameter, &function->parameters)
                is_parameter |= parameter->name && string_equal(parameter->name, variable->name);
            if (rows.count < MAX_ROWS && is_parameter == parameters && source &&
                !source->is_system &&
                variable_is_placed(variable, function->first_pc, function->end_pc))
                rows.items[rows.count++] = variable;
        }
    return rows;
}

struct LastValues {
    int sm, launch, index;
    uint64_t block;
    Rows rows;
    Words values[]; /* For each row, those of all lanes; empty where there is none. */
};

static const Function *function_of_warp(const Moment *at)
{
    const Warp *warp = live_warp(at, at->warp);
    if (!warp || !warp->paths.count || !at->launch)
        return NULL;
    int pc = lane_pc(at, at->lane);
    return program_function_at(at->program, pc == NONE ? warp->paths.items[0].pc : pc);
}

static Cycle last_issue_cycle(const Moment *at)
{
    return at->record && at->record->issues.count > 0 && at->record->end != NEVER
               ? at->trace->issues.items[*array_last(&at->record->issues)].cycle
               : NEVER;
}

static const LastValues *last_values_of(const Moment *at)
{
    const LastValues *last = at->scene->last_values;
    bool is_own = last && at->now >= last_issue_cycle(at) && last->sm == at->trace->sm &&
                  last->launch == at->record->launch && last->block == at->record->block &&
                  last->index == at->record->index;
    return is_own ? last : NULL;
}

Cycle last_values_cycle(const Scene *scene)
{
    const Moment *at = moment_of(scene);
    bool is_whole =
        at->trace->from <= scene->axis_start && at->trace->until > at->outcome->last_cycle;
    Cycle cycle = last_issue_cycle(at);
    return is_whole && at->now >= cycle && cycle > 0 && !last_values_of(at) ? cycle - 1 : NEVER;
}

LastValues *last_values_take(const Scene *scene)
{
    Scene then = *scene;
    then.warp = scene_warp(scene);
    then.cycle = last_values_cycle(scene);
    const Moment *at = moment_of(&then);
    Rows rows = rows_of(at, function_of_warp(at));
    int lanes = at->spec->warp_size;
    LastValues *last = allocate(sizeof *last + sizeof(Words) * (size_t)(rows.count * lanes));
    *last =
        (LastValues){at->trace->sm, at->record->launch, at->record->index, at->record->block, rows};
    for (int i = 0; i < rows.count * lanes; i++)
        if (!variable_words(at, rows.items[i / lanes], i % lanes, WIDEST_CELL - 1,
                            &last->values[i]))
            last->values[i] = (Words){""};
    return last;
}

static bool value_in_lane(const Moment *at, const Variable *variable, int lane, Words *out)
{
    const LastValues *last = last_values_of(at);
    for (int row = 0; last && row < last->rows.count; row++)
        if (last->rows.items[row] == variable) {
            *out = last->values[row * at->spec->warp_size + lane];
            return *out->text;
        }
    return variable_words(at, variable, lane, WIDEST_CELL - 1, out);
}

/* Whether every lane that has a value has the same; then `value` is it. */
static bool is_uniform(const Moment *at, const Variable *variable, Words *value, int *widest)
{
    bool is_same = true;
    *value = words("%s", "");
    each_lane (lane, at->record->lanes) {
        Words own;
        if (!value_in_lane(at, variable, (int)lane, &own)) {
            is_same &= lane_pc(at, (int)lane) == NONE && !last_values_of(at);
            continue;
        }
        is_same &= !*value->text || string_equal(own.text, value->text);
        *value = own;
        *widest = MAXIMUM(*widest, utf8_width(own.text));
    }
    return is_same || !*value->text;
}

static void draw_lanes(const Moment *at, Pane row, const Variable *variable, int first, int cell)
{
    const IssueRecord *issue = latest_issue(at, at->warp);
    int written = issue ? instruction_at(at, issue->pc)->variable : NONE;
    bool is_written = written != NONE && variable == &at->program->variables.items[written];
    for (int lane = first; lane < at->spec->warp_size && (lane - first + 1) * cell <= row.width;
         lane++) {
        Pane pane = pane_part(row, 0, (lane - first) * cell + 1, cell - 1, 1);
        Words value = words("%d", lane);
        Style style = !variable                                       ? ROLE_FAINT
                      : is_written && has_lane(issue->executed, lane) ? ROLE_WRITE | STYLE_BOLD
                                                                      : ROLE_TEXT;
        if (variable && !value_in_lane(at, variable, lane, &value))
            value = words(GLYPH_IDLE);
        pane_clipped(pane, 0, MAXIMUM(0, pane.width - utf8_width(value.text)), pane.width,
                     lane_style(at, (LaneMask)1 << lane, style), value.text);
        pane_set_target(pane, (Target){TARGET_LANE, lane});
    }
}

/* For a beginner, lanes are called threads where their numbers are the same. */
static bool speaks_of_threads(const Moment *at)
{
    return at->scene->is_introductory && at->record->index == 0 &&
           at->launch->block.y * at->launch->block.z == 1;
}

static void draw_table(const Moment *at, Pane body, const Rows *rows)
{
    Words values[MAX_ROWS];
    bool uniform[MAX_ROWS];
    int first_row = window_start(0, body.height - 1, rows->count, at->scene->scroll);
    int end = MINIMUM(rows->count, first_row + body.height - 1), cell = LEAST_CELL;
    for (int i = first_row; i < end; i++) {
        int widest = 0;
        uniform[i] = is_uniform(at, rows->items[i], &values[i], &widest);
        if (!uniform[i] && rows->items[i]->type->kind == DATA_SCALAR)
            cell = CLAMP(widest + 1, cell, WIDEST_CELL);
    }
    Pane table = pane_part(body, 0, NAME_COLUMNS, body.width, body.height);
    int first = window_start(at->lane, table.width / cell, at->spec->warp_size, 0);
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
                        tr(at->phrases, "on its way from memory"));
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
    const Moment *at = moment_of(scene);
    const LastValues *last = last_values_of(at);
    if ((!last && !function_of_warp(at)) || !at->launch || scene->hide_outcome) {
        draw_notice(draw_title(at, pane, tr(at->phrases, "Variables"), NULL),
                    tr(at->phrases, scene->is_introductory
                                        ? PHRASE("Variables exist only while their thread runs.")
                                        : PHRASE("Variables exist only while their warp runs.")));
        return;
    }
    Dim3 thread = dim3_position(at->launch->block,
                                (uint64_t)at->record->index * at->spec->warp_size + at->lane);
    Words index = at->launch->block.y * at->launch->block.z > 1
                      ? words("(%u, %u, %u)", thread.x, thread.y, thread.z)
                      : words("%u", thread.x);
    Words title = words(
        tr(at->phrases, last ? PHRASE("Variables of %s, as it ended") : PHRASE("Variables of %s")),
        warp_words(at, at->warp).text);
    Words remark = words(tr(at->phrases, "lane %d is thread %s"), at->lane, index.text);
    if (speaks_of_threads(at)) {
        title = words("%s", tr(at->phrases, "Variables"));
        remark = thread_words(at, (LaneMask)1 << at->lane);
    }
    Pane body = draw_title(at, pane, title.text, remark.text);
    Rows rows = last ? last->rows : rows_of(at, function_of_warp(at));
    draw_table(at, body, &rows);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    Scene start = scene_at_start(scene);
    const Moment *at = moment_of(&start);
    int count = MAXIMUM(1, rows_of(at, at->launch ? at->launch->kernel : NULL).count);
    return (Heights){3, 2 + MINIMUM(count, 4), 2 + count};
}

const View variables_view = {"variables", PHRASE("Variables"), 32,        measure,
                             draw,        narrate_nothing,     next_issue};
