/* A lesson, as plain C data. Loading reads its outline; staging a step compiles and runs that
 * step's code for one setting of its knobs, and fills the results into its prose. Lua is never
 * called in between, so playing and rewinding a stage is C alone. */
#pragma once

#include "base/diagnostics.h"
#include "system/history/history.h"
#include "view/figure.h"
#include "view/view.h"

enum { MAX_KNOBS = 4, MAX_RACERS = 2 };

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

/* One run of a stage. A comparison has two, which race on one clock. */
typedef struct Racer {
    const char *label; /* NULL outside a race. */
    History *history;  /* Explored to its end. Its system's options hold the program and machine. */
    Cycle first_cycle; /* Where playing starts: what comes before is preparation. */
    const Preparation *preparation; /* NULL unless that is within a launch. */
    ARRAY(const char *) defines;    /* That its code was compiled with: "N=64". */
} Racer;

typedef struct Pause {
    Cycle cycle;
    const char *text;
    Highlights highlights;
    int number; /* Its index in Stage.written_pauses. */
} Pause;

/* A lesson's own picture, from one cycle of the first racer on. */
typedef struct Drawing {
    Cycle cycle;
    Canvas canvas;
} Drawing;

/* Asked before the stage plays. */
typedef struct Question {
    const char *ask;             /* NULL where there is none. */
    ARRAY(const char *) choices; /* Empty where the answer is a number. */
    double answer;               /* The number, or the right choice's index. */
    double tolerance;            /* How far off a number may be, as a share of the answer. */
    const char *answer_text;     /* With its unit: "4 passes". */
} Question;

/* Something that a step's prose takes to be true of its runs. */
typedef struct Claim {
    const char *text;
    Span span;
} Claim;

typedef struct Goal {
    const char *text;
    const char *feedback; /* NULL, or why it is not met. */
    double points;
    bool is_met;
} Goal;

/* How an answer fares. The stage's run is the first case that fails, and `after` explains the
 * solution. The first two goals are always that the results are right, and that they are clean. */
typedef struct Challenge {
    ARRAY(Goal) goals; /* Empty in any other kind of step. */
    bool is_solved;
    Cycle failing_cycle; /* NEVER where no one cycle shows what is wrong. */
    ARRAY(const char *) hints;
    const char *solution;
} Challenge;

typedef struct Stage {
    Arena arena;
    Racer racers[MAX_RACERS];
    int racer_count; /* 0 for a step of prose and figures alone. */

    /* Top to bottom. Each racer gets them all. A large screen adds `more_views` as room allows. */
    ARRAY(const View *) views, more_views;
    const View *main_view;   /* One of `views`: it gets room first, and narrates. */
    const Figure *figure;    /* NULL, or a table or plot, shown above any views. */
    const Canvas *drawing;   /* NULL, or the lesson's own picture at the end, shown likewise. */
    ARRAY(Drawing) drawings; /* In the order of time, all of one size; the last is `drawing`. */
    bool is_revealed_later;  /* The figure and the drawing wait for the answer to the question. */
    Highlights highlights;
    int lane, line; /* Selected at first; see Scene. */
    bool show_instructions;
    bool is_introductory; /* Its reader knows no GPU terms yet. */

    const char *text;    /* Shown first. */
    ARRAY(Pause) pauses; /* In the order of time. Each one's text stays until the next. */
    const char *after;   /* Shown at the end: the explanation, or NULL to keep the last text. */
    ARRAY(Span) written_pauses; /* Those whose event did not happen too. */
    Question question;
    Challenge challenge;
    const char *notes; /* For the speaker. */
    ARRAY(Claim) broken_claims;

    const char *code; /* The CUDA as the lesson wrote it, for a student to edit; NULL if none. */
    ARRAY(Program *) programs, own_programs; /* All that it uses; those not the lesson's. */
} Stage;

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
    bool use_solution;       /* Of a challenge, in place of its starter. */
    int seed;                /* For a challenge's random inputs. */
    Blame *blame;            /* NULL, or set after an error. */

    /* NULL, or called now and then once staging takes long. Returning false cancels it. */
    bool (*report)(void *context, int64_t instructions);
    void *report_context;
} StageOptions;

/* `name` is a bundled lesson's id or the path of a .lua file; `language` is NULL for English. */
Lesson *lesson_load(const char *name, const char *language, Diagnostics *diagnostics);
void lesson_free(Lesson *lesson);
/* False after an error. `step` counts from 0. */
bool lesson_has_step(const Lesson *lesson, int step, Diagnostics *diagnostics);

/* NULL after an error. Free a lesson's stages before the lesson. */
Stage *lesson_stage(Lesson *lesson, int step, const StageOptions *options,
                    Diagnostics *diagnostics);
void stage_free(Stage *stage);
/* Of a stage that has a drawing. */
const Canvas *stage_drawing_at(const Stage *stage, Cycle cycle);

typedef enum { ANSWER_RIGHT, ANSWER_WRONG, ANSWER_UNREADABLE } Verdict;

/* Judges what the student typed: a number ("8x", "50 %", "2,5"), or a choice's number from 1. */
Verdict question_judge(const Question *question, const char *typed);
