/* A lesson's run function runs only once, and its calls are recorded. The simulated host then plays
 * them as a Script, so neither a cycle nor a rewind needs Lua. */
#pragma once

#include "lesson/staging.h"

/* Reads the recording on top of the stack (see assets/lua/recorder.lua). */
Script *read_script(lua_State *lua, const Program *program, const Machine *machine, Arena *arena);
