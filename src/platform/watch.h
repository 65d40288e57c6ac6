/* Notices when files are saved, by looking at them a few times a second. Looking them up by name
 * each time works on every system, and with editors that save by replacing the file. */
#pragma once

#include "base/array.h"

typedef struct WatchedFile {
    char *path;
    uint64_t stamp;
} WatchedFile;

/* A zeroed Watch is empty; release it with watch_clear(). */
typedef struct Watch {
    ARRAY(WatchedFile) files;
    int waited_ms;
} Watch;

void watch_add(Watch *watch, const char *path);
void watch_clear(Watch *watch);
/* Whether a file has changed since the last look. */
bool watch_look(Watch *watch);
/* Looks, if it is time to. */
bool watch_tick(Watch *watch, int elapsed_ms);
/* Until the next look; NONE if nothing is watched. */
int watch_wait_ms(const Watch *watch);
