/* The functions through which our Lua modules reach the simulator. */
#pragma once

#include "lesson/staging.h"

/* host.simulate(script): runs it to its end, and returns its result. It may yield. */
int host_simulate(lua_State *lua);
/* host.buffer_names(script): what its buffers would be called in a run. */
int host_buffer_names(lua_State *lua);
