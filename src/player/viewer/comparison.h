/* An A/B comparison, which the screen calls a race: two runs on one clock. This tells which has
 * finished, and by how much it wins. The viewer must have two tracks. */
#pragma once

#include "player/viewer/viewer.h"

/* False, and nothing, while both are still running. */
bool comparison_describe(const Viewer *viewer, Text *prose);
void comparison_format_speed_up(const Viewer *viewer, Text *out);
