/* The happens-before relation (Lamport, 1978) among the threads of a launch. */
#pragma once

#include "gpu/execute/collective.h"
#include "sanitizer/state.h"

/* Whether barriers and __syncwarps alone put `earlier` before what `thread` does now. */
ALWAYS_INLINE bool is_plainly_ordered(const BlockChecks *block, int warp_shift, AccessStamp earlier,
                                      unsigned thread)
{
    /* Another launch is for operations.c to judge. */
    if (earlier.block != block->serial)
        return earlier.epoch == 0 || earlier.block - block->launch_serial >= block->launch_blocks;
    if (earlier.epoch < block->epoch || earlier.thread == thread)
        return true;
    if ((earlier.thread ^ thread) >> warp_shift)
        return false;
    const WarpChecks *warp = &block->warps[thread >> warp_shift];
    unsigned last = (1u << warp_shift) - 1;
    return earlier.epoch < warp->epoch ||
           (warp->partial &&
            earlier.epoch < warp->partial[(thread & last) << warp_shift | (earlier.thread & last)]);
}

/* Whether fences and atomics do. */
bool is_ordered_by_release(const Executor *executor, const BlockChecks *block, AccessStamp earlier,
                           AccessStamp now);

void order_begin(Sanitizer *sanitizer);
/* Gives a new block its number. */
void order_block_start(Sanitizer *sanitizer, const ThreadBlock *block);
void order_block_end(Sanitizer *sanitizer);

/* The operations that synchronise. */
void order_fence(Executor *executor, const Warp *warp, LaneMask lanes, Fence scope);
void order_acquire(Sanitizer *sanitizer, BlockChecks *block, int thread, const ShadowCell *cell);
void order_release(Sanitizer *sanitizer, BlockChecks *block, int thread, ShadowCell *cell);
void order_barrier(Executor *executor, const ThreadBlock *block);
void order_warp_barrier(Executor *executor, const Warp *warp, const Collective *collective);
