/* Runs a program with every launch timed, then reports on it. */
#include "cli/profile/command.h"

#include "analysis/advice.h"
#include "cli/common/job.h"
#include "cli/common/print.h"
#include "cli/profile/json.h"
#include "cli/profile/report.h"

/* With --sample, a launch starts no further wave of blocks after this many warp instructions. With
 * half as many, a copy's counters come from the waves that still fit in the L2. */
enum { SAMPLE_INSTRUCTIONS = 2000000 };

/* A desktop's driver stops a kernel after about as long. */
#define LONGEST_LAUNCH_US 5e6

/* With --json, the program's own output goes into the report. */
static void keep_output(void *kept, OutputStream stream, const char *bytes, size_t length)
{
    if (stream == OUTPUT_STANDARD)
        text_append_bytes(kept, bytes, length);
    else
        job_write(NULL, stream, bytes, length);
}

static int write_timeline(const Profile *profile, const char *path)
{
    Text text = {0};
    profile_write_timeline(profile, &text);
    return write_text_file(path, &text, EXIT_FINE);
}

static int report(const Options *options, const System *system, const Text *output, int status)
{
    Profile profile;
    profile_measure(&profile, system);
    profile_advise(&profile);
    if (options->trace && write_timeline(&profile, options->trace) != EXIT_FINE)
        status = EXIT_BAD_INPUT;
    if (options->json) {
        Text text = {0};
        profile_write_json(&profile, output, &text);
        status = print_text(&text, status);
    } else {
        ReportPage page = page_new(options);
        report_profile(&page, &profile);
        status = page_print(&page, status);
    }
    arena_free(&profile.arena);
    return status;
}

int command_profile(const Options *options)
{
    Diagnostics diagnostics = {0};
    Job *job = job_new(options, &diagnostics);
    print_diagnostics(&diagnostics, EXIT_FINE);
    if (!job)
        return EXIT_BAD_INPUT;
    Text output = {0};
    job->system.timed = job->system.shows_time = true;
    job->system.max_launch_cycles = machine_cycles(&job->machine, LONGEST_LAUNCH_US);
    job->system.cold_caches = options->cold;
    job->system.sample_instructions = options->sample ? SAMPLE_INSTRUCTIONS : 0;
    job->system.write = options->json ? keep_output : job_write;
    job->system.write_context = &output;
    job->system.max_output_mib = options->json ? MAX_KEPT_OUTPUT_MIB : 0;
    System *system = system_new(&job->system);
    job_run(system);

    const Fault *fault = system_fault(system);
    job_report_mistakes(system, &diagnostics);
    if (fault)
        report_error(&diagnostics, fault->span, "%p", fault_message(&diagnostics.arena, fault));
    int status = print_diagnostics(&diagnostics, fault ? EXIT_FINDINGS : EXIT_FINE);
    status = report(options, system, &output, status);
    text_free(&output);
    system_free(system);
    job_free(job);
    return status;
}
