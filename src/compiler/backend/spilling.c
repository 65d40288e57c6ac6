/* Spilling. A value that found no register moves to the frame, with a store after each write and a
 * load before each read ("spill everywhere"):
 *
 *     x = a + b; ...; use(x)   =>   t = a + b; store [slot], t; ...; u = load [slot]; use(u)
 *
 * On a GPU the frame is local memory, so this is what a register limit costs. */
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

/* A register that lives only between one node and its load or store. */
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
        /* One load serves all the operands that read this value. */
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
        /* The lanes whose guard fails must store the old value back. */
        if (node->keeps_old_value)
            insert_transfer(spiller, node, node->instruction.span, OP_LOAD, *result, carrier);
        assert(node->next && "a terminator has no result");
        insert_transfer(spiller, node->next, node->instruction.span, OP_STORE, *result, carrier);
        *result = carrier;
    }
}

int spill_registers(FlowGraph *graph, const bool *is_spilled)
{
    Spiller spiller = {.graph = graph,
                       .homes = arena_array(graph->scratch, Operand, graph->registers.count),
                       .count = graph->registers.count};
    int total = 0;
    for (int i = 0; i < spiller.count; i++) {
        VirtualRegister *spilled = &graph->registers.items[i];
        int bytes = value_bytes(spilled->type);
        if (is_spilled[i]) {
            spiller.homes[i] = add_slot(
                graph, (FrameSlot){.size = bytes, .alignment = bytes, .piece = spilled->piece});
            spilled->piece = (VariablePiece){0};
            total += bytes;
        }
    }
    each_block (block, graph) {
        each_node (node, block) {
            /* Coalescing left it, and it would become a needless load and store. */
            if (is_identity_move(node)) {
                remove_node(graph, node);
                continue;
            }
            reload_operands(&spiller, node);
            store_results(&spiller, node);
        }
    }
    /* No node writes an argument, so it is stored on entry. */
    for (int i = 0; i < graph->source->argument_count; i++)
        if (is_spilled[i])
            insert_transfer(&spiller, graph->first->first, graph->function->span, OP_STORE, i, i);
    return total;
}
