/* `warpstep grade`. */
#pragma once

#include "cli/common/options.h"

/* Returns the process's exit status. */
int command_grade(const Options *options);
