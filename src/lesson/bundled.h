/* Finds a lesson or a machine that ships with the program, by its name. */
#pragma once

#include "base/text.h"

/* True for a name that means a file of the user's rather than something bundled. */
bool name_is_path(const char *name);

/* The path of FOLDER/NAME.lua among the bundled data, which the caller frees. If there is none,
 * returns NULL and appends "; did you mean 'NAME'?" or "; there are: A, B" to `hint`. */
char *bundled_path(const char *folder, const char *name, Text *hint);
/* The same under sandbox_protect(), for a name at `line`. `kind` is the message's word for it. */
struct lua_State;
const char *bundled_path_or_fail(struct lua_State *lua, const char *folder, const char *kind,
                                 const char *name, int line);
