/* An overlay lies over the frame and takes all keys while it is open. It does nothing itself: a
 * menu or a prompt ends by giving an action, like any key. */
#pragma once

#include "base/arena.h"
#include "player/shell/keys.h"

typedef enum {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_GLOSSARY,
    OVERLAY_MENU,
    OVERLAY_PROMPT,
} OverlayKind;

typedef struct MenuItem {
    const char *label, *detail;
    bool is_marked;
    Action action;
} MenuItem;

typedef struct Prompt {
    ActionKind action;  /* Gets what was typed as its text. */
    const char *advice; /* NULL, or shown until something is typed: a format for `offered`. */
    int offered;        /* The number that Enter alone stands for, or 0. */
} Prompt;

typedef struct Overlay {
    OverlayKind kind;
    Arena arena;
    const char *title; /* For tr(). */
    ARRAY(MenuItem) items;
    Prompt prompt;
    int cursor; /* The selected item, or the glossary's first term in sight. */
    Text typed;
} Overlay;

void overlay_open(Overlay *overlay, OverlayKind kind, const char *title);
void overlay_open_prompt(Overlay *overlay, const char *title, Prompt prompt);
void overlay_add_item(Overlay *overlay, MenuItem item);
void overlay_close(Overlay *overlay);
/* Returns what the user has picked or submitted, or ACTION_NONE. Its text is kept in `arena`. */
Action overlay_input(Overlay *overlay, Input input, const Phrases *phrases, Arena *arena);

/* Adds a character or takes one away; returns false for other keys. */
bool type_into(Text *text, uint32_t key);
