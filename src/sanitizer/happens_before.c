/* A vector clock for each of a million threads would be far too large, so this uses less.
 *
 * Barriers and __syncwarp need only an epoch each: an access is older than one or it is not.
 * Fences need more. A fence makes a node that covers what its thread has done or knows of. The
 * thread's next atomic leaves that node at its word (a release), and whoever reads the word
 * atomically comes to know it (an acquire). The nodes form a graph, which is only searched when
 * two accesses would otherwise race. */
#include "sanitizer/happens_before.h"

#include "sanitizer/findings.h"
#include "sanitizer/shadow.h"

/* Past these, accesses are taken to be in order, and a note says so. */
enum {
    MAX_RELEASES = 1 << 23,
    FIRST_VISITS = 1 << 25, /* The nodes that all searches together may visit, */
    VISITS_A_SEARCH = 256,  /* and what each adds to that. */
};

enum { SEEN_BUCKETS = 1 << 14 };

void order_begin(Sanitizer *sanitizer)
{
    SyncOrder *order = &sanitizer->order;
    order->epoch = 1; /* So that 0 can mean no access. */
    order->visits_left = FIRST_VISITS;
    array_each (instruction, &sanitizer->program->code) {
        const Operand *mask = &instruction->operands[0];
        order->has_fences |= instruction->op == OP_FENCE;
        order->has_lane_barriers |=
            instruction->op == OP_WARP_BARRIER &&
            (mask->kind != OPERAND_IMMEDIATE || (uint32_t)mask->bits != UINT32_MAX);
    }
}

/* A launch numbers its blocks on from those of the launch before. */
static uint32_t launch_serial(Sanitizer *sanitizer, const Launch *launch)
{
    array_each (known, &sanitizer->order.launches)
        if (known->launch == launch->id)
            return known->serial;
    /* With nothing running, no old release or stamp can be asked about again. */
    if (sanitizer->order.live_blocks == 0) {
        sanitizer->order.launches.count = 0;
        sanitizer->order.forgotten += sanitizer->order.releases.count;
        sanitizer->order.releases.count = 0;
        sanitizer->order.spilled.count = 0;
        sanitizer->order.has_lost_readers = false;
        recycle_cells(sanitizer);
    }
    uint32_t serial = sanitizer->order.next_serial;
    sanitizer->order.next_serial += (uint32_t)dim3_volume(launch->grid);
    heap_push(sanitizer->heap, &sanitizer->order.launches,
              (LaunchSerial){.launch = launch->id, .serial = serial});
    return serial;
}

void order_block_start(Sanitizer *sanitizer, const ThreadBlock *block)
{
    BlockChecks *checks = checks_of(block);
    checks->launch_serial = launch_serial(sanitizer, block->launch);
    checks->launch_blocks = MINIMUM(dim3_volume(block->launch->grid), UINT32_MAX);
    checks->serial = checks->launch_serial + block->index;
    checks->epoch = 1;
    sanitizer->order.live_blocks++;
}

void order_block_end(Sanitizer *sanitizer)
{
    assert(sanitizer->order.live_blocks > 0);
    sanitizer->order.live_blocks--;
}

static bool is_graph_full(const Sanitizer *sanitizer)
{
    /* On a small computer it gets less: its array doubles, and leaves the old ones behind. */
    size_t affordable = heap_limit(sanitizer->heap) / 16 / sizeof(ReleaseNode);
    return (size_t)sanitizer->order.releases.count >= MINIMUM(affordable, MAX_RELEASES);
}

/* Returns its id. Once the graph is full that is a wrong one, but no search then finds a race. */
static ReleaseId add_node(Sanitizer *sanitizer, ReleaseNode node)
{
    node.made = sanitizer->order.epoch;
    if (!is_graph_full(sanitizer))
        heap_push(sanitizer->heap, &sanitizer->order.releases, node);
    return sanitizer->order.forgotten + sanitizer->order.releases.count;
}

static ReleaseNode *node_of(const Sanitizer *sanitizer, ReleaseId id)
{
    return id > sanitizer->order.forgotten
               ? &sanitizer->order.releases.items[id - sanitizer->order.forgotten - 1]
               : NULL;
}

/* The join of two clocks. It makes a node only if the newer does not plainly include the older. */
static ReleaseId unite(Sanitizer *sanitizer, ReleaseId a, ReleaseId b)
{
    ReleaseId older = MINIMUM(a, b), newer = MAXIMUM(a, b);
    const ReleaseNode *node = node_of(sanitizer, newer);
    if (older <= sanitizer->order.forgotten || older == newer || node->parents[0] == older ||
        node->parents[1] == older)
        return newer;
    return add_node(sanitizer, (ReleaseNode){.parents = {older, newer}});
}

/* Whether this node by itself puts the access first. Threads are in one warp if their numbers
 * differ only in the low bits. */
static bool covers(const ReleaseNode *node, AccessStamp stamp, uint32_t asking_block, int warp_size)
{
    if (node->block != stamp.block || (node->is_block_wide && node->block != asking_block))
        return false;
    return stamp.epoch < node->block_epoch ||
           (stamp.epoch < node->thread_epoch && node->thread == stamp.thread) ||
           (stamp.epoch < node->warp_epoch && (node->thread ^ stamp.thread) < (unsigned)warp_size);
}

/* The queue is a binary heap with the newest node on top. */
static void enqueue(Sanitizer *sanitizer, ReleaseId id)
{
    heap_push(sanitizer->heap, &sanitizer->order.pending, id);
    ReleaseId *items = sanitizer->order.pending.items;
    int at = sanitizer->order.pending.count - 1;
    for (; at > 0 && items[(at - 1) / 2] < id; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = id;
}

static void dequeue(SyncOrder *order)
{
    ReleaseId *items = order->pending.items, last = items[--order->pending.count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < order->pending.count; at = child) {
        child += child + 1 < order->pending.count && items[child + 1] > items[child];
        if (items[child] <= last)
            break;
        items[at] = items[child];
    }
    items[at] = last;
}

/* The last fence of a block, or of another in its bucket, that this search has reached. */
static ReleaseId last_seen(const Sanitizer *sanitizer, uint32_t block)
{
    ReleaseId id = sanitizer->order.seen[block % SEEN_BUCKETS];
    const ReleaseNode *node = node_of(sanitizer, id);
    return node && node->visit == sanitizer->order.visit ? id : 0;
}

/* NULL unless the node is new to this search. */
static const ReleaseNode *reach(Sanitizer *sanitizer, ReleaseId id)
{
    ReleaseNode *node = node_of(sanitizer, id);
    if (!node || node->visit == sanitizer->order.visit)
        return NULL;
    if (node->block_epoch) {
        node->seen_before = last_seen(sanitizer, node->block);
        sanitizer->order.seen[node->block % SEEN_BUCKETS] = id;
    }
    node->visit = sanitizer->order.visit;
    sanitizer->order.visits_left--;
    enqueue(sanitizer, id);
    return node;
}

/* Threads that know the same go on with one search. So a last block that reads the results of all
 * the others walks the graph once. */
static void search_from(Sanitizer *sanitizer, ReleaseId of_block, ReleaseId of_thread)
{
    SyncOrder *order = &sanitizer->order;
    if (order->roots[0] == of_block && order->roots[1] == of_thread)
        return;
    if (!order->seen)
        order->seen = heap_allocate(sanitizer->heap, SEEN_BUCKETS * sizeof(ReleaseId));
    order->roots[0] = of_block;
    order->roots[1] = of_thread;
    order->visit++;
    order->pending.count = 0;
    reach(sanitizer, of_block);
    reach(sanitizer, of_thread);
}

/* A search back in time from what the thread and its block have acquired. A node that is no newer
 * than the access cannot cover it, and nor can its ancestors. */
bool is_ordered_by_release(const Executor *executor, const BlockChecks *block, AccessStamp earlier,
                           AccessStamp now)
{
    Sanitizer *sanitizer = sanitizer_of(executor);
    SyncOrder *order = &sanitizer->order;
    int warp_size = executor->spec->warp_size;
    ReleaseId known = block->threads[now.thread].known;
    if (MAXIMUM(block->known, known) <= order->forgotten)
        return false;
    search_from(sanitizer, block->known, known);
    for (const ReleaseNode *node = node_of(sanitizer, last_seen(sanitizer, earlier.block)); node;
         node = node_of(sanitizer, node->seen_before))
        if (covers(node, earlier, block->serial, warp_size))
            return true;
    order->visits_left += VISITS_A_SEARCH;
    bool is_covered = false;
    while (!is_covered && order->pending.count > 0 && order->visits_left > 0) {
        const ReleaseNode *node = node_of(sanitizer, order->pending.items[0]);
        if (node->made <= earlier.epoch)
            break;
        dequeue(order);
        for (int i = 0; i < COUNT_OF(node->parents); i++) {
            const ReleaseNode *parent = reach(sanitizer, node->parents[i]);
            is_covered |= parent && covers(parent, earlier, block->serial, warp_size);
        }
    }
    if (is_covered || (order->visits_left > 0 && !is_graph_full(sanitizer)))
        return is_covered;
    finding_add_unchecked(sanitizer, UNCHECKED_FENCES, sanitizer->program->code.items[now.pc].span,
                          0);
    return true;
}

void order_fence(Executor *executor, const Warp *warp, LaneMask lanes, Fence scope)
{
    Sanitizer *sanitizer = sanitizer_of(executor);
    BlockChecks *block = checks_of(warp->block);
    Epoch now = ++sanitizer->order.epoch;
    block->has_fenced |= scope != FENCE_BLOCK;
    each_lane (lane, lanes) {
        int index = warp_thread(executor, warp, lane);
        ThreadChecks *thread = &block->threads[index];
        ReleaseId known = unite(sanitizer, thread->known, block->known);
        thread->fenced = add_node(sanitizer, (ReleaseNode){.parents = {known, thread->fenced},
                                                           .block = block->serial,
                                                           .thread = index,
                                                           .thread_epoch = now,
                                                           .warp_epoch = thread->warp_epoch,
                                                           .block_epoch = block->epoch,
                                                           .is_block_wide = scope == FENCE_BLOCK});
    }
}

/* A thread that spins reads the same release again and again, which must not grow the graph. */
void order_acquire(Sanitizer *sanitizer, BlockChecks *block, int thread, const ShadowCell *cell)
{
    ThreadChecks *checks = &block->threads[thread];
    if (cell->released <= sanitizer->order.forgotten || cell->released == checks->last_acquired)
        return;
    checks->last_acquired = cell->released;
    checks->known = unite(sanitizer, checks->known, cell->released);
    block->has_acquired = true;
}

void order_release(Sanitizer *sanitizer, BlockChecks *block, int thread, ShadowCell *cell)
{
    ReleaseId fenced = unite(sanitizer, block->threads[thread].fenced, block->fenced);
    cell->released = unite(sanitizer, cell->released, fenced);
}

/* The threads pool what they know. If one fenced, any of them may now publish the block's work. */
void order_barrier(Executor *executor, const ThreadBlock *block)
{
    Sanitizer *sanitizer = sanitizer_of(executor);
    BlockChecks *checks = checks_of(block);
    checks->epoch = ++sanitizer->order.epoch;
    checks->spilled.count = 0;
    const Warp *waiter = block->warps;
    while (!waiter->alive)
        waiter++;
    checks->barrier_pc = waiter->paths.items[0].pc;
    for (int i = 0; i < block->warp_count * executor->spec->warp_size; i++) {
        ThreadChecks *thread = &checks->threads[i];
        if (checks->has_acquired)
            checks->known = unite(sanitizer, checks->known, thread->known);
        thread->known = 0;
    }
    if (checks->has_fenced)
        checks->fenced = add_node(sanitizer, (ReleaseNode){.parents = {checks->known},
                                                           .block = checks->serial,
                                                           .block_epoch = checks->epoch});
    checks->has_fenced = checks->has_acquired = false;
}

/* Each lane learns what any of them knew of the rest of the warp: a vector clock. */
static void order_some_lanes(Executor *executor, WarpChecks *warp, LaneMask lanes, Epoch now)
{
    size_t width = executor->spec->warp_size;
    if (!warp->partial)
        warp->partial = heap_allocate(sanitizer_of(executor)->heap, width * width * sizeof(Epoch));
    for (size_t other = 0; other < width; other++) {
        Epoch latest = lanes >> other & 1 ? now : 0;
        each_lane (lane, lanes)
            latest = MAXIMUM(latest, warp->partial[lane * width + other]);
        each_lane (lane, lanes)
            warp->partial[lane * width + other] = latest;
    }
}

static void join_releases(Sanitizer *sanitizer, ThreadChecks *threads, LaneMask lanes, Epoch now)
{
    ReleaseId known = 0, fenced = 0;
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
void order_warp_barrier(Executor *executor, const Warp *warp, const Collective *collective)
{
    BlockChecks *block = checks_of(warp->block);
    Epoch now = ++sanitizer_of(executor)->order.epoch;
    for (LaneMask left = collective->lanes, group; left; left &= ~group) {
        group = (collective->masks[first_lane(left)] & collective->lanes) | (left & -left);
        if (group == warp->alive)
            block->warps[warp->index].epoch = now;
        else
            order_some_lanes(executor, &block->warps[warp->index], group, now);
        join_releases(sanitizer_of(executor), block->threads + warp_thread(executor, warp, 0),
                      group, now);
    }
}
