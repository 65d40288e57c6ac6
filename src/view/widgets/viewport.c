/* A view notes each viewport as it lays itself out, so the limits of scrolling cannot differ from
 * what is drawn. */
#include "view/widgets/viewport.h"

static int64_t first_row(Viewport viewport, int scroll)
{
    /* The home of a last, partial page lies further down than the viewport can go. */
    int64_t last = MAXIMUM(0, viewport.content - viewport.visible);
    return CLAMP(MINIMUM(viewport.home, last) + scroll, 0, last);
}

Viewport viewport_around(int wanted, int visible, int content)
{
    return (Viewport){.content = content,
                      .visible = visible,
                      .home = CLAMP(wanted - visible / 2, 0, content - visible)};
}

int64_t viewport_scrolled(const Scene *scene, Viewport viewport)
{
    Viewports *noted = scene->viewports;
    /* One without room shows nothing, wherever it stands. */
    if (noted && viewport.visible > 0) {
        assert(noted->count < MAX_VIEWPORTS);
        noted->items[noted->count++] = viewport;
    }
    return first_row(viewport, scene->scroll);
}

int first_visible_row(const Scene *scene, int wanted, int visible, int content)
{
    return (int)viewport_scrolled(scene, viewport_around(wanted, visible, content));
}

int viewports_scroll(const Viewports *viewports, int scroll, int rows)
{
    int wanted = scroll + rows;
    /* The way home is always open: the content may have shrunk since the user left it. */
    if (abs(wanted) <= abs(scroll))
        return wanted;
    for (int i = 0; i < viewports->count; i++)
        if (first_row(viewports->items[i], wanted) != first_row(viewports->items[i], scroll))
            return wanted;
    return scroll;
}
