/* warpstep grade: marks a class's answers to a challenge. Each answer gets a process of its own,
 * so that none can disturb another and all of the computer's cores are used. */
#include "cli/grade/grade.h"

#include "cli/common/print.h"
#include "cli/grade/formats.h"
#include "platform/translation.h"
#include "platform/workers.h"

#include <errno.h>

enum {
    /* Only against a fault of our own: the limits that decide marks count instructions. */
    MAX_PROCESSOR_SECONDS_PER_SEED = 600,
    MAX_SEED = 1000000,
};

typedef struct {
    const char *name;
    void (*write)(const Marks *marks, Text *out);
} MarksFormat;

static const MarksFormat formats[] = {
    {"table", marks_write_table},
    {"csv", marks_write_csv},
    {"json", marks_write_json},
    {"gradescope", marks_write_gradescope},
};

static const MarksFormat *choose_format(const Options *options, Diagnostics *diagnostics)
{
    const char *name = options->format ? options->format : options->json ? "json" : "table";
    if (string_equal(name, "gradescope") && options->operands.count > 2) {
        report_error(diagnostics, NO_SPAN, "--format gradescope describes one submission, not %d",
                     options->operands.count - 1);
        return NULL;
    }
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (string_equal(formats[i].name, name))
            return &formats[i];
    report_error(diagnostics, NO_SPAN, "--format takes table, csv, json or gradescope, not '%s'",
                 name);
    return NULL;
}

static bool read_seeds(Assignment *assignment, const char *list, Diagnostics *diagnostics)
{
    for (const char *next = list;;) {
        char *end;
        long seed = strtol(next, &end, 10);
        if (end == next || seed < 0 || seed > MAX_SEED || !strchr(",", *end)) {
            report_error(diagnostics, NO_SPAN,
                         "--seeds takes numbers from 0 to %d with commas between, not '%s'",
                         MAX_SEED, list);
            return false;
        }
        array_push(&assignment->seeds, (int)seed);
        if (!*end)
            return true;
        next = end + 1;
    }
}

/* `wanted` counts from 1, and may be NONE where the lesson has just one challenge. */
static bool choose_step(Assignment *assignment, int wanted, Diagnostics *diagnostics)
{
    const Lesson *lesson = assignment->lesson;
    Text numbers = {0};
    int matches = 0;
    for (int i = 0; i < lesson->steps.count; i++) {
        if (lesson->steps.items[i].kind != STEP_CHALLENGE)
            continue;
        text_format(&numbers, "%s%d", numbers.length ? ", " : "", i + 1);
        if (wanted == NONE || wanted == i + 1) {
            assignment->step = i;
            matches++;
        }
    }
    if (!numbers.length)
        report_error(diagnostics, NO_SPAN, "the lesson '%s' has no challenge", lesson->id);
    else if (matches != 1)
        report_error(diagnostics, NO_SPAN, "--step must name a challenge of '%s': %s", lesson->id,
                     text_string(&numbers));
    text_free(&numbers);
    return matches == 1;
}

static void mark_one(const void *context, int index, void *report)
{
    const Marks *marks = context;
    assignment_mark(marks->assignment, marks->paths[index], report);
}

/* An answer that is left unmarked is no fault of its author's, and must not pass for a 0. */
static int report_unmarked(const Marks *marks, int index)
{
    const Report *report = &marks->reports[index];
    Diagnostics diagnostics = {0};
    if (*report->lesson_error) {
        Span step = marks->assignment->lesson->steps.items[marks->assignment->step].span;
        report_error(&diagnostics, (Span){.source = step.source, .line = report->lesson_line}, "%s",
                     report->lesson_error);
        report_note(&diagnostics, NO_SPAN, "'%s' is left unmarked, since the lesson failed on it",
                    marks->paths[index]);
    } else {
        report_error(&diagnostics, NO_SPAN, "'%s' is left unmarked, since warpstep failed on it",
                     marks->paths[index]);
    }
    return print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
}

static int mark_class(const Assignment *assignment, const MarksFormat *format,
                      const Options *options)
{
    int count = options->operands.count - 1;
    Marks marks = {.assignment = assignment, .count = count, .paths = options->operands.items + 1};
    static_assert(GRADE_UNMARKED == 0, "a worker that dies leaves its report zeroed");
    Report *reports = workload_run(&(Workload){
        .count = count,
        .work = mark_one,
        .context = &marks,
        .result_size = sizeof(Report),
        .most_seconds = assignment->seeds.count * MAX_PROCESSOR_SECONDS_PER_SEED,
    });
    if (!reports)
        return print_error("there is no room for %d reports: %s", count, strerror(errno));
    marks.reports = reports;

    int status = EXIT_FINE;
    for (int i = 0; i < count; i++) {
        if (reports[i].grade == GRADE_UNMARKED)
            status = report_unmarked(&marks, i);
        else if (reports[i].grade != GRADE_PASSED)
            status = MAXIMUM(status, EXIT_FINDINGS);
    }
    Text text = {0};
    format->write(&marks, &text);
    free(reports);
    return print_text_to(options->output, &text, status);
}

int command_grade(const Options *options)
{
    Diagnostics diagnostics = {0};
    Assignment assignment = {.submissions = {.items = options->operands.items + 1,
                                             .count = options->operands.count - 1}};
    const MarksFormat *format = choose_format(options, &diagnostics);
    /* Not the locale's language: marks must be the same on every computer. */
    const char *language =
        language_choose(options->language ? options->language : "en", &diagnostics);
    if (!diagnostics.error_count)
        assignment.lesson = lesson_load(options->operands.items[0], language, &diagnostics);
    bool is_ready = format && assignment.lesson &&
                    choose_step(&assignment, options->step, &diagnostics) &&
                    read_seeds(&assignment, options->seeds ? options->seeds : "1", &diagnostics) &&
                    assignment_prepare(&assignment, &diagnostics);
    int status = print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    if (is_ready)
        status = mark_class(&assignment, format, options);
    stage_free(assignment.solved);
    lesson_free(assignment.lesson);
    array_free(&assignment.seeds);
    return status;
}
