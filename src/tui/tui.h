/* Shows a player in the terminal until the user quits. */
#pragma once

#include "player/player.h"
#include "view/canvas/theme.h"

typedef struct TuiOptions {
    Theme theme;
    bool detect_theme; /* Then `theme` only holds until the terminal tells its background. */
    bool high_contrast;
} TuiOptions;

/* Adopts the user's locale for characters, and returns whether it can show UTF-8. */
bool tui_choose_locale(void);
/* NULL, or why this is no terminal that a player can be shown in. */
const char *tui_problem(void);
/* Returns NULL, or why it could not start. After a signal that ends the program, it restores the
 * terminal and raises that signal again. */
const char *tui_run(Player *player, TuiOptions options);
