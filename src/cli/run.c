/* `warpstep run`: the program's own output and exit status, as if it had a GPU. */
#include "cli/commands.h"
#include "cli/common/job.h"
#include "cli/common/kernel_call.h"
#include "platform/console.h"

#include <stdio.h>

/* Contention for one lock can take the timed driver hours. It times a few million instructions a
 * second. */
enum { CONTENDED_INSTRUCTIONS = 40000000, FAST_CONTENDED_INSTRUCTIONS = 4000000 };

static bool reads_time(const Program *program)
{
    array_each (service, &program->services)
        if (string_equal(*service, "read_clock") || string_equal(*service, "cudaEventElapsedTime"))
            return true;
    array_each (instruction, &program->code) {
        const Operand *operand = &instruction->operands[0];
        if (operand->kind == OPERAND_SPECIAL && operand->index == SPECIAL_CLOCK)
            return true;
    }
    return false;
}

static bool has_estimates(const System *system)
{
    for (int i = 0; i < system_activity_count(system); i++)
        if (system_activity(system, i)->is_estimate)
            return true;
    return false;
}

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

static int report(const System *system, const Options *options, bool shows_time)
{
    Diagnostics diagnostics = {0};
    const Fault *fault = system_fault(system);
    job_report_mistakes(system, &diagnostics);
    if (system_exposed_race(system))
        report_race(system, system_exposed_race(system), &diagnostics);
    if (fault)
        report_error(&diagnostics, fault->span, "%p", fault_message(&diagnostics.arena, fault));
    if (shows_time && has_estimates(system))
        report_note(&diagnostics, NO_SPAN,
                    "the times are estimates, since timing every cycle would take too long; "
                    "`warpstep profile` does");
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
    bool shows_time = reads_time(job->program);
    job->system.shows_time = shows_time;
    job->system.contended_instructions =
        options->fast ? FAST_CONTENDED_INSTRUCTIONS : CONTENDED_INSTRUCTIONS;
    job->system.exposes_races = true;
    job->system.write = job_write;
    /* A prompt has no newline, and must show before the program waits for its answer. */
    if (stream_is_terminal(STANDARD_OUTPUT))
        setvbuf(stdout, NULL, _IONBF, 0);
    System *system = system_new(&job->system);
    job_run(system);
    int status = report(system, options, shows_time);
    system_free(system);
    job_free(job);
    return status;
}
