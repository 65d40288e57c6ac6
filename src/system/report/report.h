/* Puts faults and findings into words. The simulator keeps only their facts, and this folder is the
 * one place that turns those into sentences. */
#pragma once

#include "base/message.h"
#include "sanitizer/finding.h"

/* Both live in `arena`. Each names the thread, the variable and the likely cause. */
const Message *fault_message(Arena *arena, const Fault *fault) NEVER_NULL;
const Message *finding_message(Arena *arena, const Finding *finding) NEVER_NULL;
