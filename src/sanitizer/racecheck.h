/* Data races between the threads of one launch. */
#pragma once

#include "sanitizer/shadow.h"

void check_races(WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *spots);
/* For a warp that takes a whole line, whose cell holds what its first word's would. False, with
 * nothing changed, where the words need a look of their own. */
bool check_line(WarpStep *step, const Op *op, const Effect *effect, ShadowCell *line);
