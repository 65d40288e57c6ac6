/* Removes what nothing needs. A node is needed if it has an effect or a needed node reads it, so
 * values that only feed each other round a loop go too. */
#include "compiler/passes/passes.h"

void count_uses(Graph *graph)
{
    array_each (each, &graph->registers) {
        each->uses = 0;
        each->definition = NULL;
    }
    each_block (block, graph) {
        each_node (node, block) {
            each_result (result, node)
                graph->registers.items[*result].definition = node;
            each_operand (operand, node)
                if (is_register(*operand))
                    register_of(graph, *operand)->uses++;
        }
    }
}

/* Without optimisation, every read of memory that the source wrote takes place. */
static bool is_needed_for_itself(const Graph *graph, const Node *node)
{
    const Instruction *is = &node->is;
    bool reads_memory =
        opcode_has(is->op, OPCODE_SAMPLES) ||
        (is->op == OP_LOAD && is->operands[0].kind != OPERAND_FRAME && is->site != NONE);
    return node_has_effect(node) || (reads_memory && !graph->optimise);
}

static void mark_needed(Graph *graph)
{
    ARRAY(Node *) pending = {0};
    each_block (block, graph) {
        each_node (node, block) {
            node->position = is_needed_for_itself(graph, node);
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
        Node *node = pending.items[--pending.count];
        each_operand (operand, node) {
            if (!is_register(*operand))
                continue;
            Register *read = register_of(graph, *operand);
            read->uses++;
            if (read->definition && !read->definition->position++)
                array_push(&pending, read->definition);
        }
    }
    array_free(&pending);
}

static bool is_unused(const Graph *graph, int result)
{
    return !graph->registers.items[result].uses;
}

/* Drops the half of a vector load that nothing reads. */
static void narrow_load(const Graph *graph, Instruction *load)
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

static void drop_unused_results(const Graph *graph, Instruction *is)
{
    if (opcode_has(is->op, OPCODE_OPTIONAL_RESULT) && is->results[0] != NONE &&
        is_unused(graph, is->results[0]))
        is->results[0] = NONE;
    if (is->op == OP_LOAD && graph->optimise && !is->is_volatile)
        narrow_load(graph, is);
}

void remove_dead_code(Graph *graph)
{
    mark_needed(graph);
    each_block (block, graph) {
        each_node (node, block) {
            if (node->position)
                drop_unused_results(graph, &node->is);
            else
                remove_node(graph, node);
        }
    }
}
