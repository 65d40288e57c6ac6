/* Times in words. */
#pragma once

#include "player/viewer/viewer.h"

/* "14 cycles" and "cycle 14", or "3.20 µs" for both. */
void format_duration(const Viewer *viewer, Cycle cycles, Text *out);
void format_clock(const Viewer *viewer, Cycle time, Text *out);
