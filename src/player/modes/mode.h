/* A mode is one kind of screen: the course's map, a lesson's step, a program. It has a state of its
 * own and a table of operations, as each of tig's views has. The player knows a mode only by that
 * table, so a new one is a new folder and a row in player.c. */
#pragma once

#include "player/draw/key_bar.h"

/* Each gets the mode's state. All but `draw` may be NULL. */
typedef struct ModeOps {
    int places;       /* The IN_ flags of the keys that it has. */
    int more_help;    /* Those of other keys that its help is to list. */
    ActionKind wheel; /* What the wheel does where it is over no picture. */
    bool is_bare;     /* It has no key bar, and makes do with a screen of any size. */

    /* Sees each key before it becomes an action, and returns true if it has used it up. */
    bool (*type)(void *state, Input input);
    /* Returns false for an action that is not its own. That goes to its viewer, if it has one. */
    bool (*perform)(void *state, Action action);

    void (*hint)(const void *state, KeyHints *hints);
    /* `body` is the screen without the key bar. */
    void (*draw)(const void *state, Frame *frame, Pane body);

    /* Lets time pass. Returns true if the frame has changed although nothing was moving. */
    bool (*tick)(void *state, int elapsed_ms);
    /* When it next needs a tick while nothing moves; NONE for never. */
    int (*wait_ms)(const void *state);
    /* After each key and each tick: does the work that they have caused, unless it is long. */
    void (*catch_up)(void *state);
    /* A slice of work that nobody waits for. Returns true if the frame has changed. */
    bool (*idle)(void *state);
    /* The user's editor has closed. */
    void (*edited)(void *state);

    /* Long work of its own, apart from its viewer's: whether there is some, how far it has come,
     * and what Escape does to it. Ticks move it on. */
    bool (*is_busy)(const void *state);
    void (*describe_work)(const void *state, Text *out);
    void (*cancel)(void *state);
} ModeOps;

typedef struct Mode {
    const ModeOps *ops;
    void *state;
    Viewer *viewer; /* NULL in a mode that shows no run. */
} Mode;

/* The IN_ flags that hold in this mode. */
int mode_places(Mode mode, const Shell *shell);
bool mode_has_own_work(Mode mode);
/* Its own work or its viewer's. Until that is over, it can neither take keys nor be drawn. */
bool mode_is_busy(Mode mode);
/* The size of the body that `draw` gets, on no canvas. */
Pane body_of_screen(const Shell *shell);
