/* A course, a lesson or a program being played: keys and elapsed time in, a laid-out frame out.
 * It knows no terminal and reads no clock, so the same inputs always give the same frames. */
#pragma once

#include "lesson/lesson.h"
#include "lesson/progress.h"
#include "player/keys.h"

enum { LEAST_WIDTH = 80, LEAST_HEIGHT = 24 };

/* A compiled program, ready to run. */
typedef struct Build {
    SystemOptions system;
    void *owner; /* Of all that `system` points to. */
} Build;

typedef struct BuildOptions {
    bool flip_optimiser;
    bool sanitize; /* Which needs unoptimised code. */
} BuildOptions;

/* Compiles the student's file, again after every save. */
typedef struct Builder {
    const char *path;
    bool (*build)(const void *context, BuildOptions options, Build *build,
                  Diagnostics *diagnostics);
    void (*release)(Build *build);
    const void *context;
    BuildOptions first;
} Builder;

/* All of it is borrowed, and may be NULL or false. */
typedef struct PlayerOptions {
    const char *language;
    const Phrases *phrases;
    Progress *progress;
    const char *work_folder; /* Where the student's copies of a lesson's code go. */
    bool presenting, ascii;
    /* The first step is staged by the first tick, when a waiter can show progress and cancel it. */
    bool stages_on_tick;
    /* The file through which a talk reaches the speaker's notes, and when this player was made,
     * by the calendar: both players of a talk must agree on its clock. */
    const char *cue_path;
    int64_t start_seconds;
} PlayerOptions;

typedef struct Player Player;

Player *player_new(const PlayerOptions *options) NEVER_NULL;
void player_free(Player *player);

/* Call one of these first. They return false after an error. `folder` is NULL for the bundled
 * course; `step` counts from 0, and NONE opens the first. */
bool player_open_course(Player *player, const char *folder, Diagnostics *diagnostics);
bool player_open_lesson(Player *player, const char *name, int step, Diagnostics *diagnostics);
bool player_open_program(Player *player, const Builder *builder, Diagnostics *diagnostics);
void player_open_notes(Player *player);
/* Of the lesson that is open. */
void player_go_to_step(Player *player, int step);

/* How the player reaches the terminal from within a call that turns out to take long. */
typedef struct Waiter {
    void (*show)(void *context, const Canvas *frame);
    bool (*read)(void *context, Input *input); /* False if no key is waiting. */
    void *context;
} Waiter;

void player_set_waiter(Player *player, Waiter waiter);

void player_resize(Player *player, int width, int height);
void player_input(Player *player, Input input);
/* Lets time pass, and does a slice of any long work. Returns whether the frame may have changed. */
bool player_tick(Player *player, int elapsed_ms);
/* When the next tick is due; NONE where only a key can change anything. */
int player_wait_ms(const Player *player);
/* True while it plays or works, so that ticks alone will change the frame. */
bool player_is_moving(const Player *player);
/* Valid until the next call to the player. */
const Canvas *player_frame(Player *player) NEVER_NULL;

bool player_has_quit(const Player *player);
/* NULL, or a file to open in the user's editor; call player_edited() afterwards. */
const char *player_file_to_edit(const Player *player);
/* `problem` is NULL, or why the editor did not run. */
void player_edited(Player *player, const char *problem);

/* NULL, or a sentence on what would not fit the smallest screen. */
const char *stage_overflow(const Stage *stage);
