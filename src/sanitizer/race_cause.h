/* Works out the likely mistake behind a race between two threads, and reports it. */
#pragma once

#include "gpu/execute/step.h"
#include "sanitizer/findings.h"
#include "sanitizer/state.h"

/* `now` is the access that the step is making, at `address`. */
void explain_race(WarpStep *step, const FindingKey *key, AccessStamp earlier, AccessStamp now,
                  Address address);
