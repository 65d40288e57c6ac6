/* What a lesson and its steps can be known by, when they are met again after an edit or a move.
 * All of it is in the lesson's own language, whichever translation is shown. */
#pragma once

#include "base/arena.h"

enum { SKETCH_BYTES = 32 };

/* Stands for a text, and is enough to tell whether another is the same or nearly so. */
typedef struct Fingerprint {
    uint64_t hash;                /* 0 where there is no text. */
    uint8_t sketch[SKETCH_BYTES]; /* Two texts share about as many of these as of their phrases. */
} Fingerprint;

typedef struct StepClues {
    bool is_challenge;
    const char *id; /* The author's, or "". */
    const char *title;
    const char *kernels; /* The names in the starter, each followed by a space. */
    Fingerprint prose, starter, solution;
    uint64_t terms; /* A hash of a challenge's cases and goals. */
    /* Among the lesson's steps that agree in all of the above: which this is, and of how many. */
    int twin, twin_count;
} StepClues;

typedef struct Outline {
    /* The file's absolute path, with links followed. A bundled lesson has its path within the
     * bundled lessons without ".lua", such as "threads", wherever warpstep is installed. */
    const char *place;
    const char *name; /* The lesson's id. */
    const char *title;
    ARRAY(StepClues) steps;
} Outline;

/* Spacing does not count; in code, neither do comments. `variant` is the macros that it is given.
 */
Fingerprint fingerprint_of_prose(const char *prose);
Fingerprint fingerprint_of_code(const char *code, const char *variant);
/* From 0 to 100. */
int fingerprint_percent_shared(const Fingerprint *a, const Fingerprint *b);

/* For StepClues.kernels. */
const char *kernel_names(Arena *arena, const char *code) NEVER_NULL;
/* Of all its clues except the twins. */
uint64_t step_clues_hash(const StepClues *step);
StepClues step_clues_copy(Arena *arena, StepClues step);

const char *place_of_lesson(Arena *arena, const char *path) NEVER_NULL;
bool place_is_bundled(const char *place);

/* Call it once all steps are there. */
void outline_number_twins(Arena *arena, Outline *outline);
Outline outline_copy(Arena *arena, const Outline *outline);
/* A name for the student's copy of a step's code, without ".cu". The caller frees it. */
char *outline_work_name(const Outline *outline, int step) NEVER_NULL;
