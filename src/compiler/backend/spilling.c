/* Moves values that found no register to the frame: a store after each write, and a load before
 * each read. On a GPU the frame is local memory, so this is what a register limit costs. */
#include "compiler/backend/spilling.h"

#include "compiler/backend/coalescing.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"

typedef struct Spiller {
    FlowGraph *graph;
    Operand *homes; /* For each of the old registers: its slot, if it is spilled. */
    int count;
} Spiller;

static void insert_transfer(Spiller *spiller, IrNode *before, Span span, Opcode op, int spilled,
                            int carrier)
{
    FlowGraph *graph = spiller->graph;
    IrNode *access = insert_node(graph, before, op, graph->registers.items[spilled].type);
    access->instruction.span = span;
    access->instruction.operands[0] = spiller->homes[spilled];
    access->instruction.space = graph->is_device ? SPACE_LOCAL : SPACE_GENERIC;
    if (op == OP_LOAD)
        access->instruction.results[0] = carrier;
    else
        access->instruction.operands[1] = in_register(carrier);
}

static bool has_home(const Spiller *spiller, int index)
{
    return index < spiller->count && spiller->homes[index].kind != OPERAND_NONE;
}

static int add_carrier(FlowGraph *graph, int spilled)
{
    return add_register(graph, graph->registers.items[spilled].type);
}

static void reload_operands(Spiller *spiller, IrNode *node)
{
    each_operand (operand, node) {
        if (!is_register(*operand) || !has_home(spiller, operand->index))
            continue;
        Operand spilled = *operand;
        int carrier = add_carrier(spiller->graph, spilled.index);
        insert_transfer(spiller, node, node->instruction.span, OP_LOAD, spilled.index, carrier);
        each_operand (same, node)
            if (operands_equal(*same, spilled))
                same->index = carrier;
    }
}

static void store_results(Spiller *spiller, IrNode *node)
{
    each_result (result, node) {
        if (!has_home(spiller, *result))
            continue;
        int carrier = add_carrier(spiller->graph, *result);
        if (node->keeps_old_value)
            insert_transfer(spiller, node, node->instruction.span, OP_LOAD, *result, carrier);
        insert_transfer(spiller, node->next, node->instruction.span, OP_STORE, *result, carrier);
        *result = carrier;
    }
}

int spill_registers(FlowGraph *graph, const bool *is_spilled)
{
    Spiller spiller = {graph, arena_array(graph->scratch, Operand, graph->registers.count),
                       graph->registers.count};
    int total = 0;
    for (int i = 0; i < spiller.count; i++) {
        VirtualRegister *spilled = &graph->registers.items[i];
        int bytes = value_bytes(spilled->type);
        if (is_spilled[i]) {
            spiller.homes[i] = add_slot(graph, (FrameSlot){bytes, bytes, spilled->piece});
            spilled->piece = (VariablePiece){0};
            total += bytes;
        }
    }
    each_block (block, graph) {
        each_node (node, block) {
            if (is_identity_move(node)) {
                remove_node(graph, node);
                continue;
            }
            reload_operands(&spiller, node);
            store_results(&spiller, node);
        }
    }
    for (int i = 0; i < graph->source->argument_count; i++)
        if (is_spilled[i])
            insert_transfer(&spiller, graph->first->first, graph->function->span, OP_STORE, i, i);
    return total;
}
