/* Follows POSIX for the locale, and the XDG Base Directory Specification for the folders. */
#include "platform/environment.h"

#include "base/text.h"

#include <stdlib.h>

const char *environment_variable(const char *name)
{
    return getenv(name);
}

const char *environment_setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void environment_remove(const char *name)
{
    unsetenv(name);
}

const char *environment_locale(const char *category)
{
    const char *const strongest_first[] = {"LC_ALL", category, "LANG"};
    for (int i = 0; i < COUNT_OF(strongest_first); i++) {
        const char *name = environment_setting(strongest_first[i]);
        if (name)
            return name;
    }
    return "";
}

static const char *home(void)
{
    const char *path = environment_setting("HOME");
    return path ? path : ".";
}

char *home_folder(void)
{
    return string_copy(home());
}

/* The specification says to ignore a relative path. */
static char *our_folder_in(const char *variable, const char *usual)
{
    const char *chosen = environment_setting(variable);
    return chosen && *chosen == '/' ? string_format("%s/warpstep", chosen)
                                    : string_format("%s/%s/warpstep", home(), usual);
}

char *state_folder(void)
{
    return our_folder_in("XDG_STATE_HOME", ".local/state");
}

char *cache_folder(void)
{
    return our_folder_in("XDG_CACHE_HOME", ".cache");
}
