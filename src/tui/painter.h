/* Puts a canvas on the screen. Curses compares it with the last, and sends only what changed. */
#pragma once

#include "base/array.h"
#include "view/canvas/theme.h"

typedef struct ColourPair {
    int foreground, background;
} ColourPair;

typedef struct Painter {
    Theme theme;
    bool high_contrast;
    int colours;             /* 256, 8 or 0. */
    ARRAY(ColourPair) pairs; /* Those that curses has been told of, from its pair 1 on. */
} Painter;

/* Call once curses has started. */
Painter painter_start(Theme theme, bool high_contrast);
void painter_free(Painter *painter);
void painter_paint(Painter *painter, const Canvas *canvas);
