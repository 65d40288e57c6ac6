/* Puts a copy of the called function in place of a call.
 *
 * Device code inlines all that it can, as nvcc does. Functions are finished callees first, so a
 * copy holds no call that is itself worth inlining. */
#include "compiler/passes/passes.h"

/* In nodes. The host gains only the cost of the call, so it inlines only short functions. */
enum { MAX_HOST_CALLEE = 60 };

static bool is_users(Span span)
{
    return span.source && !span.source->is_system;
}

static bool is_worth_inlining(const Graph *graph, const Graph *callee)
{
    Inlining inlining = callee->source->inlining;
    if (inlining == INLINE_NEVER || callee->function->kind == FUNCTION_KERNEL)
        return false;
    /* However long the caller is, it gains by taking in something as short as a call. */
    bool is_tiny = callee->node_count <= 8 && callee->blocks.count == 1;
    if (!is_tiny && graph->node_count + callee->node_count > graph->node_limit)
        return false;
    if (inlining == INLINE_ALWAYS)
        return true;
    /* Without optimisation the user's calls stay, but nobody wants to step through our headers. */
    if (!graph->optimise && is_users(callee->function->span))
        return false;
    return graph->is_device || callee->node_count <= MAX_HOST_CALLEE;
}

/* A call through a pointer that was cast may pass something else. */
static bool arguments_match(const Node *call, const Graph *callee)
{
    if (call->inputs.count != callee->source->argument_count)
        return false;
    for (int i = 0; i < call->inputs.count; i++)
        if (type_bits(call->inputs.items[i].type) != type_bits(callee->registers.items[i].type))
            return false;
    return true;
}

/* Where the callee's registers and slots start among the caller's. */
typedef struct Shift {
    int registers, slots;
} Shift;

static Shift adopt_storage(Graph *graph, const Graph *callee)
{
    Shift shift = {graph->registers.count, graph->slots.count};
    array_each (each, &callee->registers) {
        int adopted = add_register(graph, each->type);
        graph->registers.items[adopted].piece = each->piece;
        graph->registers.items[adopted].piece.is_inlined = true;
    }
    array_each (slot, &callee->slots) {
        add_slot(graph, *slot);
        array_last(&graph->slots)->piece.is_inlined = true;
    }
    return shift;
}

static void adopt_node(Node *node, const Node *call, Shift shift)
{
    each_operand (operand, node) {
        if (operand->kind == OPERAND_REGISTER)
            operand->index += shift.registers;
        else if (operand->kind == OPERAND_FRAME)
            operand->index += shift.slots;
    }
    each_result (result, node)
        *result += shift.registers;
    if (is_users(node->is.span))
        return;
    node->is.span = call->is.span;
    if (call->is.site == NONE)
        return;
    /* The call's site names what its pointer argument points to, which a copy reads. */
    if (node->is.op == OP_COPY)
        node->is.accesses[1].site = call->is.site;
    else if (instruction_is_access(&node->is) && node->is.op != OP_CLEAR &&
             node->is.operands[0].kind != OPERAND_FRAME)
        node->is.site = call->is.site;
}

static void inline_call(Graph *graph, Node *call, const Graph *callee)
{
    Shift shift = adopt_storage(graph, callee);
    for (int i = 0; i < call->inputs.count; i++)
        insert_move(graph, call, shift.registers + i, call->inputs.items[i].operand);
    Block *head = call->block, *tail = split_block(graph, call);
    copy_blocks(graph, callee->blocks.items, callee->blocks.count, tail);
    end_with_jump(graph, head, callee->first->copy);
    each_block (original, callee) {
        Block *block = original->copy;
        each_node (node, block)
            adopt_node(node, call, shift);
        Node *last = block->last;
        if (last->is.op != OP_RETURN)
            continue;
        if (call->is.results[0] != NONE && last->is.operands[0].kind != OPERAND_NONE)
            insert_move(graph, last, call->is.results[0], last->is.operands[0]);
        end_with_jump(graph, block, tail);
    }
    remove_node(graph, call);
}

void inline_calls(Graph *graph, Graph *const *callees)
{
    ARRAY(Node *) calls = {0};
    each_block (block, graph)
        each_node (node, block)
            if (node->is.op == OP_CALL && node->is.callee != NONE && callees[node->is.callee])
                arena_push(graph->scratch, &calls, node);
    /* Last first, so that splitting a block never moves a node twice. */
    for (int i = calls.count - 1; i >= 0; i--) {
        const Graph *callee = callees[calls.items[i]->is.callee];
        if (is_worth_inlining(graph, callee) && arguments_match(calls.items[i], callee))
            inline_call(graph, calls.items[i], callee);
    }
    if (calls.count)
        analyse_flow(graph);
}
