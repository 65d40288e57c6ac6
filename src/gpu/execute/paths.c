/* Reconvergence by the lowest program counter (min-PC), where most textbooks keep a stack of
 * post-dominators. Lanes that are behind run first, so they catch up with the others.
 * runs_before() is the rule, and docs/timing-model.md explains it. */
#include "gpu/execute/paths.h"

void add_path(Executor *executor, Warp *warp, Path path)
{
    if (!path.lanes)
        return;
    if (warp->paths.count == warp->paths.capacity) {
        assert(warp->paths.items == warp->core->inline_paths);
        /* Each lane may have a path, beside the one that is being cut up. */
        warp->paths.capacity = executor->spec->warp_size + 1;
        Path *items = heap_allocate(executor->heap, warp->paths.capacity * sizeof path);
        warp->paths.items = memcpy(items, warp->paths.items, warp->paths.count * sizeof path);
    }
    warp->paths.items[warp->paths.count++] = path;
}

/* A callee's pcs say nothing about its caller's, so the deeper call goes first: it has to return
 * before its lanes can meet the others. */
static bool runs_before(const Path *a, const Path *b)
{
    if (a->state != b->state)
        return a->state < b->state;
    return a->call->depth != b->call->depth ? a->call->depth > b->call->depth : a->pc < b->pc;
}

static Path *find_twin(Path *paths, int count, const Path *path)
{
    for (Path *other = paths; other < paths + count; other++)
        if (other->pc == path->pc && other->call == path->call && other->state == path->state)
            return other;
    return NULL;
}

/* An insertion sort, since there are few paths and they are nearly in order. */
void order_paths(Warp *warp)
{
    Path *paths = warp->paths.items;
    int count = 0;
    for (int i = 0; i < warp->paths.count; i++) {
        Path path = paths[i];
        Path *twin = find_twin(paths, count, &path);
        if (twin) {
            twin->lanes |= path.lanes;
        } else if (path.lanes) {
            int place = count++;
            for (; place > 0 && runs_before(&path, &paths[place - 1]); place--)
                paths[place] = paths[place - 1];
            paths[place] = path;
        }
    }
    warp->paths.count = count;
}
