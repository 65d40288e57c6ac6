/* Machine descriptions: Lua files that return a table of the fields in gpu_spec_fields and
 * machine_fields. `base = "h100"` starts from another description. */
#pragma once

#include "base/diagnostics.h"
#include "system/description/machine.h"

/* `name` is a bundled machine's, or the path of a .lua file. */
bool machine_load(const char *name, Machine *machine, Diagnostics *diagnostics);
/* Whether the file is meant as a machine and not as a lesson; it may still be faulty. */
bool path_is_machine(const char *path);

/* For lessons, from within a sandbox. Reads the name or description on top of Lua's stack, which
 * was written at `line`. */
struct lua_State;
void machine_read(struct lua_State *lua, Machine *machine, int line);
/* Likewise, but reads the machine that it starts from, or itself if there is none. */
void machine_read_base(struct lua_State *lua, Machine *base, int line);
/* Pushes a table of all the machine's fields. */
void machine_push(struct lua_State *lua, const Machine *machine);
