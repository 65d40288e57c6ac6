/* `warpstep run`: the program's own output and exit status, as if it had a GPU. */
#include "cli/commands.h"
#include "cli/common/job.h"
#include "cli/common/kernel_call.h"
#include "platform/console.h"

#include <stdio.h>

/* One line, with no excerpt: the program's own output is what the user asked for. */
static void report_race(const System *system, const Finding *race, Diagnostics *diagnostics)
{
    const char *kernel = system_run(system, race->launch)->launch.kernel->name;
    Span first = race->other, second = race->span;
    if (first.source == second.source && first.line > second.line) {
        first = race->span;
        second = race->other;
    }
    const Message *where =
        first.source == second.source && first.line == second.line
            ? arena_message(&diagnostics->arena, "at %s:%d", first.source->path, first.line)
            : arena_message(&diagnostics->arena, "between %s:%d and %s:%d", first.source->path,
                            first.line, second.source->path, second.line);
    report_warning(diagnostics, NO_SPAN,
                   "%s has a data race %p, so its results may differ on a GPU; `warpstep sanitize` "
                   "says more",
                   kernel, where);
}

static int report(const System *system, const Options *options)
{
    Diagnostics diagnostics = {0};
    const Fault *fault = system_fault(system);
    job_report_mistakes(system, &diagnostics);
    if (system_exposed_race(system))
        report_race(system, system_exposed_race(system), &diagnostics);
    if (fault)
        report_error(&diagnostics, fault->span, "%p", fault_message(&diagnostics.arena, fault));
    job_report_estimates(system, &diagnostics);
    int status = system_exit_status(system);
    if (options->kernel && diagnostics.error_count > 0) {
        status = EXIT_FINDINGS;
    } else if (options->kernel) {
        Text results = {0};
        kernel_call_describe(system, &results);
        status = print_text(&results, status);
    }
    return print_diagnostics(&diagnostics, status);
}

int command_run(const Options *options)
{
    Diagnostics diagnostics = {0};
    Job *job = job_new(options, &diagnostics);
    print_diagnostics(&diagnostics, EXIT_FINE);
    if (!job)
        return EXIT_BAD_INPUT;
    job_time_if_read(job, options);
    job->system.exposes_races = true;
    job->system.write = job_write;
    /* A prompt has no newline, and must show before the program waits for its answer. */
    if (stream_is_terminal(STANDARD_OUTPUT))
        setvbuf(stdout, NULL, _IONBF, 0);
    System *system = system_new(&job->system);
    job_run(system);
    int status = report(system, options);
    system_free(system);
    job_free(job);
    return status;
}
