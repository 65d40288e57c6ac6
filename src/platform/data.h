/* Finds the lessons and assets that ship with the program. They are looked for relative to the
 * executable, so that an installation can be moved and no build path ends up in the binary. */
#pragma once

#include "base/common.h"

/* The path of bundled data such as "assets/include" or "lessons"; the caller frees it. Tries
 * $WARPSTEP_DATA, then warpstep-data beside the executable, then ../share/warpstep. */
char *data_path(const char *relative) NEVER_NULL;

/* True for a file that ships with the program. */
bool path_is_bundled(const char *path);

/* The caller frees it. */
char *executable_folder(void) NEVER_NULL;
