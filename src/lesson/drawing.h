/* A lesson's own pictures, made by a step's `draw` function. */
#pragma once

#include "lesson/staging.h"

/* Fills in the stage's drawings, from the opened step on top of the stack. It needs the stage's
 * pauses. It may yield, so it must be the last thing that its caller does. */
int read_drawings(lua_State *lua);
