/* `--kernel NAME --grid G --block B --arg ...`: one launch, with buffers made for it. */
#pragma once

#include "cli/common/options.h"
#include "system/system.h"

/* Lives in `arena`. NULL after an error. */
const Script *kernel_call_script(Arena *arena, const Program *program, const Options *options,
                                 Diagnostics *diagnostics);
/* Appends the launch as it was made, and each buffer as the system now has it. */
void kernel_call_describe(const System *system, Text *out);
