/* The variables that the user's shell hands to the process, and the folders that they name. */
#pragma once

#include "base/common.h"

/* NULL if it is not set. */
const char *environment_variable(const char *name);
/* NULL if it is not set or is empty, which means the same for every setting that we read. */
const char *environment_setting(const char *name);
void environment_remove(const char *name);

/* The locale that is named for a category such as "LC_MESSAGES", installed or not; "" if none. */
const char *environment_locale(const char *category) NEVER_NULL;

/* The caller frees these. None of them need exist yet. */
char *home_folder(void) NEVER_NULL;
char *state_folder(void) NEVER_NULL; /* For what warpstep must remember, such as progress. */
char *cache_folder(void) NEVER_NULL; /* For what may be deleted at any time. */
