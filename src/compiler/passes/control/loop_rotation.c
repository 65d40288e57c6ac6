/* Loop rotation, also called loop inversion. The test moves from the top of the loop to its
 * bottom, with a copy in front to guard the way in:
 *
 *     while (c) body   =>   if (c) do body while (c)
 *
 * That saves a jump in each iteration, and what is hoisted out of the body now runs only if the
 * body does. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/queries.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/control/control.h"

/* In nodes. A longer test is not worth a second copy. */
enum { MAX_COPIED_TEST = 24 };

static bool leaves_loop(const Loop *loop, const BasicBlock *block)
{
    return is_conditional(block) && (!loop_contains(loop, block->successors[0]) ||
                                     !loop_contains(loop, block->successors[1]));
}

static bool is_worth_rotating(const Loop *loop)
{
    return leaves_loop(loop, loop->header) && !leaves_loop(loop, loop->latch) &&
           block_size(loop->header) <= MAX_COPIED_TEST;
}

static void rotate(FlowGraph *graph, const Loop *loop)
{
    BasicBlock *test = loop->header;
    BasicBlock *body = test->successors[!loop_contains(loop, test->successors[0])];
    copy_blocks(graph, &test, 1, test);
    redirect(loop->preheader, test, test->copy);
    /* The old header becomes the latch, so the loop needs a new one to carry its #pragma. */
    BasicBlock *header = add_block(graph, body);
    end_with_jump(graph, header, body);
    header->last->instruction.span = test->last->instruction.span;
    redirect(test, body, header);
    redirect(test->copy, body, header);
    header->unroll = test->unroll;
    test->unroll = test->copy->unroll = UNROLL_UNSPECIFIED;
    move_block(graph, test, loop->latch->next);
}

void rotate_loops(FlowGraph *graph)
{
    ARRAY(Loop *) chosen = {0};
    array_each (loop, &graph->loops)
        if (is_worth_rotating(*loop))
            arena_push(graph->scratch, &chosen, *loop);
    if (!chosen.count)
        return;
    destruct_ssa(graph);
    array_each (loop, &chosen)
        rotate(graph, *loop);
    analyse_cfg(graph);
}
