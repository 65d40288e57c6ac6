/* The answer to "why?": the sentence for the followed warp, then the chain of causes behind it. The
 * trace records which instruction each stall waits for, so the chain is read and not guessed. */
#include "base/numbers.h"
#include "view/canvas/glyphs.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/narrate/sentence.h"
#include "view/query/access.h"
#include "view/query/warps.h"

/* Starts the next link of the chain. */
static Text *because(Text *prose)
{
    text_append(prose, "\n" GLYPH_POINTER " ");
    return prose;
}

static void explain_sectors(const ViewContext *at, const AccessRecord *access, Text *prose)
{
    int served[MAX_CACHES + 1] = {0};
    Cycle longest_queue = 0;
    int queue_level = 0;
    for (int i = 0; i < access->sector_count; i++) {
        const SectorRecord *sector = &access_sectors(at, access)[i];
        served[sector->served_by]++;
        for (int level = 0; level <= sector->served_by; level++)
            if (sector->handled[level] - sector->arrives[level] > longest_queue) {
                longest_queue = sector->handled[level] - sector->arrives[level];
                queue_level = level;
            }
    }
    say(because(prose),
        tr_count(at->phrases, access->sector_count,
                 "Its addresses fall into %d sector; the ideal is %d.",
                 "Its addresses fall into %d sectors; the ideal is %d."),
        access->sector_count, access->ideal_sectors);
    if (served[0])
        say(because(prose), tr(at->phrases, "%d of them hit in %s."), served[0],
            level_text(at, 0).text);
    for (int level = 1; level <= MAX_CACHES; level++)
        if (served[level])
            say(because(prose), tr(at->phrases, "%d of them missed %s, so %s must answer."),
                served[level], level_text(at, level - 1).text, level_text(at, level).text);
    if (longest_queue > 1)
        say(because(prose), tr(at->phrases, "They queue for up to %s cycles at %s."),
            format_count(longest_queue).text, level_text(at, queue_level).text);
}

static void explain_passes(const ViewContext *at, const AccessRecord *access, Text *prose)
{
    Cycle queued = access->first_pass - access_issue(at, access)->cycle;
    say(because(prose),
        tr_count(at->phrases, access->passes, "It takes %d pass; the ideal is %d.",
                 "It takes %d passes; the ideal is %d."),
        access->passes, access->ideal_passes);
    if (access->passes > access->ideal_passes)
        say(because(prose), "%s",
            access->space == SPACE_SHARED
                ? tr(at->phrases, "Lanes want different words of one bank, and a bank hands out "
                                  "one word a pass.")
                : tr(at->phrases, "Lanes want different addresses, and a pass serves only one."));
    if (queued > 2)
        say(because(prose), tr(at->phrases, "Its first pass comes %s cycles after it was issued."),
            format_count(queued).text);
}

static void explain_cause(const ViewContext *at, const IssueRecord *cause, Text *prose)
{
    ShortString cycle = format_count(cause->cycle - at->scene->axis.start);
    if (at->scene->audience.is_introductory)
        say(because(prose), tr(at->phrases, "Line %d asked for a value in cycle %s."),
            line_at(at, cause->pc), cycle.text);
    else
        say(because(prose), tr(at->phrases, "Line %d issued `%s` in cycle %s."),
            line_at(at, cause->pc), instruction_text(at, cause->pc).text, cycle.text);
    /* The rest is known from the booking of the access, and has yet to happen. */
    if (at->scene->hide_outcome)
        return;
    const AccessRecord *access = cause->access == NONE || at->scene->audience.is_introductory
                                     ? NULL
                                     : &at->trace->accesses.items[cause->access];
    if (access && access->sector_count)
        explain_sectors(at, access, prose);
    else if (access && access->passes)
        explain_passes(at, access, prose);
    if (cause->done > at->now)
        say(because(prose),
            tr_count(at->phrases, cause->done - at->now, "The result can be used in %s cycle.",
                     "The result can be used in %s cycles."),
            format_count(cause->done - at->now).text);
}

/* Names the warps that this one waits for: at a barrier, or at its scheduler. */
static void explain_others(const ViewContext *at, const StateRecord *own, Text *prose)
{
    enum { MOST_NAMED = 3 };
    WarpList warps = warps_on_show(at);
    int named = 0;
    array_each (warp, &warps) {
        const WarpRecord *other = &at->trace->warps.items[*warp];
        const StateRecord *state = trace_state_at(at->trace, *warp, at->now);
        if (!state || *warp == at->warp || state->state == STATE_COMPLETED)
            continue;
        bool has_arrived = state->state == STATE_STALLED && state->reason == STALL_BARRIER;
        if (own->state == STATE_READY && state->state == STATE_SELECTED &&
            other->scheduler == at->record->scheduler)
            say(because(prose), tr(at->phrases, "Scheduler %d selected %s in this cycle."),
                other->scheduler, warp_text(at, *warp).text);
        else if (own->state == STATE_STALLED && !has_arrived && other->block == at->record->block &&
                 other->launch == at->record->launch && named++ < MOST_NAMED)
            say(because(prose), tr(at->phrases, "%s is still on line %d (%s)."),
                warp_text(at, *warp).text, line_at(at, state->next_pc), state_text(at, state));
    }
    array_free(&warps);
}

static void explain_simply(const ViewContext *at, const StateRecord *state, Text *prose)
{
    if (state->state == STATE_SELECTED)
        say(because(prose), "%s", tr(at->phrases, "All that the line needs is at hand."));
    else if (state->state == STATE_STALLED && state->cause != NONE)
        explain_cause(at, &at->trace->issues.items[state->cause], prose);
    else if (state->state == STATE_STALLED && state->reason == STALL_BARRIER)
        say(because(prose), "%s", tr(at->phrases, "The rest of the block has yet to arrive."));
    else if (state->state != STATE_COMPLETED)
        say(because(prose), "%s", tr(at->phrases, "The GPU is still busy with other work."));
}

void scene_explain(const Scene *scene, Text *prose)
{
    const ViewContext *at = context_of(scene);
    if (at->is_over || !narrate_warp(at, prose)) {
        narrate_run(scene, prose);
        return;
    }
    const StateRecord *state = trace_state_at(at->trace, at->warp, at->now);
    const IssueRecord *issue = latest_issue(at, at->warp);
    assert(state);
    if (scene->audience.is_introductory) {
        explain_simply(at, state, prose);
        return;
    }
    if (state->state == STATE_SELECTED)
        say(because(prose),
            tr(at->phrases, "Its operands are ready, its unit is free, and scheduler %d chose it."),
            at->record->scheduler);
    else if (state->state == STATE_READY ||
             (state->state == STATE_STALLED && state->reason == STALL_BARRIER))
        explain_others(at, state, prose);
    else if (state->state == STATE_STALLED) {
        say(because(prose), tr(at->phrases, "Its next instruction is `%s`, on line %d."),
            instruction_text(at, state->next_pc).text, line_at(at, state->next_pc));
        if (state->cause != NONE)
            explain_cause(at, &at->trace->issues.items[state->cause], prose);
    }
    if (issue && issue->lanes != issue->alive && state->state != STATE_COMPLETED)
        say(because(prose), tr(at->phrases, "A branch has split the warp, which now runs with %s."),
            lane_text(at, issue->lanes).text);
}
