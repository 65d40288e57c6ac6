/* Mentioning symbols. Each mention gives the symbol's index in the object file, and asks the linker
 * for it. `side` is that of the code or data which makes the mention. */
#pragma once

#include "compiler/lowering/context.h"

int reference_callee(Lowering *lowering, Routine *routine, Side side, Span span);
int reference_function_address(Lowering *lowering, Routine *routine, Side side, Span span);
int reference_object(Lowering *lowering, const Object *object, Side side, Span span);
int reference_string(Lowering *lowering, const Node *string, Side side);

/* These only enter a symbol in the table, so that another unit can find it. */
void export_kernel(Lowering *lowering, Routine *kernel);
void export_variable(Lowering *lowering, const Object *object);

/* Only the first error counts. */
void lowering_fail(Lowering *lowering, Span span, const char *format, ...) PRINTF_LIKE(3);
void lowering_warn(Lowering *lowering, Span span, const char *format, ...) PRINTF_LIKE(3);

/* Ends a definition: gives all that it has asked for, and starts afresh. */
LinkRequests take_requests(Lowering *lowering);
