/* Runs an answer with each seed, and turns what happened into a verdict and points. */
#include "lesson/grading.h"

#include "platform/file.h"
#include "platform/text_file.h"

#include <ctype.h>
#include <stdio.h>

/* Room for a stray printf in every thread, but not for one in a loop. */
enum { MAX_OUTPUT_BYTES = 64 << 10 };

enum { GOAL_RIGHT, GOAL_CLEAN };

const char *grade_name(Grade grade)
{
#define X(name, word) word,
    static const char *const names[] = { GRADES(X) };
#undef X
    return names[grade];
}

static bool solution_holds(const Assignment *assignment, int seed, Diagnostics *diagnostics)
{
    const Challenge *challenge = &assignment->solved->challenge;
    Span span = assignment->lesson->steps.items[assignment->step].span;
    if (challenge->goals.count > MAX_GOALS)
        report_error(diagnostics, span, "a challenge with more than %d goals cannot be graded",
                     MAX_GOALS);
    else if (!challenge->is_solved)
        report_error(diagnostics, span, "this challenge's own solution fails with seed %d", seed);
    return challenge->goals.count <= MAX_GOALS && challenge->is_solved;
}

bool assignment_prepare(Assignment *assignment, Diagnostics *diagnostics)
{
    array_each (seed, &assignment->seeds) {
        StageOptions options = {.use_solution = true, .seed = *seed};
        stage_free(assignment->solved);
        assignment->solved =
            lesson_stage(assignment->lesson, assignment->step, &options, diagnostics);
        if (!assignment->solved || !solution_holds(assignment, *seed, diagnostics))
            return false;
    }
    return true;
}

static void fail_every_goal(Report *report, Grade grade, const char *why)
{
    *report = (Report){.grade = grade};
    snprintf(report->feedback[GOAL_RIGHT], FEEDBACK_BYTES, "%s", why);
}

/* Names the student's line, but never shows one of the lesson's, which holds the solution. */
static void fail_to_open(Report *report, const char *path, Blame blame,
                         const Diagnostics *diagnostics)
{
    assert(diagnostics->error_count > 0);
    const Diagnostic *first = diagnostics->list.items;
    while (first->severity != SEVERITY_ERROR)
        first++;
    Arena arena = {0};
    char *why = message_words(&arena, first->message, NULL);
    if (blame == BLAME_LESSON) {
        fail_every_goal(report, GRADE_UNMARKED, "The lesson itself failed while marking this.");
        snprintf(report->lesson_error, FEEDBACK_BYTES, "%s", why);
        report->lesson_line = first->line;
    } else {
        if (first->path && string_equal(first->path, path))
            why = arena_format(&arena, "Line %d: %s", first->line, why);
        *why = (char)toupper((unsigned char)*why);
        fail_every_goal(report, blame == BLAME_EDITED_CODE ? GRADE_NOT_COMPILED : GRADE_FAULT, why);
    }
    arena_free(&arena);
}

/* A goal keeps the feedback of the first seed with which it fails. */
static void merge_goals(Report *report, const Challenge *challenge)
{
    for (int i = 0; i < challenge->goals.count; i++) {
        const Goal *goal = &challenge->goals.items[i];
        if (report->is_met[i] && !goal->is_met && goal->feedback)
            snprintf(report->feedback[i], FEEDBACK_BYTES, "%s", goal->feedback);
        report->is_met[i] = report->is_met[i] && goal->is_met;
    }
}

/* An empty kernel has no races either, and should earn nothing by that. */
static void withhold_idle_point(Report *report)
{
    if (report->is_met[GOAL_RIGHT] || !report->is_met[GOAL_CLEAN])
        return;
    report->is_met[GOAL_CLEAN] = false;
    snprintf(report->feedback[GOAL_CLEAN], FEEDBACK_BYTES, "Counts once the results are right.");
}

static Grade grade_of(const Stage *stage)
{
    const Goal *goals = stage->challenge.goals.items;
    FaultKind fault = history_outcome(stage->racers[0].history)->fault.kind;
    if (fault != FAULT_NONE)
        return fault == FAULT_ENDLESS || fault == FAULT_DEADLOCK ? GRADE_ENDLESS : GRADE_FAULT;
    if (!goals[GOAL_RIGHT].is_met)
        return GRADE_WRONG;
    if (!goals[GOAL_CLEAN].is_met)
        return GRADE_UNSAFE;
    return stage->challenge.is_solved ? GRADE_PASSED : GRADE_PARTIAL;
}

static void mark_with_seed(const Assignment *assignment, const char *path, int seed, Report *report)
{
    Diagnostics diagnostics = {0};
    Blame blame = BLAME_LESSON;
    Arena arena = {0};
    StageOptions options = {.edited_code = path,
                            .own_headers =
                                submission_headers(&arena, path, &assignment->submissions),
                            .seed = seed,
                            .blame = &blame};
    Stage *stage = lesson_stage(assignment->lesson, assignment->step, &options, &diagnostics);
    size_t printed = 0;
    if (stage)
        system_output(history_system(stage->racers[0].history), &printed);

    if (!stage) {
        fail_to_open(report, path, blame, &diagnostics);
    } else if (printed > MAX_OUTPUT_BYTES) {
        fail_every_goal(report, GRADE_FLOODS, "It prints more than 64 KiB: remove its printf.");
    } else {
        merge_goals(report, &stage->challenge);
        withhold_idle_point(report);
        report->grade = grade_of(stage) == GRADE_PASSED ? report->grade : grade_of(stage);
    }
    stage_free(stage);
    arena_free(&arena);
    diagnostics_free(&diagnostics);
}

/* Reading one might never end. */
static bool is_pipe_or_device(const char *path)
{
    return path_exists(path) && !path_is_file(path) && !path_is_folder(path);
}

static bool is_readable(const char *path, Report *report)
{
    Arena arena = {0};
    Text text = {0};
    const Message *why = NULL;
    if (is_pipe_or_device(path)) {
        why = arena_message(&arena, "'%s' is not a file", path_name(path));
    } else if (path_is_link(path)) {
        why = arena_message(&arena, "'%s' is a link, which may lead to somebody else's work",
                            path_name(path));
    } else {
        FileProblem problem = text_file_read(path, TEXT_ANY_BYTES, &text);
        if (problem.kind != FILE_IS_FINE)
            why = file_problem_message(&arena, problem, path_name(path));
    }
    if (why)
        fail_every_goal(report, GRADE_UNREADABLE,
                        arena_format(&arena, "%s.", message_words(&arena, why, NULL)));
    text_free(&text);
    arena_free(&arena);
    return !why;
}

void assignment_mark(const Assignment *assignment, const char *path, Report *report)
{
    if (!is_readable(path, report))
        return;
    *report = (Report){.grade = GRADE_PASSED};
    for (int i = 0; i < MAX_GOALS; i++)
        report->is_met[i] = true;
    array_each (seed, &assignment->seeds)
        if (report->grade == GRADE_PASSED || report->grade == GRADE_PARTIAL)
            mark_with_seed(assignment, path, *seed, report);
}

double assignment_points(const Assignment *assignment, const Report *report)
{
    const Challenge *challenge = &assignment->solved->challenge;
    double points = 0;
    for (int i = 0; i < challenge->goals.count; i++)
        if (!report || report->is_met[i])
            points += challenge->goals.items[i].points;
    return points;
}
