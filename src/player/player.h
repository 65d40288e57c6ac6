/* A course, a lesson or a program being played: keys and elapsed time in, a laid-out frame out.
 * It knows no terminal, and never waits or calls back. Given the same files, the same inputs give
 * the same frames; only the limit on a lesson's running time reads a clock. See docs/player.md. */
#pragma once

#include "lesson/lesson.h"
#include "player/modes/program/builder.h"
#include "player/shell/keys.h"
#include "player/shell/options.h"

typedef struct Player Player;

Player *player_new(const PlayerOptions *options) NEVER_NULL;
void player_free(Player *player);

/* Call one of these first. They return false after an error. `folder` is NULL for the bundled
 * course; `step` counts from 0, and NONE opens the first. A lesson's step is staged by the
 * first tick, so that nothing is run or saved until the front end is ready. */
bool player_open_course(Player *player, const char *folder, Diagnostics *diagnostics);
bool player_open_lesson(Player *player, const char *name, int step, Diagnostics *diagnostics);
bool player_open_program(Player *player, const ProgramBuilder *builder, Diagnostics *diagnostics);
void player_open_notes(Player *player);

void player_resize(Player *player, int width, int height);
/* During long work Escape cancels that and q quits. Other keys wait for its end. */
void player_input(Player *player, Input input);
/* Lets time pass, and does a slice of any long work. Returns whether the frame may have changed. */
bool player_tick(Player *player, int elapsed_ms);
/* When the next tick is due; NONE where only a key can change anything. */
int player_wait_ms(const Player *player);
/* True while it plays or works, so that ticks alone will change the frame. */
bool player_is_moving(const Player *player);
/* Valid until the next call to the player. What a key does never depends on when this is called. */
const Canvas *player_frame(Player *player) NEVER_NULL;

bool player_has_quit(const Player *player);
/* NULL, or a file to open in the user's editor; call player_edited() afterwards. */
const char *player_file_to_edit(const Player *player);
/* `problem` is NULL, or why the editor did not run. */
void player_edited(Player *player, const char *problem);

/* The rest is for programs that drive a player with no user: checks, exports and benchmarks. */

typedef struct PlayerPosition {
    Lesson *lesson;     /* NULL unless one of its steps is on the screen. */
    const Stage *stage; /* NULL if that step has an error. */
    int step, beat, last_beat;
    int knob;         /* The one that would turn, or NONE. */
    bool is_finished; /* The card at a lesson's end is on the screen. */
    Cycle length;     /* Of the run that is shown, in a program too. */
} PlayerPosition;

PlayerPosition player_position(const Player *player);

typedef struct PlacedView {
    const View *view;
    Pane pane;
} PlacedView;
typedef ARRAY(PlacedView) PlacedViews;

/* Where the views stand in player_frame(), once for each racer. Release it with array_free(). */
PlacedViews player_views(Player *player);
/* Does all the slices of any long work. No time passes. */
void player_finish_work(Player *player);
/* Of the lesson that is open. */
void player_go_to_step(Player *player, int step);
/* Within the run that is shown. */
void player_seek(Player *player, Cycle time);

/* NULL, or the format of a Message on what would not fit the smallest screen. */
const char *stage_overflow(const Stage *stage);
