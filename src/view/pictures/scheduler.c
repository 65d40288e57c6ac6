/* The scheduler's timeline: a row for each warp, a column for each cycle. A warp that starts after
 * another has ended takes over its row, as it takes over its place on the SM. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/plot.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum {
    STATE_COLUMNS = 16,
    MAX_ROWS = 64,
    MOST_SQUEEZE = 4, /* With more cycles in a column, single issues can no longer be seen. */
    MOST_SAMPLES = 8, /* Of a column's cycles, for its state. */
};

typedef struct Axis {
    Cycle first, last; /* `last` is the latest cycle drawn. */
    Cycle cycles;      /* In a step, */
    int pitch, steps;  /* and the columns of one. */
} Axis;

/* The whole run, if that leaves single cycles legible or is a race; else a page of it. */
static Axis axis_for(const ViewContext *at, int width)
{
    const Scene *scene = at->scene;
    Axis axis = {.first = scene->axis.start,
                 .last = MINIMUM(at->now, at->outcome->last_cycle),
                 .cycles = 1,
                 .pitch = 1,
                 .steps = MAXIMUM(1, width)};
    Cycle length = MAXIMUM(1, axis_last(at) - axis.first + 1);
    if (!at->is_race && at->record && at->whole_run && at->whole_run->start != NEVER &&
        at->whole_run->end != NEVER) {
        axis.first = MAXIMUM(axis.first, at->whole_run->start);
        axis.last = MINIMUM(axis.last, at->whole_run->end);
        length = MAXIMUM(1, at->whole_run->end - axis.first + 1);
    }
    /* Late in a long run, the trace holds only the cycles around this one. */
    bool is_whole = at->trace->from <= axis.first;
    axis.first = MAXIMUM(axis.first, at->trace->from);
    /* An axis that fitted the run would tell how long it takes. */
    if (!scene->hide_outcome && is_whole &&
        (at->is_race || length <= MOST_SQUEEZE * (Cycle)axis.steps)) {
        axis.cycles = DIVIDE_UP(length, axis.steps);
        axis.pitch = (int)CLAMP(axis.steps / length, 1, 4);
        axis.steps /= axis.pitch;
    } else if (axis.last - axis.first >= axis.steps) {
        /* The page turns by a quarter at a time. Sliding with every cycle would be hard to read. */
        Cycle jump = MAXIMUM(1, axis.steps / 4);
        axis.first += ROUND_UP(axis.last - axis.first - axis.steps + 1, jump);
    }
    return axis;
}

static int step_of(Axis axis, Cycle cycle)
{
    return (int)CLAMP((cycle - axis.first) / axis.cycles, 0, axis.steps - 1);
}

static void draw_axis(const ViewContext *at, Pane row, Axis axis)
{
    bool is_pointing = !at->is_over && axis.last >= axis.first;
    int pointer = is_pointing ? step_of(axis, axis.last) * axis.pitch : NONE;
    pane_text(row, 0, pointer, ROLE_CURRENT_LINE, is_pointing ? GLYPH_DOWN : "");
    Cycle zero = at->scene->axis.start, end = axis.first + axis.steps * axis.cycles;
    int spacing = utf8_width(format_count(end - zero).text) + 5;
    Cycle tick = (Cycle)MAXIMUM(1, round_step((double)axis.cycles * spacing / axis.pitch));
    for (Cycle cycle = ROUND_UP(axis.first - zero, tick); cycle + zero < end; cycle += tick)
        draw_axis_label(row, step_of(axis, cycle + zero) * axis.pitch, pointer,
                        format_count(cycle).text);
}

/* A line runs in the row of the warp's name, and a shade fills the cell. */
static void draw_state(Pane cell, Mark mark)
{
    bool is_line =
        !string_equal(mark.glyph, GLYPH_ACTIVE) && !string_equal(mark.glyph, GLYPH_WAITING);
    pane_fill(is_line ? take_bottom(&cell, 1) : cell, mark.style, mark.glyph);
}

/* What the warp does in these cycles when it does not issue, judged from their middle on. */
static const StateRecord *state_between_issues(const ViewContext *at, int warp, Cycle from,
                                               Cycle to)
{
    Cycle count = to - from + 1;
    const StateRecord *state = NULL;
    for (Cycle i = 0; i < MINIMUM(count, MOST_SAMPLES); i++) {
        state = trace_state_at(at->trace, warp, from + (count / 2 + i) % count);
        if (state && state->state != STATE_SELECTED)
            break;
    }
    return state;
}

/* Where a column holds several cycles, issues are dithered: a warp that issues in a quarter of its
 * cycles fills a quarter of its columns, and the others show why it does not. An issue after a
 * quiet column is always drawn. */
static void draw_states(const ViewContext *at, Pane pane, Axis axis, int warp)
{
    const WarpRecord *record = &at->trace->warps.items[warp];
    Cycle last = MINIMUM(axis.last, record->end - 1);
    bool has_just_issued = false;
    double carried = 0;
    for (int step = step_of(axis, record->start); last >= axis.first && step <= step_of(axis, last);
         step++) {
        Cycle from = axis.first + step * axis.cycles, to = MINIMUM(from + axis.cycles - 1, last);
        int issues =
            warp_issue_count(at->trace, warp, to) - warp_issue_count(at->trace, warp, from - 1);
        carried += MINIMUM(1, (double)issues / (double)axis.cycles);
        bool shows_issue = issues > 0 && (carried >= 0.5 || !has_just_issued);
        carried = MAXIMUM(-0.5, carried - shows_issue);
        has_just_issued = issues > 0;
        Pane cell = pane_part(pane, 0, step * axis.pitch, axis.pitch, pane.height);
        draw_state(cell, shows_issue ? MARK_ACTIVE
                                     : state_mark(state_between_issues(
                                           at, warp, MAXIMUM(from, record->start), to)));
        pane_set_target(cell, (Target){TARGET_WARP, warp});
    }
}

/* A row that several warps have had in turn is named as the slot that it is. */
static ShortString row_label(const ViewContext *at, int slot, int warp, int tenants)
{
    if (tenants == 1)
        return warp_label(at, warp);
    ShortString label = short_format(tr(at->phrases, "slot %d: %d warps"), slot, tenants);
    return utf8_width(label.text) < warp_label_columns(at)
               ? label
               : short_format(tr(at->phrases, "slot %d"), slot);
}

static void draw_row_ends(const ViewContext *at, Pane pane, int timeline_end, int warp,
                          const char *name)
{
    const StateRecord *state = trace_state_at(at->trace, warp, at->now);
    bool is_chosen = warp == at->scene->warp;
    Pane label = pane_part(pane, pane.height - 1, 0, warp_label_columns(at) - 1, 1);
    pane_fill(label, ROLE_TEXT, " ");
    pane_clipped(label, 0, 0, label.width, is_chosen ? ROLE_SELECTION : ROLE_TEXT, name);
    pane_set_target(label, (Target){TARGET_WARP, warp});
    Pane end = pane_part(pane, pane.height - 1, timeline_end + 1, pane.width, 1);
    pane_fill(end, ROLE_TEXT, " ");
    pane_text(end, 0, draw_mark(end, 0, 0, state_mark(state)) + 1,
              state_mark(state).style & STYLE_ROLE, state_text(at, state));
}

/* A scheduler that never has a warp is not counted as wasting its slots. */
static int schedulers_in_use(const ViewContext *at)
{
    return CLAMP(most_resident_warps(at), 1, at->spec->schedulers);
}

static double issue_share(const ViewContext *at, Cycle from, Cycle to)
{
    double slots =
        (double)(to - from + 1) * schedulers_in_use(at) * MAXIMUM(1, at->spec->issue_width);
    return to < from ? 0 : MINIMUM(1, issues_between(at->trace, from, to) / slots);
}

static void draw_issued(const ViewContext *at, Pane row, Axis axis, int hidden)
{
    int left = warp_label_columns(at);
    pane_text(row, 0, 0, ROLE_ACTIVE | STYLE_BOLD, tr(at->phrases, "issued"));
    for (int step = 0; axis.last >= axis.first && step <= step_of(axis, axis.last); step++) {
        Cycle from = axis.first + step * axis.cycles;
        double share = issue_share(at, from, MINIMUM(from + axis.cycles - 1, axis.last));
        Pane cell = pane_part(row, 0, left + step * axis.pitch, axis.pitch, 1);
        pane_fill(cell, ROLE_BORDER, GLYPH_IDLE);
        draw_upright_bar(cell, share, ROLE_ACTIVE);
    }
    if (hidden)
        pane_format(row, 0, left + axis.steps * axis.pitch + 1, ROLE_FAINT,
                    tr(at->phrases, "+%d more"), hidden);
}

/* Gives a warp the first slot that is free: greedy interval colouring. */
static int take_slot(Cycle free_from[MAX_ROWS], int slots, const WarpRecord *record)
{
    int slot = 0;
    while (slot < slots - 1 && free_from[slot] > record->start)
        slot++;
    free_from[slot] = record->end;
    return slot;
}

static int last_slot_to_finish(const ViewContext *at, int slots, int scheduler)
{
    Cycle free_from[MAX_ROWS] = {0};
    array_each (record, &at->trace->warps)
        if (scheduler == NONE || record->scheduler == scheduler)
            take_slot(free_from, slots, record);
    int last = 0;
    for (int slot = 1; slot < slots; slot++)
        last = free_from[slot] > free_from[last] ? slot : last;
    return last;
}

/* The warps, and under them what they issued. `scheduler` is NONE for all of them. */
static void draw_warps(const ViewContext *at, Pane body, Axis axis, int scheduler)
{
    Pane pane = pane_part(body, 0, 0, body.width, body.height - (body.height > 1));
    Cycle free_from[MAX_ROWS] = {0};
    int tenants[MAX_ROWS] = {0};
    int rows = MINIMUM(
        MAX_ROWS, DIVIDE_UP(most_resident_warps(at), scheduler == NONE ? 1 : at->spec->schedulers));
    assert(rows > 0);
    int height = CLAMP(pane.height / rows, 1, 3), visible = pane.height / height;
    bool follows = at->scene->warp != NONE && at->record && scheduler != NONE;
    int first = first_visible_row(at->scene, follows ? at->record->index / at->spec->schedulers : 0,
                                  visible, rows);
    /* The last row in sight goes to the slot that finishes last, or the run would look shorter. */
    int bottom = first + visible - 1;
    if (rows > visible && visible > 1 && at->scene->warp == NONE && first == 0 &&
        !at->scene->hide_outcome)
        bottom = MAXIMUM(bottom, last_slot_to_finish(at, rows, scheduler));
    for (int warp = 0; warp < at->trace->warps.count; warp++) {
        const WarpRecord *record = &at->trace->warps.items[warp];
        if (record->start > MAXIMUM(axis.last, at->record ? at->record->start : 0))
            break;
        if (scheduler != NONE && record->scheduler != scheduler)
            continue;
        int slot = take_slot(free_from, rows, record), row = slot - first;
        if (record->end < axis.first || row < 0 || (row >= visible - 1 && slot != bottom))
            continue;
        Pane line = pane_part(pane, MINIMUM(row, visible - 1) * height, 0, pane.width,
                              MAXIMUM(1, height - 1));
        draw_states(
            at, pane_part(line, 0, warp_label_columns(at), axis.steps * axis.pitch, line.height),
            axis, warp);
        draw_row_ends(at, line, warp_label_columns(at) + axis.steps * axis.pitch, warp,
                      row_label(at, slot, warp, ++tenants[slot]).text);
    }
    draw_issued(at, pane_part(body, MINIMUM(rows, visible) * height, 0, body.width, 1), axis,
                MAXIMUM(0, rows - visible));
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    /* The title depends on the layout, so this only takes its room, and it is drawn last. */
    Pane body = draw_headed(at, pane, "", NULL);
    int warps = most_resident_warps(at);
    draw_footer(at, &body, MINIMUM(6, warps + 2), {MARK_ACTIVE, PHRASE("selected")},
                {MARK_WAITING, PHRASE("ready")}, {MARK_STALLED, PHRASE("stalled on memory")},
                {MARK_BARRIER, PHRASE("at barrier")}, {MARK_DELAYED, PHRASE("other stall")},
                {MARK_DONE, PHRASE("completed")});
    Axis axis =
        axis_for(at, body.width - warp_label_columns(at) - (body.width >= 70 ? STATE_COLUMNS : 3));
    if (body.height > 3) {
        Pane row = take_top(&body, 1);
        pane_text(row, 0, 0, ROLE_FAINT, tr(at->phrases, "cycle"));
        draw_axis(at, pane_part(row, 0, warp_label_columns(at), axis.steps * axis.pitch, 1), axis);
    }
    /* Where not all warps fit, those of one scheduler are shown: they are the ones that compete. */
    int scheduler = warps >= body.height && at->spec->schedulers > 1 && at->record
                        ? (scene->warp == NONE ? 0 : at->record->scheduler)
                        : NONE;
    draw_warps(at, body, axis, scheduler);

    Cycle start = at->whole_run && !at->is_race ? MAXIMUM(scene->axis.start, at->whole_run->start)
                                                : scene->axis.start;
    ShortString headline =
        short_format(tr(at->phrases, "issuing %d%% of the time"),
                     percent_of(issue_share(at, MAXIMUM(start, at->trace->from), axis.last), 1));
    ShortString title =
        scheduler == NONE
            ? short_format(tr(at->phrases, "Warps of SM %d"), at->trace->sm)
            : short_format(tr(at->phrases, "SM %d, scheduler %d"), at->trace->sm, scheduler);
    if (axis.cycles > 1 && !at->is_race)
        title = short_format(tr(at->phrases, "%s, %s cycles a column"), title.text,
                             format_count(axis.cycles).text);
    draw_headed(at, pane, title.text, headline.text);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    int warps = MINIMUM(most_resident_warps(context_of(scene)), MAX_ROWS),
        frame = 4 + (scene->race.label && !scene->race.is_aside);
    int each = warps > 8 ? 1 : warps > 4 ? 2 : 3;
    Heights heights = headed_heights(scene, 4,
                                     scene->race.label ? MINIMUM(RACER_ROWS, frame + warps)
                                                       : frame + MINIMUM(warps, 6),
                                     frame + warps * each);
    heights.step = each > 1 && !scene->audience.is_projected ? warps : 0;
    return heights;
}

const View scheduler_view = {
    .name = "scheduler",
    .title = PHRASE("Scheduler"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_scheduling,
    .next_change = next_scheduling_step,
};
