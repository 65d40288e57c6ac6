/* The colours of roles. The palette stays distinct under the common kinds of colour blindness, and
 * no colour ever carries a meaning alone. */
#pragma once

#include "view/canvas/canvas.h"

typedef enum { THEME_DARK, THEME_LIGHT } Theme;

enum { DEFAULT_COLOUR = -1 };

typedef struct Look {
    int foreground, background; /* Terminal palette numbers, or DEFAULT_COLOUR. */
    bool bold, dim, underlined, reversed;
} Look;

/* `colours` is 256, 8 or 0. `high_contrast` is for a projector: nothing is dim. */
Look theme_look(Theme theme, int colours, bool high_contrast, Style style);
/* 0xRRGGBB of a number in the 256-colour palette. */
uint32_t palette_rgb(int colour);
