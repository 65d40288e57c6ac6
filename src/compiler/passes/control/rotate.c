/* Moves a loop's test from its top to its bottom, with a copy in front to guard the way in:
 * `while (c) body` becomes `if (c) do body while (c)`. That saves a jump each time round, and what
 * is hoisted out of the body now runs only if the body does. */
#include "compiler/passes/passes.h"

/* In nodes. A longer test is not worth a second copy. */
enum { MAX_COPIED_TEST = 24 };

static bool leaves_loop(const Loop *loop, const Block *block)
{
    return is_conditional(block) && (!loop_contains(loop, block->successors[0]) ||
                                     !loop_contains(loop, block->successors[1]));
}

static bool is_worth_rotating(const Loop *loop)
{
    return leaves_loop(loop, loop->header) && !leaves_loop(loop, loop->latch) &&
           block_size(loop->header) <= MAX_COPIED_TEST;
}

static void rotate(Graph *graph, const Loop *loop)
{
    Block *test = loop->header;
    Block *body = test->successors[!loop_contains(loop, test->successors[0])];
    copy_blocks(graph, &test, 1, test);
    redirect(loop->preheader, test, test->copy);
    Block *header = add_block(graph, body);
    end_with_jump(graph, header, body);
    header->last->is.span = test->last->is.span;
    redirect(test, body, header);
    redirect(test->copy, body, header);
    header->unroll = test->unroll;
    test->unroll = test->copy->unroll = UNROLL_UNSPECIFIED;
    move_block(graph, test, loop->latch->next);
}

void rotate_loops(Graph *graph)
{
    ARRAY(Loop *) chosen = {0};
    array_each (loop, &graph->loops)
        if (is_worth_rotating(*loop))
            arena_push(graph->scratch, &chosen, *loop);
    if (!chosen.count)
        return;
    leave_single_assignment(graph);
    array_each (loop, &chosen)
        rotate(graph, *loop);
    analyse_flow(graph);
}
