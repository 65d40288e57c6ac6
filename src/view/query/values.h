/* The values of a lane's variables, read from wherever the compiler placed them. */
#pragma once

#include "view/wording.h"

/* The pc at which a lane of the followed warp stands; NONE if it is not running. */
int lane_pc(const Moment *at, int lane);
bool variable_is_placed(const Variable *variable, int first_pc, int end_pc);
/* A whole variable, as C would write its value; false where it has none now. */
bool variable_words(const Moment *at, const Variable *variable, int lane, int width, Words *out);
/* A scalar's bytes as a register would hold them. */
uint64_t scalar_bits(ValueType type, const void *bytes);
