/* The places in a program that deserve a look: its bugs first, then its most wasteful lines. */
#pragma once

#include "system/history/events.h"
#include "view/view.h"

typedef struct Hotspot {
    const char *title, *explanation;
    int activity; /* NONE on the host. */
    int line, sm;
    EventKind kind;
    Cycle cycle;      /* Of a bug. NEVER where the line's first event of that kind is meant. */
    const View *view; /* The one that shows it best. */
    Dim3 block, thread;
} Hotspot;

typedef struct Hotspots {
    Arena arena;
    ARRAY(Hotspot) list;
} Hotspots;

/* Of a history that has been explored. */
Hotspots hotspots_find(const History *history, const Phrases *phrases);
void hotspots_free(Hotspots *hotspots);
bool hotspot_is_bug(const Hotspot *hotspot);

/* Whether it is a launch, and has started. `activity` may be NULL. */
bool launch_has_run(const Activity *activity);
/* The index of the launch that runs in `cycle`, or NONE. */
int launch_at(const History *history, Cycle cycle);
