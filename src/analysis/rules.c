/* What all the rules share: a way to offer advice, and the measures of time and place. */
#include "analysis/rules.h"

/* Less than this share of a launch is not worth a student's effort. */
#define LEAST_GAIN_OF_LAUNCH 0.08

/* Not message_equal(): two figures may differ only in digits that the sentence rounds away. */
static bool read_alike(const Message *a, const Message *b)
{
    Arena arena = {0};
    bool is_same = string_equal(message_words(&arena, a, NULL), message_words(&arena, b, NULL));
    arena_free(&arena);
    return is_same;
}

void advise(const Adviser *adviser, double share, Span span, const char *lesson, const char *format,
            ...)
{
    Profile *profile = adviser->profile;
    if (share < LEAST_GAIN_OF_LAUNCH)
        return;

    va_list arguments;
    va_start(arguments, format);
    const Message *message = arena_message_list(&profile->arena, format, arguments);
    va_end(arguments);
    Advice advice = {
        .gain_microseconds = adviser->launch ? share * adviser->launch->total_microseconds : share,
        .span = span,
        .lesson = lesson,
        .message = message,
    };

    array_each (other, &profile->advice) {
        bool is_same_line = other->span.source == span.source && other->span.line == span.line;
        if (string_equal(other->lesson, lesson) &&
            (is_same_line || read_alike(other->message, message))) {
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

Span hottest_span(const Adviser *adviser, Metric metric)
{
    assert(adviser->lines.count > 0);
    return line_span(hottest_line(&adviser->lines, NULL, metric));
}
