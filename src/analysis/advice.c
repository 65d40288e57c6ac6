/* Gathers the rules' advice for each launch, adds some on transfers, and keeps the best. */
#include "analysis/advice.h"

#include <math.h>

enum { MAX_ADVICE = 5 };

/* Less than this share of a launch, or of all launches, is not worth a student's effort. */
#define LEAST_GAIN_OF_LAUNCH 0.08
#define LEAST_GAIN_OF_RUN 0.01

void advise(const Adviser *adviser, double share, Span span, const char *lesson, const char *format,
            ...)
{
    Profile *profile = adviser->profile;
    if (share < LEAST_GAIN_OF_LAUNCH)
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    Advice advice = {adviser->launch ? share * adviser->launch->total_microseconds : share, span,
                     lesson, arena_string(&profile->arena, text_string(&text))};
    text_free(&text);
    array_each (other, &profile->advice) {
        bool is_same_line = other->span.source == span.source && other->span.line == span.line;
        if (string_equal(other->lesson, lesson) &&
            (is_same_line || string_equal(other->text, advice.text))) {
            if (advice.gain_microseconds > other->gain_microseconds)
                *other = advice;
            return;
        }
    }
    arena_push(&profile->arena, &profile->advice, advice);
}

double time_share(const Adviser *adviser, int64_t warp_cycles)
{
    return share_of((double)warp_cycles, (double)counters_warp_cycles(adviser->all));
}

Span worst_line(const Adviser *adviser, int64_t (*measure)(const Counters *))
{
    const LineCost *worst = adviser->lines.items;
    array_each (line, &adviser->lines)
        if (measure(&line->counters) > measure(&worst->counters))
            worst = line;
    return line_span(worst);
}

static void advise_on_launch(Profile *profile, const Measured *launch)
{
    Adviser adviser = {profile, launch, &launch->counters, measure_lines(profile, launch->run),
                       measure_operations(profile, launch->run)};
    if (adviser.lines.count) {
        advise_on_memory(&adviser);
        advise_on_warps(&adviser);
    }
    array_free(&adviser.lines);
    array_free(&adviser.operations);
}

/* Some transfers, and the place of the longest. */
typedef struct {
    int count;
    double microseconds, longest;
    Span span;
} Total;

static void add_to_total(Total *total, const Activity *activity, double microseconds)
{
    total->count++;
    total->microseconds += microseconds;
    if (microseconds > total->longest) {
        total->longest = microseconds;
        total->span = activity->span;
    }
}

static void advise_on_transfers(Profile *profile, double kernel_microseconds)
{
    enum { MANY_COPIES = 32, SMALL_COPY = 64 << 10, LARGE_COPY = 256 << 10 };
    Total all = {0}, pageable = {0}, small = {0}, faults = {0};
    bool uses_streams = false;
    for (int i = 0; i < system_activity_count(profile->system); i++) {
        const Activity *activity = system_activity(profile->system, i);
        if (!activity_is_transfer(activity) || activity->direction == DIRECTION_ON_DEVICE)
            continue;
        double microseconds = activity_microseconds(profile, activity);
        uses_streams |= activity->stream > 0;
        add_to_total(&all, activity, microseconds);
        if (activity->faults)
            add_to_total(&faults, activity, microseconds);
        else if (activity->bytes < SMALL_COPY)
            add_to_total(&small, activity, microseconds);
        else if (activity->is_staged && activity->bytes >= LARGE_COPY)
            add_to_total(&pageable, activity, microseconds);
    }
    Adviser adviser = {profile};
    advise(&adviser, pageable.microseconds / 2, pageable.span, "pcie",
           "Copies of pageable memory pass through a staging buffer first. Allocate the host's "
           "arrays with `cudaMallocHost`.");
    if (small.count >= MANY_COPIES)
        advise(&adviser, small.microseconds, small.span, "pcie",
               "%d small copies each pay the full cost of setting up. Gather them into a few "
               "large ones, or keep the data on the GPU.",
               small.count);
    advise(&adviser, faults.microseconds / 2, faults.span, "unified-memory",
           "Managed memory moves a few pages at a time, on page faults. Move it ahead of its use "
           "with `cudaMemPrefetchAsync`.");
    double overlap = fmin(all.microseconds, kernel_microseconds);
    if (!uses_streams && !faults.count && all.longest > 100 &&
        overlap > 0.25 * (all.microseconds + kernel_microseconds))
        advise(&adviser, overlap / 2, all.span, "streams",
               "Copies and kernels take turns. Cut the work into parts on several streams, so "
               "that one part is copied while another is computed.");
}

static int compare_advice(const void *first, const void *second)
{
    const Advice *a = first, *b = second;
    if (a->gain_microseconds == b->gain_microseconds)
        return a->span.line - b->span.line;
    return a->gain_microseconds < b->gain_microseconds ? 1 : -1;
}

void profile_advise(Profile *profile)
{
    double kernels = 0;
    array_each (launch, &profile->launches) {
        advise_on_launch(profile, launch);
        kernels += launch->total_microseconds;
    }
    advise_on_transfers(profile, kernels);
    if (profile->advice.count)
        qsort(profile->advice.items, (size_t)profile->advice.count, sizeof(Advice), compare_advice);
    int count = 0;
    while (count < MINIMUM(profile->advice.count, MAX_ADVICE) &&
           profile->advice.items[count].gain_microseconds >= LEAST_GAIN_OF_RUN * kernels)
        count++;
    profile->advice.count = count;
}
