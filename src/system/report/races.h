/* The findings of the race detector, for findings.c. */
#pragma once

#include "system/report/report.h"

const Message *tell_race(Arena *arena, const Message *who, const Finding *finding);
const Message *tell_stream_race(Arena *arena, const StreamRace *race);
const Message *tell_unchecked(Arena *arena, Unchecked bound, int amount);
