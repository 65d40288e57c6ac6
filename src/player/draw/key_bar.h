/* The bottom row: the keys that matter now, or a notice. */
#pragma once

#include "player/draw/frame.h"
#include "player/viewer/viewer.h"

enum { MAX_KEY_HINTS = 20 };

typedef struct KeyHint {
    Action action;
    const char *words; /* For tr(). */
    const char *keys;  /* NULL for the action's own key. */
} KeyHint;

/* In order of importance: only the first few are shown. */
typedef struct KeyHints {
    KeyHint items[MAX_KEY_HINTS];
    int count;
} KeyHints;

void hint(KeyHints *hints, ActionKind kind, const char *words);
void hint_keys(KeyHints *hints, ActionKind kind, const char *keys, const char *words);
/* A viewer's own keys: while a pane is picked, while it stands still, and while it plays. */
void hint_focus(KeyHints *hints, const Viewer *viewer);
void hint_looking(KeyHints *hints, const Viewer *viewer);
void hint_playing(KeyHints *hints);

typedef struct KeyBar {
    const Shell *shell;
    const Viewer *viewer; /* May be NULL. */
    int places;           /* The IN_ flags that hold. */
    KeyHints hints;
} KeyBar;

void key_bar_draw(Frame *frame, const KeyBar *bar, Pane row);
