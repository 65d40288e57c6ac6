/* Inside one SM: each scheduler with its warps, and the instructions that travel through its
 * units, from the left where they were issued to the right where their result is ready. */
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

/* No unit holds an instruction for longer than this many later issues, loads aside. */
enum { RECENT_ISSUES = 4096, UNIT_COLUMNS = 7, LEAST_BOX = 14, WIDEST_CHIP = 6 };

#define MARK_INSTRUCTION ((Mark){GLYPH_HELD, ROLE_ACTIVE | STYLE_BOLD})

/* Fills in the units that this run uses, judged by a sample of its issues. */
static int units_in_use(const ViewContext *at, Unit units[UNIT_COUNT])
{
    bool is_used[UNIT_COUNT] = {[UNIT_INT] = true, [UNIT_FP32] = true, [UNIT_LOAD_STORE] = true};
    /* An odd step does not fall in with loops of an even length. */
    for (int i = 0; i < at->trace->issues.count; i += at->trace->issues.count / RECENT_ISSUES | 1)
        is_used[at->trace->issues.items[i].unit] = true;
    int count = 0;
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        if (is_used[unit] && unit != UNIT_CONTROL)
            units[count++] = (Unit)unit;
    return count;
}

/* The unit as a pipeline: an instruction stands as far along as it is through its latency. */
static void draw_unit(const ViewContext *at, Pane row, int scheduler, Unit unit)
{
    Pane pipe = pane_part(row, 0, MINIMUM(UNIT_COLUMNS - 2, row.width), row.width, 1);
    bool is_busy = false;
    pane_fill(pipe, ROLE_IDLE, GLYPH_IDLE);
    int latest = at->is_over ? NONE : trace_issue_at(at->trace, NONE, at->now);
    for (int i = MAXIMUM(0, latest - RECENT_ISSUES); i <= latest; i++) {
        const IssueRecord *issue = &at->trace->issues.items[i];
        Cycle done = MAXIMUM(issue->done, issue->cycle + 1);
        if (issue->unit != unit || done <= at->now ||
            at->trace->warps.items[issue->warp].scheduler != scheduler)
            continue;
        Pane cell = pane_part(
            pipe, 0, (int)((at->now - issue->cycle) * pipe.width / (done - issue->cycle)), 1, 1);
        draw_mark(cell, 0, 0, MARK_INSTRUCTION);
        pane_set_target(cell, (Target){TARGET_WARP, issue->warp});
        is_busy = true;
    }
    pane_text(row, 0, 0, is_busy ? ROLE_STRONG : ROLE_FAINT, unit_label(unit));
}

/* Returns the warp that is selected, or NONE. */
static int draw_warps(const ViewContext *at, Pane pane, const WarpList *warps, int scheduler)
{
    int most = DIVIDE_UP(most_resident_warps(at), at->spec->schedulers), selected = NONE, place = 0;
    int pitch = CLAMP((pane.width + 1) / DIVIDE_UP(most, MAXIMUM(1, pane.height)), 1, WIDEST_CHIP),
        across = MAXIMUM(1, (pane.width + (pitch > 1)) / pitch);
    array_each (warp, warps) {
        if (at->trace->warps.items[*warp].scheduler != scheduler)
            continue;
        const StateRecord *state = trace_state_at(at->trace, *warp, at->now);
        Pane cell =
            pane_part(pane, place / across, place % across * pitch, MAXIMUM(1, pitch - 1), 1);
        Mark mark = state_mark(state);
        if (*warp == at->scene->warp)
            mark.style = ROLE_SELECTION;
        /* After a stall's glyph, a bare number would look negative. */
        draw_chip(
            cell, mark,
            short_format(pitch == WIDEST_CHIP ? " %d" : "%d", at->trace->warps.items[*warp].index)
                .text);
        pane_set_target(cell, (Target){TARGET_WARP, *warp});
        selected = state && state->state == STATE_SELECTED ? *warp : selected;
        place++;
    }
    return selected;
}

/* From the top: its warps, the instruction that it issues, and its units. */
static void draw_scheduler(const ViewContext *at, Pane pane, const WarpList *warps, int scheduler)
{
    Unit units[UNIT_COUNT];
    int count = units_in_use(at, units);
    Pane inside =
        draw_box(pane, short_format(tr(at->phrases, "scheduler %d"), scheduler).text, "", false);
    int height = inside.height >= 2 * count + 4 ? 2 : 1;
    int selected = draw_warps(
        at, take_top(&inside, CLAMP(inside.height - count * height - 1, 1, 3)), warps, scheduler);
    const IssueRecord *issue = latest_issue(at, selected);
    Pane issued = take_top(&inside, inside.height > count ? height : 0);
    if (issue && !at->is_over)
        pane_clipped(issued, 0, 0, issued.width, ROLE_ACTIVE | STYLE_BOLD,
                     instruction_text(at, issue->pc).text);
    else
        pane_text(issued, 0, 0, ROLE_IDLE, tr(at->phrases, "no issue"));
    for (int i = 0; i < count; i++)
        draw_unit(at, take_top(&inside, height), scheduler, units[i]);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    int issued = at->is_over ? 0 : issues_between(at->trace, at->now, at->now),
        schedulers = at->spec->schedulers;
    ShortString headline = short_format(tr(at->phrases, "%d of %d issue slots used"), issued,
                                        schedulers * MAXIMUM(1, at->spec->issue_width));
    Pane body =
        draw_title_with_fact(at, pane, short_format("SM %d", at->trace->sm).text, headline.text);
    draw_footer(at, &body, 7, {MARK_ACTIVE, PHRASE("selected")}, {MARK_WAITING, PHRASE("ready")},
                {MARK_STALLED, PHRASE("stalled on memory")}, {MARK_DELAYED, PHRASE("other stall")},
                {MARK_BARRIER, PHRASE("at barrier")}, {MARK_DONE, PHRASE("completed")},
                {MARK_INSTRUCTION, PHRASE("instruction")}, {MARK_IDLE, PHRASE("idle")});
    int shown = CLAMP((body.width + 1) / (LEAST_BOX + 1), 1, schedulers),
        width = (body.width + 1) / shown;
    int first = first_visible_row(scene, at->record ? at->record->scheduler : 0, shown, schedulers);
    WarpList warps = warps_on_show(at);
    for (int i = 0; i < shown; i++)
        draw_scheduler(at, pane_part(body, 0, i * width, width - 1, body.height), &warps,
                       first + i);
    array_free(&warps);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    Unit units[UNIT_COUNT];
    int count = units_in_use(context_of(scene), units), frame = 4 + (scene->race.label != NULL);
    return (Heights){.least = 6,
                     .good = frame + count + (scene->race.label ? 0 : 2),
                     .most = frame + 2 * count + 4};
}

const View sm_view = {
    .name = "sm",
    .title = PHRASE("SM"),
    .least_width = 30,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_scheduling,
    .next_change = next_scheduling_step,
};
