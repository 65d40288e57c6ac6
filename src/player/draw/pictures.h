/* The pictures' part of the screen. They get whatever rows the rest leaves. */
#pragma once

#include "player/draw/frame.h"
#include "player/viewer/viewer.h"

/* A viewer as one frame is to show it. A mode adds its own rules before it has them drawn. */
typedef struct Pictures {
    const Viewer *viewer;
    PaneContext context;
    ArrangeRules rules;
    const Callout *callout; /* May be NULL. */
} Pictures;

Pictures pictures_of(const Viewer *viewer, const Frame *frame);

/* Takes up to `wanted` rows from the bottom of `body` for the words, but leaves some to the
 * pictures, and all to a zoomed one. */
Pane take_story(const Pictures *pictures, Pane *body, int wanted);
/* Returns the place for the sentence on this cycle, which stands right under the pictures. */
Pane pictures_draw(Frame *frame, const Pictures *pictures, Pane area);

/* A slide has no run. Its pictures and words keep to a column in the middle of the screen. */
Pane slide_column(const Pictures *pictures, Pane body);
/* Centres the pictures and the words as a whole, and returns the place for the words. */
Pane slide_draw(Frame *frame, const Pictures *pictures, Pane column, int story_rows);
