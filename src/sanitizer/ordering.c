/* What happens before what.
 *
 * Barriers and __syncwarp need only an epoch each: an access is older than one or it is not. Fences
 * need more. A fence makes a node that covers what its thread has done or knows of; the thread's
 * next atomic leaves that node at its word, and whoever reads the word atomically comes to know it.
 * The nodes form a graph, which is only searched when two accesses would otherwise race. */
#include "sanitizer/checks.h"

/* Past either, accesses are taken to be in order: a missed race is better than a false one. */
enum { MAX_RELEASES = 1 << 23, MAX_VISITS = 1 << 14 };

static bool is_graph_full(const Sanitizer *sanitizer)
{
    /* On a small computer it gets less: its array doubles, and leaves the old ones behind. */
    size_t affordable = heap_limit(sanitizer->heap) / 16 / sizeof(Release);
    return (size_t)sanitizer->releases.count >= MINIMUM(affordable, MAX_RELEASES);
}

static Knowledge add_node(Sanitizer *sanitizer, Release node)
{
    node.made = sanitizer->epoch;
    if (!is_graph_full(sanitizer))
        heap_push(sanitizer->heap, &sanitizer->releases, node);
    return sanitizer->forgotten + sanitizer->releases.count;
}

static Release *node_of(const Sanitizer *sanitizer, Knowledge knowledge)
{
    return knowledge > sanitizer->forgotten
               ? &sanitizer->releases.items[knowledge - sanitizer->forgotten - 1]
               : NULL;
}

static Knowledge unite(Sanitizer *sanitizer, Knowledge a, Knowledge b)
{
    Knowledge older = MINIMUM(a, b), newer = MAXIMUM(a, b);
    const Release *node = node_of(sanitizer, newer);
    if (older <= sanitizer->forgotten || older == newer || node->parents[0] == older ||
        node->parents[1] == older)
        return newer;
    return add_node(sanitizer, (Release){.parents = {older, newer}});
}

static bool covers(const Release *node, Stamp stamp, uint32_t asking_block, int warp_size)
{
    if (node->block != stamp.block || (node->is_block_wide && node->block != asking_block))
        return false;
    return stamp.epoch < node->block_epoch ||
           (stamp.epoch < node->thread_epoch && node->thread == stamp.thread) ||
           (stamp.epoch < node->warp_epoch && (node->thread ^ stamp.thread) < (unsigned)warp_size);
}

bool is_ordered_by_release(const Executor *executor, const BlockChecks *block, Stamp earlier,
                           int thread)
{
    Sanitizer *sanitizer = executor->sanitizer;
    sanitizer->visit++;
    sanitizer->pending.count = 0;
    heap_push(sanitizer->heap, &sanitizer->pending, block->known);
    heap_push(sanitizer->heap, &sanitizer->pending, block->threads[thread].known);
    for (int next = 0; next < sanitizer->pending.count; next++) {
        Release *node = node_of(sanitizer, sanitizer->pending.items[next]);
        if (!node || node->made <= earlier.epoch || node->visit == sanitizer->visit)
            continue;
        if (next > MAX_VISITS || covers(node, earlier, block->serial, executor->spec->warp_size))
            return true;
        node->visit = sanitizer->visit;
        heap_push(sanitizer->heap, &sanitizer->pending, node->parents[1]);
        heap_push(sanitizer->heap, &sanitizer->pending, node->parents[0]);
    }
    return is_graph_full(sanitizer);
}

void order_fence(Executor *executor, const Warp *warp, LaneMask lanes, Fence scope)
{
    Sanitizer *sanitizer = executor->sanitizer;
    BlockChecks *block = warp->block->core->checks;
    Epoch now = ++sanitizer->epoch;
    block->has_fenced |= scope != FENCE_BLOCK;
    each_lane (lane, lanes) {
        int index = warp_thread(executor, warp, lane);
        ThreadChecks *thread = &block->threads[index];
        Knowledge known = unite(sanitizer, thread->known, block->known);
        thread->fenced = add_node(sanitizer, (Release){.parents = {known, thread->fenced},
                                                       .block = block->serial,
                                                       .thread = index,
                                                       .thread_epoch = now,
                                                       .warp_epoch = thread->warp_epoch,
                                                       .block_epoch = block->epoch,
                                                       .is_block_wide = scope == FENCE_BLOCK});
    }
}

void order_acquire(Sanitizer *sanitizer, BlockChecks *block, int thread, const Cell *cell)
{
    ThreadChecks *checks = &block->threads[thread];
    if (cell->released <= sanitizer->forgotten || cell->released == checks->last_acquired)
        return;
    checks->last_acquired = cell->released;
    checks->known = unite(sanitizer, checks->known, cell->released);
    block->has_acquired = true;
}

void order_release(Sanitizer *sanitizer, BlockChecks *block, int thread, Cell *cell)
{
    Knowledge fenced = unite(sanitizer, block->threads[thread].fenced, block->fenced);
    cell->released = unite(sanitizer, cell->released, fenced);
}

/* The threads pool what they know. If one fenced, any of them may now publish the block's work. */
void order_barrier(Executor *executor, const Block *block)
{
    Sanitizer *sanitizer = executor->sanitizer;
    BlockChecks *checks = block->core->checks;
    checks->epoch = ++sanitizer->epoch;
    for (int i = 0; i < block->warp_count * executor->spec->warp_size; i++) {
        ThreadChecks *thread = &checks->threads[i];
        if (checks->has_acquired)
            checks->known = unite(sanitizer, checks->known, thread->known);
        thread->known = 0;
        thread->work_pc = 0;
    }
    if (checks->has_fenced)
        checks->fenced = add_node(sanitizer, (Release){.parents = {checks->known},
                                                       .block = checks->serial,
                                                       .block_epoch = checks->epoch});
    checks->has_fenced = checks->has_acquired = false;
}

/* Each lane learns what any of them knew of the rest of the warp: a vector clock. */
static void order_some_lanes(Executor *executor, WarpChecks *warp, LaneMask lanes, Epoch now)
{
    size_t width = executor->spec->warp_size;
    if (!warp->partial)
        warp->partial = heap_allocate(executor->sanitizer->heap, width * width * sizeof(Epoch));
    for (size_t other = 0; other < width; other++) {
        Epoch latest = lanes >> other & 1 ? now : 0;
        each_lane (lane, lanes)
            latest = MAXIMUM(latest, warp->partial[lane * width + other]);
        each_lane (lane, lanes)
            warp->partial[lane * width + other] = latest;
    }
}

static void pool_knowledge(Sanitizer *sanitizer, ThreadChecks *threads, LaneMask lanes, Epoch now)
{
    Knowledge known = 0, fenced = 0;
    each_lane (lane, lanes) {
        known = unite(sanitizer, known, threads[lane].known);
        fenced = unite(sanitizer, fenced, threads[lane].fenced);
    }
    each_lane (lane, lanes) {
        threads[lane].known = known;
        threads[lane].fenced = fenced;
        threads[lane].warp_epoch = now;
    }
}

/* Lanes that run one instruction may name different groups, which learn nothing of each other. */
void order_warp_barrier(Executor *executor, const Warp *warp, const Meeting *meeting)
{
    BlockChecks *block = warp->block->core->checks;
    Epoch now = ++executor->sanitizer->epoch;
    for (LaneMask left = meeting->lanes, group; left; left &= ~group) {
        group = (meeting->masks[first_lane(left)] & meeting->lanes) | (left & -left);
        if (group == warp->alive)
            block->warps[warp->index].epoch = now;
        else
            order_some_lanes(executor, &block->warps[warp->index], group, now);
        pool_knowledge(executor->sanitizer, block->threads + warp_thread(executor, warp, 0), group,
                       now);
    }
}
