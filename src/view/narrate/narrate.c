/* The sentence for a cycle, and the answer to "why?". */
#include "view/pictures/pictures.h"
#include "view/query/access.h"

bool narrate_nothing(const Scene *scene, Text *sentence)
{
    (void)scene;
    (void)sentence;
    return false;
}

/* What an instruction's result is called in the source. */
static Words result_words(const Moment *at, int pc)
{
    const Instruction *instruction = instruction_at(at, pc);
    const Site *site =
        instruction->site == NONE ? NULL : &at->program->sites.items[instruction->site];
    if (site && site->destination && !strpbrk(site->destination, "[*."))
        return words("`%s`", site->destination);
    if (site && site->text)
        return words("`%s`", site->text);
    if (instruction->variable != NONE)
        return words("`%s`", at->program->variables.items[instruction->variable].name);
    return words(tr(at->phrases, "a result of line %d"), instruction->span.line);
}

/* Shuffles and constant loads share a stall reason with shared memory, but do not come from it. */
static StallReason told_reason(const Moment *at, const StateRecord *state)
{
    if (state->reason != STALL_SHARED || state->cause == NONE)
        return state->reason;
    int access = at->trace->issues.items[state->cause].access;
    bool is_shared = access != NONE && at->trace->accesses.items[access].space == SPACE_SHARED;
    return is_shared ? STALL_SHARED : STALL_DEPENDENCY;
}

static bool narrate_stall(const Moment *at, const StateRecord *state, Text *out)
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
    Words awaited = state->cause == NONE
                        ? words("%s", tr(at->phrases, "a value"))
                        : result_words(at, at->trace->issues.items[state->cause].pc);
    return say(out, tr(at->phrases, sentences[told_reason(at, state)]),
               warp_words(at, at->warp).text, awaited.text);
}

static LaneMask lanes_with_threads(const Moment *at)
{
    int before = at->record->index * at->spec->warp_size;
    int count = MINIMUM((int)dim3_volume(at->launch->block) - before, at->spec->warp_size);
    return every_lane(at) >> (at->spec->warp_size - count);
}

/* What narrate_warp() tells, for one who has not heard of warps or instructions. */
static bool narrate_threads(const Moment *at, const StateRecord *state, const IssueRecord *issue,
                            Text *out)
{
    bool runs = state->state == STATE_SELECTED && issue;
    bool goes_on = issue && state->state != STATE_COMPLETED;
    LaneMask lanes = runs ? issue->lanes : goes_on ? issue->alive : lanes_with_threads(at);
    int count = lane_count(lanes);
    Words threads = thread_words(at, lanes);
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
                   threads.text, result_words(at, at->trace->issues.items[state->cause].pc).text);
    return say(out, tr_count(at->phrases, count, "%s waits at line %d.", "%s wait at line %d."),
               threads.text, line_at(at, state->next_pc));
}

static bool narrate_warp(const Moment *at, Text *out)
{
    const StateRecord *state = at->record ? trace_state_at(at->trace, at->warp, at->now) : NULL;
    const IssueRecord *issue = latest_issue(at, at->warp);
    if (!state)
        return false;
    bool tells_end = at->scene->warp != NONE || (at->run && at->run->end > at->now);
    if (state->state == STATE_COMPLETED && !tells_end)
        return false;
    if (at->scene->is_introductory && at->launch)
        return narrate_threads(at, state, issue, out);
    Words warp = warp_words(at, at->warp);
    switch (state->state) {
    case STATE_SELECTED:
        return issue && say(out, tr(at->phrases, "%s issues `%s` from line %d."), warp.text,
                            instruction_words(at, issue->pc).text, line_at(at, issue->pc));
    case STATE_READY:
        return say(out,
                   tr(at->phrases, "%s is ready, but its scheduler is busy with another warp."),
                   warp.text);
    case STATE_STALLED: return narrate_stall(at, state, out);
    default: return say(out, tr(at->phrases, "%s has completed."), warp.text);
    }
}

static void narrate_end(const Moment *at, Text *out)
{
    Cycle cycles = elapsed_cycles(at);
    if (at->script && !at->scene->counts_seconds)
        say(out, tr(at->phrases, "The run is over, after %s cycles."), count_words(cycles).text);
    else
        say(out, tr(at->phrases, "The run is over, after %s."), duration_words(at, cycles).text);
}

static void narrate_machine(const Moment *at, Text *out)
{
    if (at->is_over)
        narrate_end(at, out);
    else if (at->scene->hide_outcome)
        say(out, "%s", tr(at->phrases, "The clock is stopped until you have made your guess."));
    else if (narrate_warp(at, out))
        return;
    else if (at->run && at->run->end > at->now && at->record && at->record->start > at->now)
        say(out,
            tr(at->phrases,
               at->scene->is_introductory
                   ? PHRASE("`%s` is launched. Its threads are about to start.")
                   : PHRASE("`%s` is launched. Its blocks are on their way to the SMs.")),
            at->launch->kernel->name);
    else if (!narrate_timeline(at->scene, out))
        say(out, "%s", tr(at->phrases, "The GPU is idle while the host works."));
}

void scene_narrate(const Scene *scene, const View *const *views, int count, Text *sentence)
{
    const Moment *at = moment_of(scene);
    const Fault *fault = system_fault(at->system);
    if (fault) {
        say(sentence, "%s", fault->message);
        end_sentence(sentence);
        return;
    }
    for (int i = 0; i < count && !scene->hide_outcome; i++)
        if (views[i]->narrate(scene, sentence))
            return;
    narrate_machine(at, sentence);
}

/* Starts the next link of the chain. */
static Text *because(Text *prose)
{
    text_append(prose, "\n" GLYPH_POINTER " ");
    return prose;
}

static void explain_sectors(const Moment *at, const AccessRecord *access, Text *prose)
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
            level_words(at, 0).text);
    for (int level = 1; level <= MAX_CACHES; level++)
        if (served[level])
            say(because(prose), tr(at->phrases, "%d of them missed %s, so %s must answer."),
                served[level], level_words(at, level - 1).text, level_words(at, level).text);
    if (longest_queue > 1)
        say(because(prose), tr(at->phrases, "They queue for up to %s cycles at %s."),
            count_words(longest_queue).text, level_words(at, queue_level).text);
}

static void explain_passes(const Moment *at, const AccessRecord *access, Text *prose)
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
            count_words(queued).text);
}

static void explain_cause(const Moment *at, const IssueRecord *cause, Text *prose)
{
    Words cycle = count_words(cause->cycle - at->scene->axis_start);
    if (at->scene->is_introductory)
        say(because(prose), tr(at->phrases, "Line %d asked for a value in cycle %s."),
            line_at(at, cause->pc), cycle.text);
    else
        say(because(prose), tr(at->phrases, "Line %d issued `%s` in cycle %s."),
            line_at(at, cause->pc), instruction_words(at, cause->pc).text, cycle.text);
    if (at->scene->hide_outcome)
        return;
    const AccessRecord *access = cause->access == NONE || at->scene->is_introductory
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
            count_words(cause->done - at->now).text);
}

/* Names the warps that this one waits for: at a barrier, or at its scheduler. */
static void explain_others(const Moment *at, const StateRecord *own, Text *prose)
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
                other->scheduler, warp_words(at, *warp).text);
        else if (own->state == STATE_STALLED && !has_arrived && other->block == at->record->block &&
                 other->launch == at->record->launch && named++ < MOST_NAMED)
            say(because(prose), tr(at->phrases, "%s is still on line %d (%s)."),
                warp_words(at, *warp).text, line_at(at, state->next_pc), state_words(at, state));
    }
    array_free(&warps);
}

static void explain_simply(const Moment *at, const StateRecord *state, Text *prose)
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
    const Moment *at = moment_of(scene);
    if (at->is_over || !narrate_warp(at, prose)) {
        scene_narrate(scene, NULL, 0, prose);
        return;
    }
    const StateRecord *state = trace_state_at(at->trace, at->warp, at->now);
    const IssueRecord *issue = latest_issue(at, at->warp);
    if (scene->is_introductory) {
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
            instruction_words(at, state->next_pc).text, line_at(at, state->next_pc));
        if (state->cause != NONE)
            explain_cause(at, &at->trace->issues.items[state->cause], prose);
    }
    if (issue && issue->lanes != issue->alive && state->state != STATE_COMPLETED)
        say(because(prose), tr(at->phrases, "A branch has split the warp, which now runs with %s."),
            lane_words(at, issue->lanes).text);
}
