/* Scrolling. A viewport is the part of a picture's content that is in sight. It follows what
 * matters in this cycle, and the user scrolls it away from there. */
#pragma once

#include "view/query/scene.h"

/* In rows, or whatever else the picture scrolls by. */
typedef struct Viewport {
    int64_t content; /* The height of all there is. */
    int64_t visible;
    int64_t home; /* The first row in sight, before the user has scrolled. */
} Viewport;

enum { MAX_VIEWPORTS = 8 };

/* A picture of several arrays has one for each, and they scroll together. */
struct Viewports {
    Viewport items[MAX_VIEWPORTS];
    int count;
};

/* One whose home has row `wanted` near its middle. */
Viewport viewport_around(int wanted, int visible, int content);
/* The first row in sight, once the scene's scroll is applied. Notes the viewport in the scene. */
int64_t viewport_scrolled(const Scene *scene, Viewport viewport);
/* Both of those at once, which is all that most pictures need. */
int first_visible_row(const Scene *scene, int wanted, int visible, int content);

/* Scene.scroll after the user has asked for `rows` more. It grows only if something would move. */
int viewports_scroll(const Viewports *viewports, int scroll, int rows);
