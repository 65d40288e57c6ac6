/* What a lesson's Lua learns of a run. A run's first `prepared` copies and launches only set the
 * scene: they are neither shown nor counted. */
#pragma once

#include "lesson/staging.h"

/* Pushes the figures of an explored run. */
void push_result(lua_State *lua, const History *history, int prepared);
/* Sets `buffers`, in the table on top of the stack, to what they hold at the system's cycle. */
void set_buffers(lua_State *lua, const System *system);
Cycle first_shown_cycle(const Outcome *outcome, int prepared);
