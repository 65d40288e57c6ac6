/* Time, for the whole simulated computer, in cycles of the GPU's clock. */
#pragma once

#include <stdint.h>

typedef int64_t Cycle;
/* Later than any cycle, so that the minimum of several times needs no special case. */
#define NEVER INT64_MAX
