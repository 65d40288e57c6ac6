/* Chooses the warp to follow where the user has chosen none. */
#include "view/query/scene.h"

/* The warp whose fault has stopped the run by now, if it is on the watched SM; else NONE. */
static int faulting_warp(const Scene *scene)
{
    const Trace *trace = history_trace(scene->history);
    const System *system = history_system(scene->history);
    const Fault *fault = system_fault(system);
    if (!fault || fault->sm != trace->sm)
        return NONE;
    uint64_t block = dim3_index(fault->shape.grid, fault->block);
    int index = (int)dim3_index(fault->shape.block, fault->thread) /
                system_options(system)->machine->gpu.warp_size;
    for (int i = trace->warps.count - 1; i >= 0; i--)
        if (trace->warps.items[i].block == block && trace->warps.items[i].index == index)
            return i;
    return NONE;
}

/* Between launches the picture rests on the warp that ended last, or awaits the first to come. */
int scene_warp(const Scene *scene)
{
    const Trace *trace = history_trace(scene->history);
    if (scene->warp >= 0 && scene->warp < trace->warps.count)
        return scene->warp;
    int faulting = faulting_warp(scene), ended = NONE;
    if (faulting != NONE)
        return faulting;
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
