/* What the fuzzers feed. Each takes any bytes; a crash, a leak or a broken promise is a finding.
 * scripts/fuzz runs them under libFuzzer, and seeded.c briefly in every test run. */
#pragma once

#include "base/common.h"

/* `folder` is theirs to write in. */
typedef void FuzzTarget(const char *folder, const uint8_t *bytes, size_t size);

FuzzTarget fuzz_preprocessor;
FuzzTarget fuzz_compiler; /* Also runs what compiles. */
FuzzTarget fuzz_lesson;   /* Also plays a step. */
FuzzTarget fuzz_progress;
