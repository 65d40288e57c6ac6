/* Turning a failure that has come to matter into diagnostics. */
#include "compiler/ast/failure.h"

void failure_report(const Failure *failure, Diagnostics *diagnostics)
{
    report_error(diagnostics, failure->span, "%s", failure->message);
    if (failure->note)
        report_note(diagnostics, failure->note_span, "%s", failure->note);
}
