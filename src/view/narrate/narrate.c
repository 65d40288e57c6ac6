/* The sentence for a cycle in which no picture has anything to say. */
#include "view/narrate/narrate.h"

#include "base/numbers.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/query/progress.h"

static bool has_copies(const ViewContext *at)
{
    array_each (activity, &at->outcome->activities)
        if (activity->bytes)
            return true;
    return false;
}

/* A run with copies may be drawn on a timeline, in microseconds, above a time bar in cycles. */
static void narrate_end(const ViewContext *at, Text *out)
{
    Cycle cycles = elapsed_cycles(at);
    if (!at->script || at->scene->axis.counts_seconds)
        say(out, tr(at->phrases, "The run is over, after %s."), duration_text(at, cycles).text);
    else if (has_copies(at))
        say(out, tr(at->phrases, "The run is over, after %s cycles, which is %s."),
            format_count(cycles).text, duration_text(at, cycles).text);
    else
        say(out, tr(at->phrases, "The run is over, after %s cycles."), format_count(cycles).text);
}

static void narrate_machine(const ViewContext *at, Text *out)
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
               at->scene->audience.is_introductory
                   ? PHRASE("`%s` is launched. Its threads are about to start.")
                   : PHRASE("`%s` is launched. Its blocks are on their way to the SMs.")),
            at->launch->kernel->name);
    else if (!narrate_timeline(at->scene, out))
        say(out, "%s", tr(at->phrases, "The GPU is idle while the host works."));
}

void narrate_run(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    const Fault *fault = system_fault(at->system);
    if (fault) {
        Arena arena = {0};
        say(sentence, "%s", message_words(&arena, fault_message(&arena, fault), at->phrases));
        arena_free(&arena);
        end_sentence(sentence);
    } else {
        narrate_machine(at, sentence);
    }
}
