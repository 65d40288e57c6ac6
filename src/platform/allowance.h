/* How much memory this process may take before the computer refuses more, or kills it. */
#pragma once

#include "base/common.h"

/* The least of the computer's memory, `ulimit -v` and `-d`, and a container's cap. */
uint64_t memory_allowance(void);
