/* Dead-code elimination, by mark and sweep. A node is live if it has a side effect or a live node
 * reads it. So values that only feed each other round a loop go too:
 *
 *     for (i = 0, j = 0; i < n; i++, j++) f(i)   =>   for (i = 0; i < n; i++) f(i)
 *
 * This follows Cytron and others (1991), except that every branch counts as live. Loops that do
 * nothing are left to control/loop_deletion.c. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/passes/scalar/scalar.h"

/* Without optimisation, every read of memory that the source wrote takes place. */
static bool is_critical(const FlowGraph *graph, const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    bool reads_memory =
        opcode_has(instruction->op, OPCODE_SAMPLES) ||
        (instruction->op == OP_LOAD && instruction->operands[0].kind != OPERAND_FRAME &&
         instruction->site != NONE);
    return node_has_side_effect(node) || (reads_memory && !graph->optimise);
}

/* Sets `position` above 0 in each live node. On the way it finds each register's definition, and
 * counts its live uses. */
static void mark_live(FlowGraph *graph)
{
    ARRAY(IrNode *) pending = {0};
    each_block (block, graph) {
        each_node (node, block) {
            node->position = is_critical(graph, node);
            if (node->position)
                array_push(&pending, node);
            each_result (result, node) {
                graph->registers.items[*result].definition = node;
                graph->registers.items[*result].uses = 0;
            }
        }
    }
    for (int i = 0; i < graph->source->argument_count; i++)
        graph->registers.items[i].uses = 0;
    while (pending.count) {
        IrNode *node = pending.items[--pending.count];
        each_operand (operand, node) {
            if (!is_register(*operand))
                continue;
            VirtualRegister *read = register_of(graph, *operand);
            read->uses++;
            if (read->definition && !read->definition->position++)
                array_push(&pending, read->definition);
        }
    }
    array_free(&pending);
}

static bool is_unused(const FlowGraph *graph, int result)
{
    return !graph->registers.items[result].uses;
}

/* Drops the half of a vector load that nothing reads. */
static void narrow_load(const FlowGraph *graph, Instruction *load)
{
    while (load->count > 1) {
        int half = load->count / 2;
        bool is_wanted[2] = {false, false};
        for (int i = 0; i < load->count; i++)
            is_wanted[i / half] |= !is_unused(graph, load->results[i]);
        if (is_wanted[0] && is_wanted[1])
            return;
        for (int i = 0; i < half; i++) {
            load->results[i] = load->results[i + half * is_wanted[1]];
            load->results[i + half] = NONE;
        }
        load->offset += half * is_wanted[1] * value_bytes(load->type);
        load->count = half;
    }
}

static void drop_unused_results(const FlowGraph *graph, Instruction *instruction)
{
    if (opcode_has(instruction->op, OPCODE_OPTIONAL_RESULT) && instruction->results[0] != NONE &&
        is_unused(graph, instruction->results[0]))
        instruction->results[0] = NONE;
    if (instruction->op == OP_LOAD && graph->optimise && !instruction->is_volatile)
        narrow_load(graph, instruction);
}

void eliminate_dead_code(FlowGraph *graph)
{
    assert(graph->is_ssa);
    mark_live(graph);
    each_block (block, graph) {
        each_node (node, block) {
            if (node->position)
                drop_unused_results(graph, &node->instruction);
            else
                remove_node(graph, node);
        }
    }
}
