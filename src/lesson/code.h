/* The CUDA C in a lesson. Both functions read the table on top of Lua's stack. */
#pragma once

#include "lesson/staging.h"

/* Of a recorded run (see assets/lua/recorder.lua). The lesson or the stage owns the result. */
const Program *compile_recorded(lua_State *lua, const Machine *machine);
/* Of a `cuda` or a `cuda_file`. */
const char *read_code_text(lua_State *lua, Arena *arena);
