/* `warpstep profile`. */
#pragma once

#include "cli/common/options.h"

/* Returns the process's exit status. */
int command_profile(const Options *options);
