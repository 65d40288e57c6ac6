/* The views, as the player and the lessons use them. Code names a view by its symbol, such as
 * `&source_view`, which the compiler checks; view_named() is for the names in a lesson. */
#pragma once

#include "view/pictures/pictures.h"
#include "view/widgets/viewport.h"

/* Views run out with NULL. */
const View *view_at(int index);
const View *view_named(const char *name);
/* Draws the picture, and under it a legend of the marks that it turned out to hold. */
void view_draw(const View *view, const Scene *scene, Pane pane);

/* The height of the view's content and the part of it that is in sight, in a pane of this size.
 * Nothing is drawn. viewports_scroll() tells from them where a key or the wheel leads. */
Viewports view_viewports(const View *view, const Scene *scene, int width, int height);

/* Always has a sentence: that of the first of `views` with something to say, or a general one. */
void scene_narrate(const Scene *scene, const View *const *views, int count, Text *sentence);
