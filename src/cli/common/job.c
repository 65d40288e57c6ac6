/* From a command line to a system that is ready to run, and running it in a terminal. */
#include "cli/common/job.h"

#include "cli/common/kernel_call.h"
#include "cli/common/print.h"
#include "lesson/lua/machines.h"
#include "platform/clock.h"
#include "platform/console.h"
#include "platform/file.h"

#include <ctype.h>
#include <stdio.h>

/* Work between two looks at the clock: about a twentieth of a second. */
enum { PROGRESS_EFFORT = 100000 };
#define QUIET_SECONDS 1.5
#define PROGRESS_SECONDS 0.25

static Program *compile_file(const char *path, const Options *options, const GpuSpec *spec,
                             Diagnostics *diagnostics)
{
    CompileOptions wanted = {
        .path = path,
        .defines = {options->defines.items, options->defines.count},
        .include_folders = {options->include_folders.items, options->include_folders.count},
        .optimise = !options->unoptimised,
        .instrument = options->sanitize,
        .max_registers = MAXIMUM(options->max_registers, 0),
        .kernels_only = options->kernel,
        .architecture = 100 * spec->major + 10 * spec->minor,
        .warp_size = spec->warp_size,
        .registers_per_sm = spec->registers_per_sm,
        .max_thread_registers = spec->max_thread_registers,
    };
    if (options->kernel && strchr(options->kernel, '<'))
        array_push(&wanted.instances, options->kernel);
    Program *program = compile(&wanted, diagnostics);
    array_free(&wanted.instances);
    return program;
}

static void pass_arguments(Job *job, const char *path, const WordList *words)
{
    const char **arguments = arena_array(&job->arena, const char *, words->count + 1);
    arguments[0] = path;
    for (int i = 0; i < words->count; i++)
        arguments[i + 1] = words->items[i];
    job->system.arguments = arguments;
    job->system.argument_count = words->count + 1;
}

/* True after an error. The compiler says what else is wrong with a file. */
static bool is_mistaken(const char *path, Diagnostics *diagnostics)
{
    if (string_ends_with(path, ".lua")) {
        report_error(diagnostics, NO_SPAN, "'%s' is a Lua file, but a program belongs here", path);
        return true;
    }
    const Message *hint = path_hint(&diagnostics->arena, path, ".cu");
    if (hint)
        report_error(diagnostics, NO_SPAN, "'%s' does not exist%p", path, hint);
    return hint;
}

static bool prepare(Job *job, const Options *options, Diagnostics *diagnostics)
{
    const char *path = *array_last(&options->operands);
    if (!options->kernel && (options->grid || options->block || options->shared > 0 ||
                             options->kernel_arguments.count)) {
        report_error(diagnostics, NO_SPAN,
                     "--grid, --block, --shared and --arg need --kernel NAME");
        return false;
    }
    if (is_mistaken(path, diagnostics) ||
        !machine_load(options->gpu ? options->gpu : "h100", &job->machine, diagnostics))
        return false;
    job->program = compile_file(path, options, &job->machine.gpu, diagnostics);
    if (!job->program)
        return false;
    job->system = (SystemOptions){.machine = &job->machine,
                                  .program = job->program,
                                  .cold_caches = options->cold,
                                  .may_use_files = true};
    pass_arguments(job, path, &options->program_arguments);
    if (options->kernel) {
        job->system.script = kernel_call_script(&job->arena, job->program, options, diagnostics);
        return job->system.script;
    }
    if (job->program->entry == NONE)
        report_error(diagnostics, NO_SPAN,
                     "'%s' has no main function; to run one kernel of it, add --kernel NAME", path);
    return job->program->entry != NONE;
}

Job *job_new(const Options *options, Diagnostics *diagnostics)
{
    Job *job = allocate(sizeof *job);
    if (prepare(job, options, diagnostics))
        return job;
    job_free(job);
    return NULL;
}

void job_free(Job *job)
{
    if (!job)
        return;
    if (job->program)
        program_free(job->program);
    arena_free(&job->arena);
    free(job);
}

static void describe_progress(const System *system, double seconds, Text *out)
{
    RunProgress progress = system_progress(system);
    if (progress.launch)
        text_format(out, "%.24s (launch %d), %d%% of its blocks", progress.launch->kernel->name,
                    progress.launch->id + 1, (int)(100 * progress.share));
    else
        text_append(out, "host code");
    text_format(out, "; %.0f s; Ctrl-C stops", seconds);
    const SystemOptions *options = system_options(system);
    if (progress.launch && options->timed && !options->sample_instructions)
        text_append(out, ", and --sample is quicker");
}

static void wipe_progress(void)
{
    fputs("\033[K", stderr);
}

/* Progress is drawn after the cursor, without moving it or wrapping, and is wiped before the
 * program next writes. */
void job_run(System *system)
{
    double began = wall_seconds();
    double next = began + QUIET_SECONDS;
    bool is_shown = false;
    size_t written = 0;
    while (!system_advance(system, NEVER, PROGRESS_EFFORT, NULL)) {
        output_flush();
        RunProgress progress = system_progress(system);
        double now = wall_seconds();
        if (progress.output_bytes != written)
            next = now + QUIET_SECONDS;
        written = progress.output_bytes;
        if (now < next || !stream_is_terminal(STANDARD_ERROR))
            continue;
        Text line = {0};
        describe_progress(system, now - began, &line);
        fprintf(stderr, "\0337\033[?7l\033[K  [%s]\033[?7h\0338", text_string(&line));
        text_free(&line);
        next = now + PROGRESS_SECONDS;
        is_shown = true;
        system_before_output(system, wipe_progress);
    }
    output_flush();
    if (is_shown)
        wipe_progress();
}

void job_write(void *context, OutputStream stream, const char *bytes, size_t length)
{
    (void)context;
    if (stream == OUTPUT_ERROR) {
        output_flush();
        fwrite(bytes, 1, length, stderr);
    } else {
        output_write(bytes, length);
    }
}

/* Whether the call stands alone as a statement, so that nothing can have looked at its result.
 * A launch has no result. */
static bool discards_result(const Activity *failure)
{
    int length = 0;
    Span span = failure->span;
    if (!span.source || !failure->call || !string_starts_with(failure->call, "cuda"))
        return true;
    const char *line = source_line(span.source, span.line, &length);
    const char *call = line + CLAMP(span.column - 1, 0, length);
    const char *before = call;
    while (before > line && isspace((unsigned char)before[-1]))
        before--;
    bool begins_statement = before == line || strchr(";{})", before[-1]);
    return begins_statement && strncmp(call, "cuda", strlen("cuda")) == 0;
}

static bool was_reported(const System *system, int index)
{
    const Activity *failure = system_activity(system, index);
    for (int i = 0; i < index; i++) {
        const Activity *earlier = system_activity(system, i);
        if (earlier->kind == ACTIVITY_FAILURE && !earlier->is_noticed &&
            earlier->span.source == failure->span.source &&
            earlier->span.line == failure->span.line)
            return true;
    }
    return false;
}

/* A script cannot look at a result, so there the failure is an error. */
static void report_failure(const Activity *failure, bool is_script, Diagnostics *diagnostics)
{
    bool is_launch = !string_starts_with(failure->call, "cuda");
    if (is_script)
        report_error(diagnostics, failure->span,
                     is_launch ? "the launch of %s failed with %s: %p" : "%s failed with %s: %p",
                     failure->call, failure->error, failure->cause);
    else
        report_warning(diagnostics, failure->span,
                       is_launch ? "the launch of %s failed with %s, which the program ignored: %p"
                                 : "%s failed with %s, which the program ignored: %p",
                       failure->call, failure->error, failure->cause);
}

bool job_ignored_failure(const Activity *failure)
{
    return !failure->is_noticed && discards_result(failure);
}

void job_report_mistakes(const System *system, Diagnostics *diagnostics)
{
    bool is_script = system_options(system)->script;
    for (int i = 0; i < system_activity_count(system); i++) {
        const Activity *failure = system_activity(system, i);
        if (failure->kind != ACTIVITY_FAILURE || !job_ignored_failure(failure) ||
            was_reported(system, i))
            continue;
        report_failure(failure, is_script, diagnostics);
    }
    job_report_lost_output(system, diagnostics);
}

void job_report_lost_output(const System *system, Diagnostics *diagnostics)
{
    if (system_held_output(system) > 0)
        report_warning(diagnostics, NO_SPAN,
                       "what the last kernel printed is lost, since the program ended without "
                       "waiting for it; call cudaDeviceSynchronize()");
}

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

void job_time_if_read(Job *job, const Options *options)
{
    job->system.shows_time = reads_time(job->program);
    job->system.contended_instructions =
        options->fast ? FAST_CONTENDED_INSTRUCTIONS : CONTENDED_INSTRUCTIONS;
}

void job_report_estimates(const System *system, Diagnostics *diagnostics)
{
    if (!system_options(system)->shows_time)
        return;
    bool has_estimates = false;
    ARRAY(const Function *) contended = {0};
    for (int i = 0; i < system_activity_count(system); i++) {
        const Activity *activity = system_activity(system, i);
        /* What ran after the last look at the time is in no figure that the program saw. */
        if (activity->moving >= system_time_told_at(system))
            continue;
        has_estimates |= activity->is_estimate;
        bool is_news = activity->is_lower_bound;
        array_each (kernel, &contended)
            is_news = is_news && *kernel != activity->run->launch.kernel;
        if (is_news)
            array_push(&contended, activity->run->launch.kernel);
    }
    if (has_estimates)
        report_note(diagnostics, NO_SPAN,
                    "the times are estimates, since timing every cycle would take too long; "
                    "`warpstep profile` does");
    array_each (kernel, &contended)
        report_note(diagnostics, NO_SPAN,
                    "times that include %s are only lower bounds: its threads may wait for each "
                    "other, and not all of that was timed",
                    (*kernel)->name);
    array_free(&contended);
}
