/* A view in a pane. In an A/B comparison it has a pane for each track, both of one height. */
#include "player/panes/pane.h"
#include "view/view.h"

static bool has_run(const Stage *stage)
{
    return stage->racer_count > 0;
}

static Scene scene_in_pane(const PaneContent *content, const PaneContext *context, int track)
{
    assert(track < context->track_count);
    Scene scene = context->scenes[track];
    scene.scroll = content->scroll;
    scene.race.is_aside = content != context->main;
    return scene;
}

static Heights measure(const PaneContent *content, const PaneContext *context, int width)
{
    Heights heights = {0};
    for (int track = 0; track < context->track_count; track++) {
        Scene scene = scene_in_pane(content, context, track);
        Heights own = content->view->measure(&scene, width);
        heights = (Heights){.least = MAXIMUM(heights.least, own.least),
                            .good = MAXIMUM(heights.good, own.good),
                            .most = MAXIMUM(heights.most, own.most),
                            .step = own.most >= heights.most ? own.step : heights.step};
    }
    return heights;
}

static void draw(const PaneContent *content, const PaneContext *context, int track, Pane pane,
                 Viewports *viewports)
{
    Scene scene = scene_in_pane(content, context, track);
    scene.viewports = viewports;
    view_draw(content->view, &scene, pane);
}

const PaneOps view_pane = {.is_in = has_run, .measure = measure, .draw = draw};
