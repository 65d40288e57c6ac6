/* Compares each file's status with the one last seen. */
#include "platform/watch.h"

#include "base/text.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { LOOK_EVERY_MS = 150 };

/* 0 while the file is missing, as it is for a moment in some editors' saves. */
static uint64_t stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    int64_t parts[] = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                       (int64_t)status.st_ino};
    return hash_bytes(HASH_SEED, parts, sizeof parts);
}

void watch_add(Watch *watch, const char *path)
{
    array_each (file, &watch->files)
        if (string_equal(file->path, path))
            return;
    array_push(&watch->files, (WatchedFile){.path = string_copy(path), .stamp = stamp_of(path)});
}

void watch_clear(Watch *watch)
{
    array_each (file, &watch->files)
        free(file->path);
    array_free(&watch->files);
}

bool watch_look(Watch *watch)
{
    bool has_changed = false;
    array_each (file, &watch->files) {
        uint64_t stamp = stamp_of(file->path);
        if (stamp != 0 && stamp != file->stamp) {
            file->stamp = stamp;
            has_changed = true;
        }
    }
    watch->waited_ms = 0;
    return has_changed;
}

bool watch_tick(Watch *watch, int elapsed_ms)
{
    watch->waited_ms += elapsed_ms;
    return watch->waited_ms >= LOOK_EVERY_MS && watch_look(watch);
}

int watch_wait_ms(const Watch *watch)
{
    return watch->files.count > 0 ? LOOK_EVERY_MS - watch->waited_ms : NONE;
}
