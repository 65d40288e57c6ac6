/* Inside one SM, read from left to right: warps wait, their scheduler picks one, and its
 * instruction moves along the pipeline of a unit until the result is ready. Each scheduler has a
 * band of rows. */
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum {
    RECENT_ISSUES = 4096, /* No unit holds an instruction for longer, loads aside. */
    MAX_POSITIONS = 256,  /* Along a pipeline. */
    NAME_COLUMNS = 5,
    NOTE_COLUMNS = 12,
    WIRE_COLUMNS = 4,
    WIDEST_CHIP = 6,
    WIDEST_STAGE = 16,
    BOX_ROWS = 3,
    MOST_UNIT_ROWS = 4,
    LEAST_DIAGRAM = 60, /* In fewer columns, a band has no boxes and wires. */
};

#define MARK_INSTRUCTION ((Mark){GLYPH_HELD, ROLE_ACTIVE | STYLE_WASHED | STYLE_BOLD})
#define MARK_ISSUE_PATH ((Mark){"│", ROLE_ACTIVE | STYLE_BOLD})

typedef struct UnitList {
    Unit items[UNIT_COUNT];
    int count;
} UnitList;

/* One scheduler's part of the SM in this cycle. */
typedef struct Band {
    const ViewContext *at;
    const UnitList *units;
    int scheduler;
    WarpList warps;
    ARRAY(const IssueRecord *) in_flight; /* The oldest first. */
    const IssueRecord *issued;            /* In this cycle, or NULL. */
} Band;

/* The instructions that have come equally far along a pipeline. */
typedef struct Position {
    const IssueRecord *latest;
    int count;
} Position;

/* Judged by a sample of the run's issues. */
static UnitList units_in_use(const ViewContext *at)
{
    bool is_used[UNIT_COUNT] = {[UNIT_INT] = true, [UNIT_LOAD_STORE] = true};
    /* An odd step does not fall in with loops of an even length. */
    for (int i = 0; i < at->trace->issues.count; i += at->trace->issues.count / RECENT_ISSUES | 1)
        is_used[at->trace->issues.items[i].unit] = true;
    /* Idle FP32 lanes are worth seeing, unless the FP64 unit does their job. */
    is_used[UNIT_FP32] |= !is_used[UNIT_FP64];
    UnitList units = {0};
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        if (is_used[unit] && unit != UNIT_CONTROL)
            units.items[units.count++] = (Unit)unit;
    return units;
}

static Cycle latency_of(const IssueRecord *issue)
{
    return MAXIMUM(1, issue->done - issue->cycle);
}

static void band_fill(Band *band, const WarpList *all_warps)
{
    const ViewContext *at = band->at;
    const WarpRecord *records = at->trace->warps.items;
    array_each (warp, all_warps)
        if (records[*warp].scheduler == band->scheduler)
            array_push(&band->warps, *warp);
    int latest = at->is_over ? NONE : trace_issue_at(at->trace, NONE, at->revealed);
    for (int i = MAXIMUM(0, latest - RECENT_ISSUES); i <= latest; i++) {
        const IssueRecord *issue = &at->trace->issues.items[i];
        if (issue->cycle + latency_of(issue) <= at->now ||
            records[issue->warp].scheduler != band->scheduler)
            continue;
        array_push(&band->in_flight, issue);
        if (issue->cycle == at->now)
            band->issued = issue;
    }
}

/* "fma.f32", cut at the first of `ends`. */
static ShortString opcode_text(const ViewContext *at, const IssueRecord *issue, const char *ends)
{
    ShortString whole = instruction_text(at, issue->pc);
    const char *start = whole.text[0] == '@' ? strchr(whole.text, ' ') + 1 : whole.text;
    return short_format("%.*s", (int)strcspn(start, ends), start);
}

/* Warps */

static void draw_warps(const Band *band, Pane pane)
{
    const ViewContext *at = band->at;
    int most = DIVIDE_UP(most_resident_warps(at), at->spec->schedulers);
    int pitch = CLAMP((pane.width + 1) / DIVIDE_UP(most, MAXIMUM(1, pane.height)), 1, WIDEST_CHIP);
    int across = MAXIMUM(1, (pane.width + (pitch > 1)) / pitch), rows = DIVIDE_UP(most, across);
    int spacing = 2 * rows - 1 <= pane.height ? 2 : 1;
    int top = MAXIMUM(0, pane.height - (rows - 1) * spacing - 1) / 2;
    int left = MAXIMUM(0, pane.width + 1 - MINIMUM(most, across) * pitch) / 2;
    for (int i = 0; i < band->warps.count; i++) {
        int warp = band->warps.items[i];
        Pane cell = pane_part(pane, top + i / across * spacing, left + i % across * pitch,
                              MAXIMUM(1, pitch - 1), 1);
        Mark mark = state_mark(trace_state_at(at->trace, warp, at->revealed));
        if (warp == at->scene->warp)
            mark.style = ROLE_SELECTION;
        /* After a stall's glyph, a bare number would look negative. */
        draw_chip(cell, mark,
                  short_format(pitch >= WIDEST_CHIP - 1 ? " %d" : "%d",
                               at->trace->warps.items[warp].index)
                      .text);
        pane_set_target(cell, (Target){TARGET_WARP, warp});
    }
    if (band->warps.count > across * pane.height)
        pane_text(pane, pane.height - 1, pane.width - 1, ROLE_FAINT, GLYPH_MORE);
}

static void draw_choice(const Band *band, Pane pane)
{
    const ViewContext *at = band->at;
    int row = (pane.height - 1) / 2;
    if (!band->issued) {
        pane_centred(pane, row, ROLE_FAINT,
                     at->scene->hide_outcome ? "?" : tr(at->phrases, "no issue"));
        return;
    }
    if (pane.height > 1)
        pane_centred(pane, row++, ROLE_TEXT,
                     short_format(tr(at->phrases, "warp %d"),
                                  at->trace->warps.items[band->issued->warp].index)
                         .text);
    ShortString opcode = opcode_text(at, band->issued, " ");
    pane_clipped(pane, row, MAXIMUM(0, pane.width - utf8_width(opcode.text)) / 2, pane.width,
                 ROLE_ACTIVE | STYLE_BOLD, opcode.text);
}

/* Pipelines */

/* As much as fits of "warp 3 fma", or "×5" for several instructions. */
static ShortString position_label(const ViewContext *at, Position position, int width)
{
    int warp = at->trace->warps.items[position.latest->warp].index;
    ShortString opcode = opcode_text(at, position.latest, ". ");
    ShortString name = short_format(tr(at->phrases, "warp %d"), warp);
    const ShortString labels[] = {
        short_format(" %s %s", name.text, opcode.text),
        short_format("%d %s", warp, opcode.text),
        position.count > 1 ? short_format("×%d", position.count) : short_format("%d", warp),
    };
    for (int i = position.count > 1 ? COUNT_OF(labels) - 1 : 0; i < COUNT_OF(labels); i++)
        if (utf8_width(labels[i].text) <= width)
            return labels[i];
    return (ShortString){0};
}

static void draw_instruction(const ViewContext *at, Pane cell, Position position)
{
    Mark mark = MARK_INSTRUCTION;
    ShortString label = position_label(at, position, cell.width - 1);
    pane_fill(cell, mark.style, " ");
    pane_centred(cell, (cell.height - 1) / 2, mark.style,
                 short_format("%s%s", mark.glyph, label.text).text);
    pane_set_target(cell, (Target){TARGET_WARP, position.latest->warp});
}

/* An instruction stands as far along as it is through its latency. */
static void find_positions(const Band *band, Unit unit, Position *positions, int count)
{
    assert(count >= 1 && count <= MAX_POSITIONS);
    array_each (issue, &band->in_flight)
        if ((*issue)->unit == unit) {
            Position *position =
                &positions[(band->at->now - (*issue)->cycle) * count / latency_of(*issue)];
            *position = (Position){.latest = *issue, .count = position->count + 1};
        }
}

/* A box for each cycle of the unit's latency. */
static void draw_stages(const Band *band, Pane pipe, Unit unit, int pitch)
{
    Position positions[MAX_POSITIONS] = {0};
    int count = pipe.width / pitch;
    find_positions(band, unit, positions, count);
    for (int i = 0; i < count; i++) {
        Pane cell = pane_part(pipe, 0, i * pitch, pitch - 1, pipe.height);
        pane_fill(cell, MARK_IDLE.style | STYLE_TINTED, " ");
        pane_centred(cell, (cell.height - 1) / 2, MARK_IDLE.style | STYLE_TINTED, MARK_IDLE.glyph);
        if (positions[i].count)
            draw_instruction(band->at, cell, positions[i]);
    }
}

/* One long road, where the latency varies or has more cycles than there is room for boxes. */
static void draw_track(const Band *band, Pane pipe, Unit unit)
{
    Position positions[MAX_POSITIONS] = {0};
    int widest = pipe.width > 3 * WIDEST_CHIP ? WIDEST_CHIP : 1;
    int count = CLAMP(pipe.width - widest + 1, 1, MAX_POSITIONS);
    find_positions(band, unit, positions, count);
    pane_fill(pipe, MARK_IDLE.style | STYLE_TINTED, " ");
    pane_repeat(pipe, (pipe.height - 1) / 2, 0, MARK_IDLE.style | STYLE_TINTED, MARK_IDLE.glyph,
                pipe.width);
    for (int i = count - 1, ahead = pipe.width; i >= 0; i--)
        if (positions[i].count) {
            draw_instruction(band->at,
                             pane_part(pipe, 0, i, MINIMUM(widest, ahead - i), pipe.height),
                             positions[i]);
            ahead = i;
        }
}

static bool goes_to_memory(Unit unit)
{
    return unit == UNIT_LOAD_STORE || unit == UNIT_TEXTURE;
}

/* The same in all units, so that a longer latency is a longer pipeline. */
static int stage_pitch(const Band *band, int width)
{
    int longest = 1;
    for (int i = 0; i < band->units->count; i++)
        if (!goes_to_memory(band->units->items[i]))
            longest = MAXIMUM(longest, band->at->spec->units[band->units->items[i]].latency);
    return CLAMP(width / longest, 2, WIDEST_STAGE);
}

static void draw_unit(const Band *band, Pane pane, Unit unit)
{
    const ViewContext *at = band->at;
    int row = (pane.height - 1) / 2, latency = MAXIMUM(1, at->spec->units[unit].latency);
    pane_text(pane, row, 0, ROLE_STRONG, unit_label(unit));
    Pane pipe = pane_part(pane, 0, NAME_COLUMNS, pane.width, pane.height);
    int room = pipe.width - (pipe.width > 4 * NOTE_COLUMNS ? NOTE_COLUMNS : 0);
    int pitch = stage_pitch(band, room + 1);
    bool has_stages = !goes_to_memory(unit) && latency * pitch <= MINIMUM(room + 1, MAX_POSITIONS);
    int end = has_stages ? latency * pitch : room + 1;
    Pane stages = pipe;
    stages.width = has_stages ? end : room;
    if (has_stages)
        draw_stages(band, stages, unit, pitch);
    else
        draw_track(band, stages, unit);
    ShortString note =
        goes_to_memory(unit)
            ? short_format("%s", tr(at->phrases, "memory"))
            : short_format(tr_count(at->phrases, latency, "%d cycle", "%d cycles"), latency);
    /* A latency may be what a prediction asks for. */
    if (end + utf8_width(note.text) <= pipe.width && !at->scene->hide_outcome)
        pane_text(pipe, row, end, ROLE_FAINT, note.text);
}

/* The whole band */

static Style wire_style(bool is_live)
{
    return is_live ? MARK_ISSUE_PATH.style : ROLE_FAINT;
}

/* From the scheduler in row `stem` to each unit, `spacing` rows apart from row `first` on. The way
 * of the instruction that issues is lit. */
static void draw_wires(const Band *band, Pane pane, int stem, int first, int spacing)
{
    int last = first + (band->units->count - 1) * spacing, live = NONE;
    for (int i = 0; band->issued && i < band->units->count; i++)
        if (band->units->items[i] == band->issued->unit)
            live = first + i * spacing;
    pane_text(pane, stem, 0, wire_style(live != NONE), "─");
    for (int row = first; row <= last; row++) {
        bool has_unit = (row - first) % spacing == 0;
        const char *joint = row == first  ? "╭"
                            : row == last ? "╰"
                            : row == stem ? (has_unit ? "┼" : "┤")
                            : has_unit    ? "├"
                                          : "│";
        bool is_live = live != NONE && row >= MINIMUM(stem, live) && row <= MAXIMUM(stem, live);
        pane_text(pane, row, 1, wire_style(is_live), joint);
        if (has_unit)
            pane_text(pane, row, 2, wire_style(row == live), GLYPH_POINTER);
    }
}

static void draw_diagram(const Band *band, Pane pane)
{
    const ViewContext *at = band->at;
    int count = band->units->count;
    int spacing = CLAMP((pane.height + 1) / count, 1, MOST_UNIT_ROWS);
    int thickness = MAXIMUM(1, spacing - 1), height = (count - 1) * spacing + thickness;
    int stem = (height - 1) / 2;

    int left = pane.width / 4;
    draw_warps(band,
               draw_box(pane_part(pane, 0, 0, left, height), tr(at->phrases, "warps"), "", false));
    left = pane_text(pane, stem, left, wire_style(band->issued), "─" GLYPH_POINTER);

    ShortString name = short_format(tr(at->phrases, "scheduler %d"), band->scheduler);
    int width = MAXIMUM(utf8_width(name.text) + 4, pane.width / 7), rows = MINIMUM(height, 4);
    draw_choice(band, draw_box(pane_part(pane, stem - 1, left, width, rows), name.text, "", false));
    left += width;

    draw_wires(band, pane_part(pane, 0, left, WIRE_COLUMNS, height), stem, (thickness - 1) / 2,
               spacing);
    for (int i = 0; i < count; i++)
        draw_unit(band, pane_part(pane, i * spacing, left + WIRE_COLUMNS, pane.width, thickness),
                  band->units->items[i]);
}

/* Without the room for a diagram, the warps and then the units stand side by side. */
static void draw_strip(const Band *band, Pane pane)
{
    int start = pane_format(pane, 0, 0, ROLE_FAINT, tr(band->at->phrases, "scheduler %d"),
                            band->scheduler) +
                1;
    int warps = (pane.width - start) / 4;
    draw_warps(band, pane_part(pane, 0, start, warps, pane.height));
    start = pane_text(pane, 0, start + warps, wire_style(band->issued), " " GLYPH_POINTER " ");
    int across = DIVIDE_UP(band->units->count, MAXIMUM(1, pane.height)),
        width = (pane.width - start + 1) / across;
    for (int i = 0; i < band->units->count; i++) {
        Pane row = pane_part(pane, i / across, start + i % across * width, width - 1, 1);
        pane_text(row, 0, 0, ROLE_STRONG, unit_label(band->units->items[i]));
        draw_track(band, pane_part(row, 0, NAME_COLUMNS, row.width, 1), band->units->items[i]);
    }
}

static void draw_bands(const ViewContext *at, Pane body, const UnitList *units)
{
    int schedulers = at->spec->schedulers, shown = CLAMP(body.height, 1, schedulers);
    int first =
        first_visible_row(at->scene, at->record ? at->record->scheduler : 0, shown, schedulers);
    int gap = (body.height + 1) / shown > units->count, height = (body.height + gap) / shown;
    WarpList warps = warps_on_show(at);
    for (int i = 0; i < shown; i++) {
        Band band = {.at = at, .units = units, .scheduler = first + i};
        band_fill(&band, &warps);
        Pane pane = pane_part(body, i * height, 0, body.width, height - gap);
        if (pane.height >= MAXIMUM(BOX_ROWS, units->count) && pane.width >= LEAST_DIAGRAM)
            draw_diagram(&band, pane);
        else
            draw_strip(&band, pane);
        array_free(&band.warps);
        array_free(&band.in_flight);
    }
    array_free(&warps);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    UnitList units = units_in_use(at);
    int issued = at->is_over ? 0 : issues_between(at->trace, at->now, at->now);
    ShortString headline = short_format(tr(at->phrases, "%d of %d issue slots used"), issued,
                                        at->spec->schedulers * MAXIMUM(1, at->spec->issue_width));
    Pane body = draw_title(at, pane, short_format(tr(at->phrases, "SM %d"), at->trace->sm).text,
                           headline.text);
    draw_footer(at, &body, MAXIMUM(units.count, at->spec->schedulers),
                {MARK_ACTIVE, PHRASE("selected")}, {MARK_WAITING, PHRASE("ready")},
                {MARK_STALLED, PHRASE("stalled on memory")}, {MARK_DELAYED, PHRASE("other stall")},
                {MARK_BARRIER, PHRASE("at barrier")}, {MARK_DONE, PHRASE("completed")},
                {MARK_ISSUE_PATH, PHRASE("issued now")}, {MARK_INSTRUCTION, PHRASE("instruction")},
                {MARK_IDLE, PHRASE("idle")});
    draw_bands(at, body, &units);
}

static Heights measure(const Scene *scene, int width)
{
    const ViewContext *at = context_of(scene);
    int count = units_in_use(at).count, schedulers = at->spec->schedulers;
    int spacing = schedulers > 1 ? 1 + (width > WIDE_PANE) : MOST_UNIT_ROWS;
    int frame = at->is_race ? 2 : 3;
    return (Heights){.least = 2 + count,
                     .good = frame + (schedulers > 1 || at->is_race ? MAXIMUM(count, schedulers)
                                                                    : 2 * count - 1),
                     .most = frame + schedulers * (count * spacing + (spacing == 1))};
}

const View sm_view = {
    .name = "sm",
    .title = PHRASE("SM"),
    .least_width = 44,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_scheduling,
    .next_change = next_scheduling_step,
};
