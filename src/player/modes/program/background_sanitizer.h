/* A data race leaves no trace in the pictures, and few students think of asking for the sanitizer.
 * So it runs unasked and untimed, in slices while the player is idle, and only says that there is a
 * bug to look at. It is not the run on the screen, since it needs unoptimised code. */
#pragma once

#include "player/modes/program/builder.h"

typedef struct BackgroundSanitizer {
    const ProgramBuilder *builder;
    int slices_left; /* 0 once it is over. */
    Build build;
    System *system;   /* NULL until its first slice, and after its last. */
    const char *kind; /* Of the first bug that it found, or NULL. */
} BackgroundSanitizer;

/* Starts only if `shown`, which has run to its end, is cheap and harmless to run again. */
void background_start(BackgroundSanitizer *background, const ProgramBuilder *builder,
                      const System *shown);
/* Does a slice. Returns whether it found a bug. */
bool background_work(BackgroundSanitizer *background);
void background_stop(BackgroundSanitizer *background);
