/* The sentence for a moment of the timeline: what moves or runs, or else what the time is lost on.
 */
#include "base/numbers.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/narrate/sentence.h"
#include "view/query/phases.h"
#include "view/query/progress.h"

/* "the GPU", "GPU 2" or "the host" */
static ShortString destination_text(const ViewContext *at, const Activity *activity)
{
    if (activity->direction == DIRECTION_TO_HOST)
        return short_format("%s", tr(at->phrases, "the host"));
    if (at->machine->gpu_count == 1)
        return short_format("%s", tr(at->phrases, "the GPU"));
    return short_format("GPU %d",
                        activity->direction == DIRECTION_PEER ? activity->peer : activity->device);
}

static void narrate_moving(const ViewContext *at, const Activity *activity, Text *sentence)
{
    if (activity->kind == ACTIVITY_LAUNCH) {
        say(sentence, tr(at->phrases, "The kernel `%s` runs."),
            activity->run ? activity->run->launch.kernel->name : "");
        return;
    }
    bool stays = activity->kind == ACTIVITY_FILL || activity->direction == DIRECTION_ON_DEVICE;
    Cycle cycles = payload_end(at->machine, activity) - activity->moving;
    ShortString rate = format_number(gb_per_s(at, (double)activity->bytes, cycles));
    if (!stays && at->now == activity->moving) {
        say(sentence, tr(at->phrases, "The first bytes of %s set out for %s."),
            format_bytes(activity->bytes).text, destination_text(at, activity).text);
        return;
    }
    say(sentence,
        tr(at->phrases, stays ? PHRASE("%s is being written in %s at %s GB/s: %d%% done.")
                              : PHRASE("%s is crossing to %s at %s GB/s: %d%% done.")),
        format_bytes(activity->bytes).text, destination_text(at, activity).text, rate.text,
        percent_of((double)(at->now - activity->moving), (double)cycles));
}

static bool narrate_failure(const ViewContext *at, const Activity *activity, Text *sentence)
{
    Text cause = {0};
    message_append_to(&cause, activity->cause, at->phrases);
    say(sentence, tr(at->phrases, "`%s` fails: %s."), activity->call, text_string(&cause));
    text_free(&cause);
    return true;
}

static bool narrate_overhead(const ViewContext *at, const Activity *activity, Text *sentence)
{
    ShortString bytes = format_bytes(activity->bytes);
    if (activity->kind == ACTIVITY_FAILURE)
        return activity->called == at->now && narrate_failure(at, activity, sentence);
    if (activity->is_staged && is_between(at->now, activity->staging_start, activity->staging_end))
        return say(sentence,
                   tr(at->phrases,
                      "The memory is pageable, so the CPU copies %s through a pinned buffer."),
                   bytes.text);
    PhaseSpans parts = phase_spans(at->machine, activity);
    for (const PhaseSpan *part = parts.items; part < parts.items + parts.count; part++)
        if (part->phase == PHASE_MESSAGE && part->to == activity->start &&
            is_between(at->now, part->from, part->to))
            return say(sentence, "%s",
                       tr(at->phrases, "The command is on its way from the host to the GPU."));
    if (is_between(at->now, activity->called, activity->moving) &&
        activity->kind == ACTIVITY_LAUNCH)
        return say(sentence, "%s",
                   tr(at->phrases, "A launch is being set up. No thread runs yet."));
    if (is_between(at->now, activity->start, activity->moving) && activity->faults)
        return say(sentence, tr(at->phrases, "A page fault: the driver prepares to move %s."),
                   bytes.text);
    if (is_between(at->now, activity->called, activity->moving))
        return say(sentence, tr(at->phrases, "A copy of %s is being set up. No data moves yet."),
                   bytes.text);
    return is_between(at->now, activity->end, activity->returned) &&
           say(sentence, "%s",
               tr(at->phrases, "The data has arrived. The host waits to hear of it."));
}

/* Two of them are told, each once: kernels that run side by side often have the same name. */
static int narrate_under_way(const ViewContext *at, Text *sentence)
{
    Text told[2] = {0};
    const Activity *last = NULL;
    int count = 0;
    array_each (activity, &at->outcome->activities)
        if (is_between(at->now, activity->moving, payload_end(at->machine, activity)) &&
            activity->kind != ACTIVITY_FAILURE && count < COUNT_OF(told))
            narrate_moving(at, last = activity, &told[count++]);
    for (int i = 0; i < count; i++)
        if (i == 0 || !string_equal(told[0].bytes, told[i].bytes))
            say(sentence, "%s", told[i].bytes);
    for (int i = 0; i < count; i++)
        text_free(&told[i]);
    if (count == 1 && last->is_staged)
        narrate_overhead(at, last, sentence);
    return count;
}

/* A launch has three lengths, and `profile` names them in the same way. */
static bool narrate_kernel_end(const ViewContext *at, const Activity *activity, Text *sentence)
{
    const char *name = activity->run->launch.kernel->name;
    Cycle cycles = activity->end - activity->moving;
    if (activity->start == activity->moving)
        say(sentence, tr(at->phrases, "`%s` ends after %s."), name, duration_text(at, cycles).text);
    else
        say(sentence, tr(at->phrases, "`%s` ends after %s, or %s with its set-up."), name,
            duration_text(at, cycles).text,
            duration_text(at, activity->end - activity->start).text);
    if (!at->script && activity->run->cycles < cycles)
        say(sentence, tr(at->phrases, "The busiest SM worked for %s of its %s cycles."),
            format_count(activity->run->cycles).text, format_count(cycles).text);
    return true;
}

bool narrate_timeline(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    if (at->is_over || scene->hide_outcome)
        return false;
    if (narrate_under_way(at, sentence) > 0)
        return true;
    array_each (activity, &at->outcome->activities)
        if (activity->run && activity->end == at->now)
            return narrate_kernel_end(at, activity, sentence);
    array_each (activity, &at->outcome->activities)
        if (narrate_overhead(at, activity, sentence))
            return true;
    return false;
}
