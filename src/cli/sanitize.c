/* `warpstep sanitize`: runs a program, unoptimised and with every check on, and lists its bugs. */
#include "base/json.h"
#include "cli/commands.h"
#include "cli/common/job.h"

typedef ARRAY(Finding) Findings;

/* Whether the kernel of a refused launch ran at some other time, or any kernel ran afterwards. */
static bool has_launched_instead(const System *system, int refused)
{
    const char *kernel = system_activity(system, refused)->call;
    for (int i = 0; i < system_activity_count(system); i++) {
        const Activity *activity = system_activity(system, i);
        if (activity->run &&
            (i > refused || string_equal(activity->run->launch.kernel->name, kernel)))
            return true;
    }
    return false;
}

/* A program may try a call to see whether it works, and go on another way. That earns a note. */
static bool has_recovered(const System *system, int index, const Refusal *refusal)
{
    return !refusal->is_ignored && !system_options(system)->script &&
           system_exit_status(system) == 0 &&
           (!refusal->is_launch || has_launched_instead(system, index));
}

static bool is_listed(const Findings *findings, const Finding *refused)
{
    array_each (finding, findings)
        if (finding->kind == refused->kind && finding->span.source == refused->span.source &&
            finding->span.line == refused->span.line && finding->is_note <= refused->is_note)
            return true;
    return false;
}

static void add_refusals(const System *system, Findings *findings)
{
    for (int i = 0; i < system_activity_count(system); i++) {
        const Activity *failure = system_activity(system, i);
        if (failure->kind != ACTIVITY_FAILURE)
            continue;
        Finding finding = {.kind = FINDING_REFUSED_CALL,
                           .reason = FOUND_REFUSED_CALL,
                           .span = failure->span,
                           .launch = NONE,
                           .sm = NONE,
                           .refusal = {.call = failure->call,
                                       .error = failure->error,
                                       .cause = failure->cause,
                                       .is_launch = !string_starts_with(failure->call, "cuda"),
                                       .is_ignored = !system_options(system)->script &&
                                                     job_ignored_failure(failure)}};
        finding.is_note = has_recovered(system, i, &finding.refusal);
        if (!is_listed(findings, &finding))
            array_push(findings, finding);
    }
}

/* An access through a pointer or an index that has no value faults, and that is no second mistake.
 */
static bool explains_fault(const Finding *cause, const Finding *fault)
{
    if (cause->kind != FINDING_UNINITIALIZED || cause->reason == FOUND_UNTRACED_VALUE ||
        cause->is_note || cause->value.use == VALUE_IS_PRINTED ||
        cause->value.use_line != fault->span.line || cause->span.source != fault->span.source)
        return false;
    /* On the same line, it may be another value that has none. */
    return cause->span.line != fault->span.line ||
           (cause->span.column >= fault->span.column &&
            cause->span.column < fault->span.column + fault->span.length);
}

static void drop_explained_faults(Findings *findings)
{
    for (int i = findings->count - 1; i > 0; i--) {
        const Finding *finding = &findings->items[i];
        bool is_explained = false;
        if (finding->reason == FOUND_FAULT && (finding->fault.reason == REASON_BAD_ACCESS ||
                                               finding->fault.reason == REASON_BAD_INDEX))
            for (int j = 0; j < i; j++)
                is_explained |= explains_fault(&findings->items[j], finding);
        if (is_explained)
            array_remove(findings, i);
    }
}

/* The sanitizer hears of the faults of warps. Any other fault stopped the host. */
static Findings collect(const System *system)
{
    const Sanitizer *sanitizer = system_sanitizer(system);
    const Fault *fault = system_fault(system);
    Arena arena = {0};
    Findings findings = {0};
    for (int i = 0; i < sanitizer_finding_count(sanitizer); i++) {
        array_push(&findings, *sanitizer_finding(sanitizer, i));
        if (fault && message_equal(fault_message(&arena, fault),
                                   finding_message(&arena, array_last(&findings))))
            fault = NULL;
    }
    add_refusals(system, &findings);
    if (fault)
        array_push(&findings, finding_from_fault(fault, true));
    drop_explained_faults(&findings);
    arena_free(&arena);
    return findings;
}

static int count_bugs(const Findings *findings)
{
    int count = 0;
    array_each (finding, findings)
        count += !finding->is_note;
    return count;
}

/* False if a note says that something was not checked. */
static bool is_complete(const Findings *findings)
{
    array_each (finding, findings)
        if ((finding->is_note && finding->kind == FINDING_LIMIT) ||
            finding->kind == FINDING_REFUSED_CALL)
            return false;
    return true;
}

static bool has_second_line(const Finding *finding)
{
    return finding->other.source && (finding->other.line != finding->span.line ||
                                     finding->other.source != finding->span.source);
}

/* Where an uninitialised value came to matter; or else the finding's own line. */
static int line_of_use(const Finding *finding)
{
    bool has_use = finding->kind == FINDING_UNINITIALIZED && finding->value.use_line;
    return has_use ? finding->value.use_line : finding->span.line;
}

static void write_lines(Json *json, const Finding *finding)
{
    int first = finding->span.line;
    int second = has_second_line(finding) ? finding->other.line : line_of_use(finding);
    json_begin_array(json, "lines");
    if (finding->span.source)
        json_integer(json, NULL, MINIMUM(first, second));
    if (has_second_line(finding) || second != first)
        json_integer(json, NULL, MAXIMUM(first, second));
    json_end_array(json);
}

static void write_finding(Json *json, const System *system, const Finding *finding)
{
    json_begin_object(json, NULL);
    json_string(json, "kind", finding_kind_name(finding->kind));
    write_lines(json, finding);
    Arena arena = {0};
    json_string(json, "message", message_words(&arena, finding_message(&arena, finding), NULL));
    arena_free(&arena);
    if (finding->span.source)
        json_string(json, "file", finding->span.source->path);
    if (finding->launch != NONE) {
        json_string(json, "kernel", system_run(system, finding->launch)->launch.kernel->name);
        json_integer(json, "launch", finding->launch);
        json_dim3(json, "block", finding->block);
        json_dim3(json, "thread", finding->thread);
    }
    json_end_object(json);
}

static int print_json(const System *system, const Findings *findings, int status)
{
    Text text = {0};
    Json json = {.out = &text};
    json_begin_object(&json, NULL);
    for (int wants_notes = 0; wants_notes <= 1; wants_notes++) {
        json_begin_array(&json, wants_notes ? "notes" : "findings");
        array_each (finding, findings)
            if (finding->is_note == wants_notes)
                write_finding(&json, system, finding);
        json_end_array(&json);
    }
    json_boolean(&json, "complete", is_complete(findings));
    Text output = {0};
    output.bytes = (char *)system_output(system, &output.length);
    json_text(&json, "stdout", &output);
    json_integer(&json, "exit_status", system_exit_status(system));
    json_end_object(&json);
    return print_text(&text, status);
}

static void report_finding(const System *system, const Finding *finding, Diagnostics *diagnostics)
{
    const char *kind = finding_kind_name(finding->kind);
    const Message *message = finding_message(&diagnostics->arena, finding);
    void (*report)(Diagnostics *, Span, const char *, ...) =
        finding->is_note ? report_note : report_error;
    if (finding->launch == NONE)
        report(diagnostics, finding->span, "[%s] %p", kind, message);
    else
        report(diagnostics, finding->span, "[%s] in %s, %p", kind,
               system_run(system, finding->launch)->launch.kernel->name, message);
    if (has_second_line(finding))
        report_note(diagnostics, finding->other, "the other side is here");
}

static void report_findings(const System *system, const Findings *findings,
                            Diagnostics *diagnostics)
{
    array_each (finding, findings)
        report_finding(system, finding, diagnostics);
    int bugs = count_bugs(findings);
    if (bugs == 0 && !is_complete(findings))
        report_note(diagnostics, NO_SPAN,
                    "nothing was found, but part of this run was not checked");
    else if (bugs == 0)
        report_note(diagnostics, NO_SPAN, "no memory errors, races or barrier errors in this run");
    else
        report_note(diagnostics, NO_SPAN, bugs == 1 ? "%d finding" : "%d findings", bugs);
}

int command_sanitize(const Options *options)
{
    Options unoptimised = *options;
    unoptimised.unoptimised = unoptimised.sanitize = true;
    Diagnostics diagnostics = {0};
    Job *job = job_new(&unoptimised, &diagnostics);
    print_diagnostics(&diagnostics, EXIT_FINE);
    if (!job)
        return EXIT_BAD_INPUT;
    job->system.sanitize = true;
    job_time_if_read(job, options);
    job->system.write = options->json ? NULL : job_write;
    System *system = system_new(&job->system);
    job_run(system);

    Findings findings = collect(system);
    job_report_lost_output(system, &diagnostics);
    job_report_estimates(system, &diagnostics);
    int status = count_bugs(&findings) + diagnostics.error_count > 0 ? EXIT_FINDINGS : EXIT_FINE;
    if (options->json)
        status = print_json(system, &findings, status);
    else
        report_findings(system, &findings, &diagnostics);
    print_diagnostics(&diagnostics, status);
    array_free(&findings);
    system_free(system);
    job_free(job);
    return status;
}
