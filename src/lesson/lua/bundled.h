/* Finds a lesson or a machine that ships with the program, by its name. */
#pragma once

#include "base/diagnostics.h"

typedef enum { BUNDLED_LESSON, BUNDLED_GPU } BundledKind;

/* True for a name that means a file of the user's rather than something bundled. */
bool name_is_path(const char *name);

/* The file that the user means by `name`: their own, or a bundled one. The caller frees it. NULL
 * after an error. */
char *named_path(BundledKind kind, const char *name, Diagnostics *diagnostics);
/* A bundled one alone, from within a sandbox, for a name at `line`. */
struct lua_State;
const char *bundled_path_or_fail(struct lua_State *lua, BundledKind kind, const char *name,
                                 int line);
