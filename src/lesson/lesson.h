/* A lesson, as plain C data. Loading reads only its outline. Each step is then staged when it is
 * needed, which compiles and runs its code: see stage.h. */
#pragma once

#include "base/diagnostics.h"
#include "lesson/outline.h"
#include "lesson/stage.h"

enum { MAX_KNOBS = 4 };

typedef enum { STEP_SHOW, STEP_PREDICT, STEP_COMPARE, STEP_CHALLENGE } StepKind;

typedef struct Knob {
    const char *name;
    ARRAY(const char *) values; /* As shown. A step opens on the first; one alone cannot turn. */
} Knob;

typedef struct Step {
    StepKind kind;
    const char *title;
    Span span;
    ARRAY(Knob) knobs;
    /* In a talk: the lesson that this step is taken from, and its index there. Else NULL. */
    struct Lesson *origin;
    int origin_index;
} Step;

typedef struct Lesson {
    Arena arena;
    const char *id, *path;
    Span span;
    const char *title, *summary;
    ARRAY(const char *) needs;
    ARRAY(Step) steps;
    Outline outline; /* What progress knows it by. */
    struct Sandbox *sandbox;
    ARRAY(struct Lesson *) origins; /* Of a talk, which owns them. */
    bool is_origin;
    Map programs_by_key; /* Of those that its stages share, so that a knob compiles nothing anew. */
    ARRAY(Program *) programs;

    const char *language;
    Phrases *interface;               /* Loaded when a challenge first needs it. */
    Phrases *translation;             /* NULL in English. */
    ARRAY(const char *) untranslated; /* The texts met so far that it lacks. */
} Lesson;

/* Whose fault it is that a step does not open. */
typedef enum {
    BLAME_LESSON,
    BLAME_EDITED_CODE, /* It does not compile, or its kernels do not suit the launches. */
    BLAME_EDITED_RUN,
} Blame;

typedef struct StageOptions {
    int knobs[MAX_KNOBS]; /* For each knob, the index of its value. */
    bool flip_optimiser;  /* The opposite of what the lesson chose; its prose may no longer hold. */
    const char *edited_code; /* NULL, or the path of a file that stands in for Stage.code. */
    /* If set, all that `edited_code` may include from its folder: real paths, and then NULL. */
    const char *const *own_headers;
    bool use_solution; /* Of a challenge, in place of its starter. */
    int seed;          /* For a challenge's random inputs. */
    Blame *blame;      /* NULL, or set after an error. */
} StageOptions;

/* `name` is a bundled lesson's id or the path of a .lua file; `language` is NULL for English. */
Lesson *lesson_load(const char *name, const char *language, Diagnostics *diagnostics);
void lesson_free(Lesson *lesson);
/* False after an error. `step` counts from 0. */
bool lesson_has_step(const Lesson *lesson, int step, Diagnostics *diagnostics);

/* Staging can take seconds, as a student's endless loop does, so it is a job that is done in slices
 * of some tens of milliseconds. A lesson has at most one job at a time. */
typedef struct StageJob StageJob;

/* Does no work yet. `diagnostics`, and what `options` points to, must outlive the job. */
StageJob *stage_job_begin(Lesson *lesson, int step, const StageOptions *options,
                          Diagnostics *diagnostics) NEVER_NULL;
/* Does one slice. Returns true once the job is over, for better or worse. */
bool stage_job_work(StageJob *job);
/* About how many warp instructions it has simulated. */
int64_t stage_job_instructions(const StageJob *job);
/* Frees the job, and cancels it if it is not over. Returns NULL after an error, which cancelling
 * is. Free a lesson's stages before the lesson. */
Stage *stage_job_end(StageJob *job);

/* A whole job in one call, for those who can wait. */
Stage *lesson_stage(Lesson *lesson, int step, const StageOptions *options,
                    Diagnostics *diagnostics);
