/* Reads keys, clicks and pastes, and the terminal's answer about its background. */
#pragma once

#include "player/shell/keys.h"
#include "view/canvas/theme.h"

typedef struct Keyboard {
    bool is_pasting;
    bool has_theme; /* The terminal has told its background. */
    Theme theme;
} Keyboard;

/* Call once curses has started. */
void keyboard_start(void);
/* Asks for the background; the answer arrives among the keys, if the terminal gives one. */
void keyboard_ask_theme(void);
/* Returns false once nothing more is waiting. */
bool keyboard_read(Keyboard *keyboard, Input *input);
