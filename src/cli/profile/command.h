/* `warpstep profile`. */
#pragma once

#include "cli/options.h"

/* Returns the process's exit status. */
int command_profile(const Options *options);
