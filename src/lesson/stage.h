/* A stage is one step of a lesson, made ready to play for one setting of its knobs: its runs have
 * been simulated, and their results filled into its prose. It is plain C data, so playing and
 * rewinding it never calls Lua. */
#pragma once

#include "base/source.h"
#include "lesson/difference.h"
#include "lesson/question.h"
#include "system/history/history.h"
#include "view/view.h"
#include "view/widgets/figure.h"

enum { MAX_RACERS = 2 };

/* One run of a stage. An A/B comparison has two, which race on one clock. */
typedef struct Racer {
    const char *label; /* NULL outside a race. */
    History *history;  /* Explored to its end. Its system's options hold the program and machine. */
    Cycle first_cycle; /* Where playing starts: what comes before is preparation. */
    const Preparation *preparation; /* NULL unless that is within a launch. */
    ARRAY(const char *) defines;    /* That its code was compiled with: "N=64". */
    const Machine *base;            /* What the lesson has made its machine from. */
} Racer;

/* A text apart from its figures, so that two settings of the knobs can be seen to say the same. */
typedef struct Wording {
    uint64_t hash;     /* 0 where there is no text. */
    bool asks_to_turn; /* It tells the reader to press k. */
} Wording;

/* What a lesson's `point` asks for: a label with a leader line to something in a picture. */
typedef struct Callout {
    const char *label; /* NULL where nothing is pointed at. */
    Target target;
    int racer;
} Callout;

typedef struct Pause {
    Cycle cycle;
    const char *text;
    Wording wording;
    Highlights highlights;
    Callout callout;
    int number; /* Its index in Stage.written_pauses. */
} Pause;

/* A lesson's own picture, from one cycle of the first racer on. */
typedef struct Drawing {
    Cycle cycle;
    Canvas canvas;
} Drawing;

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
    int racer_count;              /* 0 for a step of prose and figures alone. */
    const Difference *difference; /* NULL outside a race. */

    /* Top to bottom. Each racer gets them all. A large screen adds `more_views` as room allows. */
    ARRAY(const View *) views, more_views;
    const View *main_view;   /* One of `views`: it gets room first, and narrates. */
    const Figure *figure;    /* NULL, or a table or plot, shown above any views. */
    const Canvas *drawing;   /* NULL, or the lesson's own picture at the end, shown likewise. */
    ARRAY(Drawing) drawings; /* In the order of time, all of one size; the last is `drawing`. */
    bool is_revealed_later;  /* The figure and the drawing wait for the answer to the question. */
    Highlights highlights;
    Callout callout;
    int lane, line; /* Selected at first; see Scene. */
    bool show_instructions;
    bool is_introductory; /* Its reader knows no GPU terms yet. */

    const char *text;    /* Shown first. */
    ARRAY(Pause) pauses; /* In the order of time. Each one's text stays until the next. */
    const char *after;   /* Shown at the end: the explanation, or NULL to keep the last text. */
    ARRAY(Span) written_pauses; /* Those whose event did not happen too. */
    Wording text_wording, after_wording;
    bool has_varying_words; /* Some of them are chosen by a function. */
    Question question;
    Challenge challenge;
    const char *notes; /* For the speaker. */
    ARRAY(Claim) broken_claims;

    const char *code; /* The CUDA as the lesson wrote it, for a student to edit; NULL if none. */
    ARRAY(Program *) programs, own_programs; /* All that it uses; those not the lesson's. */
} Stage;

void stage_free(Stage *stage);
/* Of a stage that has a drawing. */
const Canvas *stage_drawing_at(const Stage *stage, Cycle cycle);
