/* What the commands that take a .cu file share: the machine, the compiled program, and the script
 * that --kernel stands for. */
#pragma once

#include "cli/common/options.h"
#include "system/system.h"

typedef struct Job {
    Arena arena;
    Machine machine;
    Program *program;
    SystemOptions system; /* Ready for system_new(), once the command has set its own flags. */
} Job;

/* Compiles the file that is the options' last operand. NULL after an error. */
Job *job_new(const Options *options, Diagnostics *diagnostics);
void job_free(Job *job);
/* Has the launches timed or sampled, if the program can read a time. */
void job_time_if_read(Job *job, const Options *options);
/* Adds a note if any such time was an estimate, and names the kernels that may have come out short.
 */
void job_report_estimates(const System *system, Diagnostics *diagnostics);
/* Runs a system to its end, showing progress on a terminal if that takes long. */
void job_run(System *system);
/* For SystemOptions.write: passes the program's output on to our own. */
void job_write(void *context, OutputStream stream, const char *bytes, size_t length);
/* Adds a warning for each failed call that the program ignored, and for lost kernel output. */
void job_report_mistakes(const System *system, Diagnostics *diagnostics);
/* Its two parts: whether a refused call is such a mistake, and a kernel's output that is lost. */
bool job_ignored_failure(const Activity *failure);
void job_report_lost_output(const System *system, Diagnostics *diagnostics);
