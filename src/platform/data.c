/* Asks the system where the executable is, and looks for the bundled data from there. */
#include "platform/data.h"

#include "platform/environment.h"
#include "platform/file.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

char *executable_folder(void)
{
    char path[PATH_MAX] = "";
#ifdef __APPLE__
    char link[PATH_MAX] = "";
    bool is_known =
        _NSGetExecutablePath(link, &(uint32_t){sizeof link}) == 0 && realpath(link, path);
#else
    /* Not realpath(), which fails once an upgrade has replaced the running program. */
    bool is_known = readlink("/proc/self/exe", path, sizeof path - 1) > 0;
#endif
    return path_folder(is_known ? path : "");
}

char *data_path(const char *relative)
{
    const char *chosen = environment_setting("WARPSTEP_DATA");
    if (chosen)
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

bool path_is_bundled(const char *path)
{
    char *assets = data_path("assets"), *lessons = data_path("lessons");
    bool is_bundled = path_is_inside(path, assets) || path_is_inside(path, lessons);
    free(assets);
    free(lessons);
    return is_bundled;
}
