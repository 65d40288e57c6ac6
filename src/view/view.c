/* The list of views. */
#include "view/view.h"

#include "view/narrate/narrate.h"
#include "view/widgets/legend.h"

static const View *const all_views[] = {
#define X(name) &name##_view,
    VIEWS(X)
#undef X
};

const View *view_at(int index)
{
    return index >= 0 && index < COUNT_OF(all_views) ? all_views[index] : NULL;
}

const View *view_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(all_views); i++)
        if (string_equal(all_views[i]->name, name))
            return all_views[i];
    return NULL;
}

void view_draw(const View *view, const Scene *scene, Pane pane)
{
    Legend legend = {0};
    Scene noting = *scene;
    noting.legend = &legend;
    view->draw(&noting, pane);
    legend_finish(&legend, scene, pane);
}

Viewports view_viewports(const View *view, const Scene *scene, int width, int height)
{
    Viewports viewports = {0};
    Scene measured = *scene;
    measured.viewports = &viewports;
    view->draw(&measured, (Pane){.width = width, .height = height});
    return viewports;
}

void scene_narrate(const Scene *scene, const View *const *views, int count, Text *sentence)
{
    /* A fault matters more than any picture, and a picture's sentence could answer a prediction. */
    bool may_speak = !system_fault(history_system(scene->history)) && !scene->hide_outcome;
    for (int i = 0; may_speak && i < count; i++)
        if (views[i]->narrate && views[i]->narrate(scene, sentence))
            return;
    narrate_run(scene, sentence);
}
