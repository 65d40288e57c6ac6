/* Machine descriptions: Lua files that return a table of the fields in gpu_spec_fields and
 * machine_fields. `base = "h100"` starts from another description. */
#pragma once

#include "base/diagnostics.h"
#include "system/machine.h"

/* `name` is a bundled machine's, or the path of a .lua file. */
bool machine_load(const char *name, Machine *machine, Diagnostics *diagnostics);
