/* `warpstep check`. */
#pragma once

#include "cli/common/options.h"

/* Returns the process's exit status. */
int command_check(const Options *options);
