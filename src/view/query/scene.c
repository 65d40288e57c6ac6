/* Chooses the warp to follow where the user has chosen none. */
#include "view/query/scene.h"

/* Between launches the picture rests on the warp that ended last, or awaits the first to come. */
int scene_warp(const Scene *scene)
{
    const Trace *trace = history_trace(scene->history);
    if (scene->warp >= 0 && scene->warp < trace->warps.count)
        return scene->warp;
    int ended = NONE;
    for (int i = 0; i < trace->warps.count; i++) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->start <= scene->cycle && scene->cycle <= warp->end)
            return i;
        if (warp->start > scene->cycle)
            return ended == NONE || trace->warps.items[ended].end < scene->axis.start ? i : ended;
        if (ended == NONE || warp->end > trace->warps.items[ended].end)
            ended = i;
    }
    return ended;
}

Scene scene_at_start(const Scene *scene)
{
    Scene start = *scene;
    start.cycle = scene->axis.start;
    return start;
}
