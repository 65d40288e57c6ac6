/* Turning a failure that has come to matter into diagnostics. */
#include "compiler/ast/failure.h"

void failure_report(const Failure *failure, Diagnostics *diagnostics)
{
    assert(failure->problem);
    report_error(diagnostics, failure->span, "%p", failure->problem);
    if (failure->note)
        report_note(diagnostics, failure->note_span, "%p", failure->note);
}
