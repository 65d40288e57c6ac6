/* Follows each address back to the object that it points into. In
 *
 *     __shared__ float tile[32]; p = tile + i; x = *p
 *
 * the generic load becomes ld.shared, and cannot alias any other array.
 *
 * It is a data-flow analysis that starts optimistically and is repeated until nothing changes.
 * It follows registers only: a pointer that was loaded from memory may point anywhere. */
#include "compiler/passes/analysis/points_to.h"

#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

/* The lattice. A register only ever moves to the right in this list, so the analysis ends. */
typedef enum { NOT_YET_KNOWN, ONE_OBJECT, ONE_SPACE, ANYTHING } Certainty;

typedef struct PointsTo {
    Certainty certainty;
    Space space;
    MemoryObject object;
} PointsTo;

static const PointsTo anything = {.certainty = ANYTHING};

/* A member of a union does not count, since the host may have stored an integer there. */
static bool holds_pointer(const DataType *type, int offset)
{
    array_each (member, &type->members)
        if (offset >= member->offset && (uint64_t)(offset - member->offset) < member->type->size)
            return type->kind == DATA_STRUCT &&
                   holds_pointer(member->type, offset - member->offset);
    return type->kind == DATA_POINTER && offset == 0;
}

int parameter_at(const FlowGraph *graph, int offset)
{
    int index = graph->function->parameters.count - 1;
    while (index >= 0 && graph->function->parameters.items[index].offset > offset)
        index--;
    return index;
}

static PointsTo parameter_origin(const FlowGraph *graph, int offset)
{
    int index = parameter_at(graph, offset);
    const Parameter *parameter = index == NONE ? NULL : &graph->function->parameters.items[index];
    if (!parameter || !holds_pointer(parameter->type, offset - parameter->offset))
        return anything;
    /* The host cannot pass an address in shared or local memory. */
    return (PointsTo){.certainty = ONE_OBJECT,
                      .space = SPACE_GLOBAL,
                      .object = {.kind = OPERAND_PARAMETER, .index = offset}};
}

static PointsTo points_to(const FlowGraph *graph, const PointsTo *origins, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_REGISTER: return origins[operand.index];
    case OPERAND_PARAMETER: return parameter_origin(graph, operand.index);
    case OPERAND_FRAME:
        return (PointsTo){.certainty = ONE_OBJECT,
                          .space = SPACE_LOCAL,
                          .object = {.kind = OPERAND_FRAME, .index = operand.index}};
    case OPERAND_SYMBOL: {
        const Symbol *symbol = &graph->program->symbols.items[operand.index];
        /* All extern __shared__ arrays are the same memory. */
        int index = symbol->is_dynamic ? NONE : operand.index;
        return (PointsTo){.certainty = ONE_OBJECT,
                          .space = symbol->space,
                          .object = {.kind = OPERAND_SYMBOL, .index = index}};
    }
    case OPERAND_IMMEDIATE:
        return is_parameter_address(graph, operand)
                   ? (PointsTo){.certainty = ONE_SPACE, .space = SPACE_PARAMETER}
                   : anything;
    default: return anything;
    }
}

/* What is known of a value that is either `a` or `b`. */
static PointsTo meet(PointsTo a, PointsTo b)
{
    if (a.certainty == NOT_YET_KNOWN || b.certainty == NOT_YET_KNOWN)
        return a.certainty == NOT_YET_KNOWN ? b : a;
    if (a.certainty == ANYTHING || b.certainty == ANYTHING || a.space != b.space)
        return anything;
    return same_object(a.object, b.object) ? a
                                           : (PointsTo){.certainty = ONE_SPACE, .space = a.space};
}

/* A pointer plus an integer points where the pointer does. */
static PointsTo sum_origin(PointsTo a, PointsTo b)
{
    if (a.certainty == ANYTHING || b.certainty == ANYTHING)
        return a.certainty == ANYTHING ? b : a;
    return a.certainty == NOT_YET_KNOWN || b.certainty == NOT_YET_KNOWN ? (PointsTo){0} : anything;
}

static PointsTo result_origin(const FlowGraph *graph, const PointsTo *origins, const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    if (type_bits(instruction_result_type(instruction)) != 64 || instruction->type == VALUE_F64)
        return anything;
    PointsTo a = points_to(graph, origins, instruction->operands[0]);
    PointsTo b = points_to(graph, origins, instruction->operands[1]);
    PointsTo all = {.certainty = NOT_YET_KNOWN};
    switch (instruction->op) {
    case OP_MOVE: return a;
    case OP_SELECT: return meet(a, b);
    case OP_ADD: return sum_origin(a, b);
    /* A pointer minus an integer is a pointer, but the difference of two pointers is not. */
    case OP_SUBTRACT: return b.certainty == ANYTHING ? a : b.certainty ? anything : all;
    case OP_MULTIPLY_ADD_WIDE: return points_to(graph, origins, instruction->operands[2]);
    case OP_PHI:
        array_each (input, &node->inputs)
            all = meet(all, points_to(graph, origins, input->operand));
        return all;
    default: return anything;
    }
}

static bool refine_origins(const FlowGraph *graph, PointsTo *origins)
{
    bool changed = false;
    each_block (block, graph) {
        each_node (node, block) {
            each_result (result, node) {
                PointsTo origin = meet(origins[*result], result_origin(graph, origins, node));
                changed |= origin.certainty != origins[*result].certainty;
                origins[*result] = origin;
            }
        }
    }
    return changed;
}

void infer_address_spaces(FlowGraph *graph)
{
    PointsTo *origins = arena_array(graph->scratch, PointsTo, graph->registers.count);
    for (int i = 0; i < graph->source->argument_count; i++)
        origins[i] = anything;
    while (refine_origins(graph, origins))
        continue;
    each_block (block, graph) {
        each_node (node, block) {
            for (int i = 0; i < instruction_access_count(&node->instruction); i++) {
                MemoryOperand *access = &node->instruction.accesses[i];
                if (access->space != SPACE_GENERIC)
                    continue;
                PointsTo origin = points_to(graph, origins, node->instruction.operands[i]);
                node->objects[i] = origin.object;
                /* Host code keeps generic accesses, and gains only the objects. */
                if (graph->is_device && origin.space != SPACE_HOST)
                    access->space = origin.space;
            }
        }
    }
}
