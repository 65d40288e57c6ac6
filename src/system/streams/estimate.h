/* Which launches to time, and what to assume about the others. */
#pragma once

#include "system/streams/streams.h"

bool launch_is_worth_timing(const Streams *streams, const Launch *launch);
/* Remembers a launch whose timed part has ended. */
void estimate_learn(Streams *streams, const Run *run);
/* How long the blocks that `fast` has run would have added to `run`. */
Cycle estimate_cycles(const Streams *streams, const Run *run, const FastRun *fast);
