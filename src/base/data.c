#include "base/data.h"

#include "base/file.h"

#include <limits.h>
#include <stdlib.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

char *executable_folder(void)
{
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    char *executable = realpath(link, NULL);
    char *folder = path_folder(executable ? executable : "");
    free(executable);
    return folder;
}

char *data_path(const char *relative)
{
    const char *chosen = getenv("WARPSTEP_DATA");
    if (chosen && *chosen)
        return string_format("%s/%s", chosen, relative);

    char *folder = executable_folder();
    char *beside = string_format("%s/warpstep-data", folder);
    char *path = path_is_folder(beside)
                     ? string_format("%s/%s", beside, relative)
                     : string_format("%s/../share/warpstep/%s", folder, relative);
    free(beside);
    free(folder);
    return path;
}
