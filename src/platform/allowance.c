/* Asks each authority that can cap a process's memory. Knowing the cap beforehand lets a program
 * that outgrows it be stopped with a message, where the system would send a signal. */
#include "platform/allowance.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define UNLIMITED UINT64_MAX

enum { MAX_LINE_BYTES = 4096 };

static uint64_t installed_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES), page_bytes = sysconf(_SC_PAGESIZE);
    return pages > 0 && page_bytes > 0 ? (uint64_t)pages * (uint64_t)page_bytes : UNLIMITED;
}

static uint64_t resource_cap(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : UNLIMITED;
}

/* A file that is missing, or that says "max", sets no cap. */
static uint64_t cap_in_file(const char *tree, const char *group, const char *name)
{
    char *path = string_format("%s%s/%s", tree, group, name);
    FILE *file = fopen(path, "r");
    free(path);
    if (!file)
        return UNLIMITED;
    char line[32];
    uint64_t cap = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return cap ? cap : UNLIMITED;
}

/* Each group above `group` binds it too. Shortens `group`. */
static uint64_t cap_of_group(const char *tree, char *group, const char *name)
{
    uint64_t least = UNLIMITED;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        uint64_t cap = cap_in_file(tree, group, name);
        least = MINIMUM(least, cap);
    }
    return least;
}

/* Linux's control groups, in either of their versions. Other systems lack the files. */
static uint64_t container_cap(void)
{
    static const struct {
        const char *marker, *tree, *name;
    } versions[] = {
        {"0::", "/sys/fs/cgroup", "memory.max"},
        {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"},
    };
    FILE *file = fopen("/proc/self/cgroup", "r");
    if (!file)
        return UNLIMITED;
    uint64_t least = UNLIMITED;
    for (char line[MAX_LINE_BYTES]; fgets(line, sizeof line, file);) {
        for (int i = 0; i < COUNT_OF(versions); i++) {
            char *marker = strstr(line, versions[i].marker);
            if (!marker)
                continue;
            uint64_t cap = cap_of_group(versions[i].tree, marker + strlen(versions[i].marker),
                                        versions[i].name);
            least = MINIMUM(least, cap);
        }
    }
    fclose(file);
    return least;
}

uint64_t memory_allowance(void)
{
    const uint64_t caps[] = {installed_memory(), resource_cap(RLIMIT_AS), resource_cap(RLIMIT_DATA),
                             container_cap()};
    uint64_t least = UNLIMITED;
    for (int i = 0; i < COUNT_OF(caps); i++)
        least = MINIMUM(least, caps[i]);
    return least;
}
