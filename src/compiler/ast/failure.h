/* Why something could not be compiled.
 *
 * A failure is a value, so that it can wait. One inside a function that is merely unsupported
 * stays with that function, and is reported only if the program reaches it. */
#pragma once

#include "base/diagnostics.h"

typedef struct Failure {
    Span span;
    const Message *problem;
    Span note_span;
    const Message *note; /* May be NULL. */
    bool is_unsupported; /* The program may be right: it is warpstep that lacks something. */
    bool is_limit;       /* Ends the compilation, even from within a trial. */
} Failure;

void failure_report(const Failure *failure, Diagnostics *diagnostics);
