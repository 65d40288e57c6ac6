/* Finds a lesson or a machine that ships with the program, by its name. */
#pragma once

#include "base/diagnostics.h"

/* True for a name that means a file of the user's rather than something bundled. */
bool name_is_path(const char *name);

/* The file that the user means by `name`: their own, or FOLDER/NAME.lua among the bundled data.
 * The caller frees it. NULL after an error, whose word for such a file is `kind`. */
char *named_path(const char *folder, const char *kind, const char *name, Diagnostics *diagnostics);
/* A bundled one alone, under sandbox_protect(), for a name at `line`. */
struct lua_State;
const char *bundled_path_or_fail(struct lua_State *lua, const char *folder, const char *kind,
                                 const char *name, int line);
