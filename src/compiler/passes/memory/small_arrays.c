/* Keeps a very small array in registers even though a run-time index picks its elements. A read
 * selects among all of them, and a write gives each either the new value or its old one:
 *
 *     x = a[i]   =>   x = i == 2 ? a[2] : i == 1 ? a[1] : a[0]
 *
 * All indices are then constants, so SROA can take the array. That costs a test for each element,
 * so beyond a few, local memory is cheaper. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/memory/memory.h"

/* As in nvcc's output. */
enum { MAX_SELECTED_ELEMENTS = 5 };

/* The node that works out `&array[index]`, if `node` loads or stores that one element. */
static const IrNode *indexing_of(const FlowGraph *graph, const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    if ((instruction->op != OP_LOAD && instruction->op != OP_STORE) || instruction->count != 1 ||
        instruction->offset || instruction->is_volatile || node->guard.kind != OPERAND_NONE)
        return NULL;
    const IrNode *element = defined_by(graph, instruction->operands[0], OP_MULTIPLY_ADD_WIDE);
    if (!element)
        return NULL;
    Operand size = element->instruction.operands[1], array = element->instruction.operands[2];
    int bytes = value_bytes(instruction->type);
    if (array.kind != OPERAND_FRAME || array.bits || !is_immediate(size) ||
        size.bits != (uint64_t)bytes)
        return NULL;
    int total = graph->slots.items[array.index].size;
    return total % bytes == 0 && total / bytes <= MAX_SELECTED_ELEMENTS ? element : NULL;
}

/* For each slot, whether its address is used for more than reaching its elements. */
static bool *find_escapes(FlowGraph *graph)
{
    int *accesses = arena_array(graph->scratch, int, graph->registers.count);
    each_block (block, graph)
        each_node (node, block)
            if (indexing_of(graph, node))
                accesses[node->instruction.operands[0].index]++;
    count_uses(graph);
    bool *escapes = arena_array(graph->scratch, bool, graph->slots.count);
    each_block (block, graph) {
        each_node (node, block) {
            const Instruction *instruction = &node->instruction;
            bool only_indexes =
                instruction->op == OP_MULTIPLY_ADD_WIDE &&
                accesses[instruction->results[0]] == register_of(graph, result_of(node))->uses;
            bool is_direct = (instruction->op == OP_LOAD || instruction->op == OP_STORE) &&
                             !instruction->is_volatile;
            each_operand (operand, node)
                if (operand->kind == OPERAND_FRAME && !only_indexes &&
                    !(is_direct && operand == instruction->operands))
                    escapes[operand->index] = true;
        }
    }
    return escapes;
}

static IrNode *access_like(FlowGraph *graph, IrNode *model, Opcode op, Operand address)
{
    IrNode *access = insert_node(graph, model, op, model->instruction.type);
    access->instruction.space = model->instruction.space;
    access->instruction.count = 1;
    access->instruction.operands[0] = address;
    return access;
}

static void select_element(FlowGraph *graph, IrNode *access, const IrNode *element)
{
    Operand index = element->instruction.operands[0], address = element->instruction.operands[2];
    Operand chosen = NO_OPERAND;
    ValueType type = value_widened(access->instruction.type);
    int bytes = value_bytes(access->instruction.type);
    int count = graph->slots.items[address.index].size / bytes;
    for (int i = 0; i < count; i++, address.bits += (uint64_t)bytes) {
        Operand old = add_result(graph, access_like(graph, access, OP_LOAD, address), 0);
        Operand is_it =
            insert_compare(graph, access, COMPARE_EQ, VALUE_U32, index, immediate(VALUE_U32, i));
        if (access->instruction.op == OP_LOAD) {
            chosen = i ? insert_ternary(graph, access, OP_SELECT, type, old, chosen, is_it) : old;
        } else {
            Operand value = insert_ternary(graph, access, OP_SELECT, type,
                                           access->instruction.operands[1], old, is_it);
            access_like(graph, access, OP_STORE, address)->instruction.operands[1] = value;
        }
    }
    if (access->instruction.op == OP_LOAD)
        turn_into_move(graph, access, chosen);
    else
        remove_node(graph, access);
}

bool select_array_elements(FlowGraph *graph)
{
    assert(graph->is_ssa);
    const bool *escapes = find_escapes(graph);
    bool found = false;
    each_block (block, graph) {
        each_node (node, block) {
            const IrNode *element = indexing_of(graph, node);
            if (element && !escapes[element->instruction.operands[2].index]) {
                select_element(graph, node, element);
                found = true;
            }
        }
    }
    return found;
}
