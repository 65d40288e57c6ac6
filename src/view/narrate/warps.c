/* Sentences on what warps do in one cycle. */
#include "view/query/warps.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/narrate/sentence.h"
#include "view/query/access.h"
#include "view/query/elements.h"

/* What an instruction's result is called in the source. */
static ShortString result_text(const ViewContext *at, int pc)
{
    const Instruction *instruction = instruction_at(at, pc);
    const Site *site =
        instruction->site == NONE ? NULL : &at->program->sites.items[instruction->site];
    if (site && site->destination && !strpbrk(site->destination, "[*."))
        return short_format("`%s`", site->destination);
    if (site && site->text)
        return short_format("`%s`", site->text);
    if (instruction->variable != NONE)
        return short_format("`%s`", at->program->variables.items[instruction->variable].name);
    return short_format(tr(at->phrases, "a result of line %d"), instruction->span.line);
}

/* Shuffles and constant loads share a stall reason with shared memory, but do not come from it. */
static StallReason told_reason(const ViewContext *at, const StateRecord *state)
{
    if (state->reason != STALL_SHARED || state->cause == NONE)
        return state->reason;
    int access = at->trace->issues.items[state->cause].access;
    bool is_shared = access != NONE && at->trace->accesses.items[access].space == SPACE_SHARED;
    return is_shared ? STALL_SHARED : STALL_DEPENDENCY;
}

static bool narrate_stall(const ViewContext *at, const StateRecord *state, Text *out)
{
    static const char *const sentences[STALL_REASON_COUNT] = {
        [STALL_MEMORY] = PHRASE("%s is stalled: it waits for %s from memory."),
        [STALL_SHARED] = PHRASE("%s is stalled: it waits for %s from shared memory."),
        [STALL_DEPENDENCY] = PHRASE("%s is stalled: it waits for %s."),
        [STALL_BARRIER] = PHRASE("%s waits at the barrier for the rest of its block."),
        [STALL_UNIT_BUSY] = PHRASE("%s is stalled: the unit that it needs is busy."),
        [STALL_SHARED_BUSY] = PHRASE("%s is stalled: the banks are busy with earlier requests."),
        [STALL_MEMORY_BUSY] = PHRASE("%s is stalled: the queue to memory is full."),
        [STALL_BRANCH] = PHRASE("%s is stalled until its branch is resolved."),
        [STALL_FETCH] = PHRASE("%s waits for its instructions to be fetched."),
    };
    ShortString awaited = state->cause == NONE
                              ? short_format("%s", tr(at->phrases, "a value"))
                              : result_text(at, at->trace->issues.items[state->cause].pc);
    assert(state->state == STATE_STALLED);
    return say(out, tr(at->phrases, sentences[told_reason(at, state)]),
               warp_text(at, at->warp).text, awaited.text);
}

/* A block's last warp may have fewer threads than lanes. */
static LaneMask lanes_with_threads(const ViewContext *at)
{
    int before = at->record->index * at->spec->warp_size;
    int count = MINIMUM((int)dim3_volume(at->launch->block) - before, at->spec->warp_size);
    return every_lane(at) >> (at->spec->warp_size - count);
}

/* What narrate_warp() tells, for one who has not heard of warps or instructions. */
static bool narrate_threads(const ViewContext *at, const StateRecord *state,
                            const IssueRecord *issue, Text *out)
{
    bool runs = state->state == STATE_SELECTED && issue;
    bool goes_on = issue && state->state != STATE_COMPLETED;
    LaneMask lanes = runs ? issue->lanes : goes_on ? issue->alive : lanes_with_threads(at);
    int count = lane_count(lanes);
    ShortString threads = thread_text(at, lanes);
    if (runs)
        return say(out, tr_count(at->phrases, count, "%s runs line %d.", "%s run line %d."),
                   threads.text, line_at(at, issue->pc));
    if (state->state == STATE_COMPLETED)
        return say(out, tr_count(at->phrases, count, "%s has finished.", "%s have finished."),
                   threads.text);
    if (state->state == STATE_STALLED && state->reason == STALL_MEMORY && state->cause != NONE)
        return say(out,
                   tr_count(at->phrases, count, "%s waits for %s from memory.",
                            "%s wait for %s from memory."),
                   threads.text, result_text(at, at->trace->issues.items[state->cause].pc).text);
    return say(out, tr_count(at->phrases, count, "%s waits at line %d.", "%s wait at line %d."),
               threads.text, line_at(at, state->next_pc));
}

bool narrate_warp(const ViewContext *at, Text *out)
{
    const StateRecord *state = at->record ? trace_state_at(at->trace, at->warp, at->now) : NULL;
    const IssueRecord *issue = latest_issue(at, at->warp);
    if (!state)
        return false;
    /* The end of a warp that the user did not choose is news only while its launch goes on. */
    bool tells_end = at->scene->warp != NONE || (at->run && at->run->end > at->now);
    if (state->state == STATE_COMPLETED && !tells_end)
        return false;
    if (at->scene->audience.is_introductory && at->launch)
        return narrate_threads(at, state, issue, out);
    ShortString warp = warp_text(at, at->warp);
    switch (state->state) {
    case STATE_SELECTED:
        return issue && say(out, tr(at->phrases, "%s issues `%s` from line %d."), warp.text,
                            instruction_text(at, issue->pc).text, line_at(at, issue->pc));
    case STATE_READY:
        return say(out,
                   tr(at->phrases, "%s is ready, but its scheduler is busy with another warp."),
                   warp.text);
    case STATE_STALLED: return narrate_stall(at, state, out);
    default: return say(out, tr(at->phrases, "%s has completed."), warp.text);
    }
}

bool narrate_issue(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    int latest = trace_issue_at(at->trace, NONE, at->now);
    if (latest == NONE || at->is_over || at->trace->issues.items[latest].cycle != at->now)
        return false;
    const IssueRecord *issue = &at->trace->issues.items[latest];
    return say(sentence, tr(at->phrases, "%s runs line %d with %s."),
               warp_text(at, issue->warp).text, line_at(at, issue->pc),
               lane_text(at, working_lanes(at, issue)).text);
}

/* The selected lane if it takes part, and else the first that does. */
static int told_lane(const ViewContext *at, const IssueRecord *issue)
{
    return has_lane(issue->executed, at->lane) ? at->lane : first_lane(issue->executed);
}

static bool narrate_value(const ViewContext *at, const AccessRecord *access, bool has_arrived,
                          Text *out)
{
    const IssueRecord *issue = access_issue(at, access);
    int lane = told_lane(at, issue);
    LaneMask own = (LaneMask)1 << lane;
    ShortString value = lane_value_text(at, access, lane, 12),
                element = element_text(at, access, lane),
                who =
                    at->scene->audience.is_introductory ? thread_text(at, own) : lane_text(at, own);
    switch (access->mode) {
    case MODE_READ:
        return has_arrived ? say(out, tr(at->phrases, "%s gets %s from `%s`."), who.text,
                                 value.text, element.text)
                           : say(out, tr(at->phrases, "%s asks for `%s`."), who.text, element.text);
    case MODE_WRITE:
        return has_arrived ? say(out, tr(at->phrases, "The value %s lands in `%s`."), value.text,
                                 element.text)
                           : say(out, tr(at->phrases, "%s sends %s to `%s`."), who.text, value.text,
                                 element.text);
    default:
        return has_arrived ? say(out, tr(at->phrases, "%s has its turn, and finds %s in `%s`."),
                                 who.text, value.text, element.text)
                           : say(out, tr(at->phrases, "%s asks for a turn at `%s`."), who.text,
                                 element.text);
    }
}

/* The followed warp's access that takes effect in this cycle, or NULL. */
static const AccessRecord *arriving_access(const ViewContext *at)
{
    int issued = access_count_at(at->trace, at->now);
    for (int i = issued - 1; i >= MAXIMUM(0, issued - LATEST_ACCESSES); i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        const IssueRecord *issue = access_issue(at, access);
        if (issue->warp == at->warp && access->space != SPACE_PARAMETER && issue->cycle < at->now &&
            lane_arrival(at, access, told_lane(at, issue)) == at->now)
            return access;
    }
    return NULL;
}

bool narrate_values(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    const IssueRecord *issue = latest_issue(at, at->warp);
    const AccessRecord *arriving = at->is_over ? NULL : arriving_access(at),
                       *asked = issue && issue->cycle == at->now ? issue_access(at, issue) : NULL;
    if (arriving)
        narrate_value(at, arriving, true, sentence);
    if (asked)
        narrate_value(at, asked, false, sentence);
    return arriving || asked;
}

/* With a single warp there is no choice to tell of. */
bool narrate_scheduling(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    int counts[STATE_COMPLETED + 1] = {0}, selected = NONE;
    WarpList warps = warps_on_show(at);
    array_each (warp, &warps) {
        const StateRecord *state = trace_state_at(at->trace, *warp, at->now);
        counts[state ? state->state : STATE_COMPLETED]++;
        if (state && state->state == STATE_SELECTED)
            selected = *warp;
    }
    int running = warps.count - counts[STATE_COMPLETED];
    array_free(&warps);
    if (running < 2 || at->is_over)
        return false;
    if (counts[STATE_STALLED] == running)
        return say(sentence,
                   tr(at->phrases, "All %d warps are stalled, so nothing issues in this cycle."),
                   running);
    if (counts[STATE_SELECTED] == 1)
        say(sentence, tr(at->phrases, "%s is selected, and issues from line %d."),
            warp_text(at, selected).text,
            line_at(at, trace_state_at(at->trace, selected, at->now)->next_pc));
    else
        say(sentence, tr(at->phrases, "%d warps issue in this cycle."), counts[STATE_SELECTED]);
    return say(sentence, tr(at->phrases, "Ready: %d. Stalled: %d."), counts[STATE_READY],
               counts[STATE_STALLED]);
}
