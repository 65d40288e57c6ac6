/* Inlining: a copy of the called function takes the place of the call.
 *
 *     y = square(x + 1)   =>   t = x + 1; y = t * t
 *
 * Saving the call is the smaller gain. The other passes see one function at a time, and can now
 * work across both. Device code inlines all that it can, as nvcc does. Callees are prepared before
 * their callers, so a copy holds no call that is itself worth inlining. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/control/control.h"

/* In nodes. The host gains only the cost of the call, so it inlines only short functions. */
enum { MAX_HOST_CALLEE = 60 };

static bool is_users(Span span)
{
    return span.source && !span.source->is_system;
}

static bool is_worth_inlining(const FlowGraph *graph, const FlowGraph *callee)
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
static bool arguments_match(const IrNode *call, const FlowGraph *callee)
{
    if (call->inputs.count != callee->source->argument_count)
        return false;
    for (int i = 0; i < call->inputs.count; i++)
        if (type_bits(call->inputs.items[i].type) != type_bits(callee->registers.items[i].type))
            return false;
    return true;
}

/* Where the callee's registers and slots start among the caller's. */
typedef struct Renumbering {
    int registers, slots;
} Renumbering;

static Renumbering adopt_storage(FlowGraph *graph, const FlowGraph *callee)
{
    Renumbering shift = {.registers = graph->registers.count, .slots = graph->slots.count};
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

static void adopt_node(IrNode *node, const IrNode *call, Renumbering shift)
{
    each_operand (operand, node) {
        if (operand->kind == OPERAND_REGISTER)
            operand->index += shift.registers;
        else if (operand->kind == OPERAND_FRAME)
            operand->index += shift.slots;
    }
    each_result (result, node)
        *result += shift.registers;
    /* Code from our headers is shown at the user's line that called it. */
    if (is_users(node->instruction.span))
        return;
    node->instruction.span = call->instruction.span;
    if (call->instruction.site == NONE)
        return;
    /* The call's site names what its pointer argument points to, which a copy reads. */
    if (node->instruction.op == OP_COPY)
        node->instruction.accesses[1].site = call->instruction.site;
    else if (instruction_is_access(&node->instruction) && node->instruction.op != OP_CLEAR &&
             node->instruction.operands[0].kind != OPERAND_FRAME)
        node->instruction.site = call->instruction.site;
}

static void inline_call(FlowGraph *graph, IrNode *call, const FlowGraph *callee)
{
    assert(!graph->is_ssa && !callee->is_ssa);
    Renumbering shift = adopt_storage(graph, callee);
    /* Arguments arrive in the callee's first registers, and each return becomes a jump to the rest
     * of the caller. */
    for (int i = 0; i < call->inputs.count; i++)
        insert_move(graph, call, shift.registers + i, call->inputs.items[i].operand);
    BasicBlock *head = call->block, *tail = split_block(graph, call);
    copy_blocks(graph, callee->blocks.items, callee->blocks.count, tail);
    end_with_jump(graph, head, callee->first->copy);
    each_block (original, callee) {
        BasicBlock *block = original->copy;
        each_node (node, block) {
            adopt_node(node, call, shift);
            Opcode op = node->instruction.op;
            if ((op == OP_BOUND || op == OP_REACH) && call->instruction.wants_only_address)
                remove_node(graph, node);
        }
        IrNode *last = block->last;
        if (last->instruction.op != OP_RETURN)
            continue;
        if (call->instruction.results[0] != NONE &&
            last->instruction.operands[0].kind != OPERAND_NONE)
            insert_move(graph, last, call->instruction.results[0], last->instruction.operands[0]);
        end_with_jump(graph, block, tail);
    }
    remove_node(graph, call);
}

void inline_calls(FlowGraph *graph, FlowGraph *const *callees)
{
    ARRAY(IrNode *) calls = {0};
    each_block (block, graph)
        each_node (node, block)
            if (node->instruction.op == OP_CALL && node->instruction.callee != NONE &&
                callees[node->instruction.callee])
                arena_push(graph->scratch, &calls, node);
    /* Last first, so that splitting a block never moves a node twice. */
    for (int i = calls.count - 1; i >= 0; i--) {
        const FlowGraph *callee = callees[calls.items[i]->instruction.callee];
        if (is_worth_inlining(graph, callee) && arguments_match(calls.items[i], callee))
            inline_call(graph, calls.items[i], callee);
    }
    if (calls.count)
        analyse_cfg(graph);
}
