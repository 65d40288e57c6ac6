/* Follows each address back to where it came from. That tells which memory an access goes to, and
 * often that two accesses cannot touch the same bytes. */
#include "compiler/passes/passes.h"

/* A register's origin only ever moves down this list, so the search ends. */
typedef enum { NOT_YET_KNOWN, ONE_OBJECT, ONE_SPACE, ANYTHING } Certainty;

typedef struct Origin {
    Certainty certainty;
    Space space;
    Object object;
} Origin;

static const Origin anything = {ANYTHING};

static bool holds_pointer(const DataType *type, int offset)
{
    array_each (member, &type->members)
        if (offset >= member->offset && (uint64_t)(offset - member->offset) < member->type->size)
            return type->kind == DATA_STRUCT &&
                   holds_pointer(member->type, offset - member->offset);
    return type->kind == DATA_POINTER && offset == 0;
}

static int parameter_at(const Graph *graph, int offset)
{
    int index = graph->function->parameters.count - 1;
    while (index >= 0 && graph->function->parameters.items[index].offset > offset)
        index--;
    return index;
}

static Origin parameter_origin(const Graph *graph, int offset)
{
    int index = parameter_at(graph, offset);
    const Parameter *parameter = index == NONE ? NULL : &graph->function->parameters.items[index];
    if (!parameter || !holds_pointer(parameter->type, offset - parameter->offset))
        return anything;
    return (Origin){ONE_OBJECT, SPACE_GLOBAL, {OPERAND_PARAMETER, offset}};
}

static Origin origin_of(const Graph *graph, const Origin *origins, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_REGISTER: return origins[operand.index];
    case OPERAND_PARAMETER: return parameter_origin(graph, operand.index);
    case OPERAND_FRAME: return (Origin){ONE_OBJECT, SPACE_LOCAL, {OPERAND_FRAME, operand.index}};
    case OPERAND_SYMBOL: {
        const Symbol *symbol = &graph->program->symbols.items[operand.index];
        /* All extern __shared__ arrays are the same memory. */
        int index = symbol->is_dynamic ? NONE : operand.index;
        return (Origin){ONE_OBJECT, symbol->space, {OPERAND_SYMBOL, index}};
    }
    case OPERAND_IMMEDIATE:
        return is_parameter_address(graph, operand) ? (Origin){ONE_SPACE, SPACE_PARAMETER}
                                                    : anything;
    default: return anything;
    }
}

static bool same_object(Object a, Object b)
{
    return a.kind == b.kind && a.index == b.index;
}

static Origin either(Origin a, Origin b)
{
    if (a.certainty == NOT_YET_KNOWN || b.certainty == NOT_YET_KNOWN)
        return a.certainty == NOT_YET_KNOWN ? b : a;
    if (a.certainty == ANYTHING || b.certainty == ANYTHING || a.space != b.space)
        return anything;
    return same_object(a.object, b.object) ? a : (Origin){ONE_SPACE, a.space};
}

/* A pointer plus an integer points where the pointer does. */
static Origin sum_origin(Origin a, Origin b)
{
    if (a.certainty == ANYTHING || b.certainty == ANYTHING)
        return a.certainty == ANYTHING ? b : a;
    return a.certainty == NOT_YET_KNOWN || b.certainty == NOT_YET_KNOWN ? (Origin){0} : anything;
}

static Origin result_origin(const Graph *graph, const Origin *origins, const Node *node)
{
    const Instruction *is = &node->is;
    if (type_bits(instruction_result_type(is)) != 64 || is->type == VALUE_F64)
        return anything;
    Origin a = origin_of(graph, origins, is->operands[0]);
    Origin b = origin_of(graph, origins, is->operands[1]), all = {NOT_YET_KNOWN};
    switch (is->op) {
    case OP_MOVE: return a;
    case OP_SELECT: return either(a, b);
    case OP_ADD: return sum_origin(a, b);
    case OP_SUBTRACT: return b.certainty == ANYTHING ? a : b.certainty ? anything : all;
    case OP_MULTIPLY_ADD_WIDE: return origin_of(graph, origins, is->operands[2]);
    case OP_PHI:
        array_each (input, &node->inputs)
            all = either(all, origin_of(graph, origins, input->operand));
        return all;
    default: return anything;
    }
}

static bool refine_origins(const Graph *graph, Origin *origins)
{
    bool changed = false;
    each_block (block, graph) {
        each_node (node, block) {
            each_result (result, node) {
                Origin origin = either(origins[*result], result_origin(graph, origins, node));
                changed |= origin.certainty != origins[*result].certainty;
                origins[*result] = origin;
            }
        }
    }
    return changed;
}

void find_spaces(Graph *graph)
{
    Origin *origins = arena_array(graph->scratch, Origin, graph->registers.count);
    for (int i = 0; i < graph->source->argument_count; i++)
        origins[i] = anything;
    while (refine_origins(graph, origins))
        continue;
    each_block (block, graph) {
        each_node (node, block) {
            for (int i = 0; i < instruction_access_count(&node->is); i++) {
                MemoryOperand *access = &node->is.accesses[i];
                if (access->space != SPACE_GENERIC)
                    continue;
                Origin origin = origin_of(graph, origins, node->is.operands[i]);
                node->objects[i] = origin.object;
                if (graph->is_device && origin.space != SPACE_HOST)
                    access->space = origin.space;
            }
        }
    }
}

static bool is_restricted(const Graph *graph, Object object)
{
    int index = object.kind == OPERAND_PARAMETER ? parameter_at(graph, object.index) : NONE;
    return index != NONE && index < 64 && graph->source->restricted_arguments >> index & 1;
}

static bool objects_differ(const Graph *graph, Object a, Object b)
{
    if (a.kind == OPERAND_NONE || b.kind == OPERAND_NONE || same_object(a, b))
        return false;
    /* Two pointers that the host passed may be one and the same, unless __restrict__ says not. */
    bool is_passed = a.kind == OPERAND_PARAMETER || b.kind == OPERAND_PARAMETER;
    return !is_passed || is_restricted(graph, a) || is_restricted(graph, b);
}

/* Whether access `i` of `a` and access `j` of `b` may touch the same byte. */
static bool may_overlap(const Graph *graph, const Node *a, int i, const Node *b, int j)
{
    const MemoryOperand *x = &a->is.accesses[i], *y = &b->is.accesses[j];
    if (x->space != y->space && x->space != SPACE_GENERIC && y->space != SPACE_GENERIC)
        return false;
    if (objects_differ(graph, a->objects[i], b->objects[j]) || guards_are_opposite(a, b))
        return false;
    Operand p = a->is.operands[i], q = b->is.operands[j];
    if (x->space != y->space || p.kind != q.kind || p.index != q.index)
        return true;
    int64_t apart = (int64_t)(q.bits - p.bits + (uint64_t)y->offset - (uint64_t)x->offset);
    return apart < instruction_access_bytes(&a->is) && apart > -instruction_access_bytes(&b->is);
}

/* Whether any access of `node` that does what `mode` says may touch a byte of access `j` of
 * `other`. */
static bool may_touch(const Graph *graph, const Node *node, AccessMode mode, const Node *other,
                      int j)
{
    for (int i = 0; i < MAX_ACCESSES; i++)
        if (instruction_access_mode(&node->is, i) & mode && may_overlap(graph, node, i, other, j))
            return true;
    return false;
}

/* An atomic orders nothing by itself, but programs that build locks out of them often think so. */
static bool may_be_a_lock(const Instruction *atomic)
{
    return atomic->atomic == ATOMIC_EXCHANGE || atomic->atomic == ATOMIC_COMPARE_SWAP ||
           atomic->results[0] != NONE;
}

/* Other threads' stores may become visible at these. */
static bool may_synchronise(const Instruction *is)
{
    if (is->op == OP_ATOMIC)
        return may_be_a_lock(is);
    return opcode_has(is->op, OPCODE_COLLECTIVE | OPCODE_ORDERS_MEMORY) ||
           (is->is_volatile && opcode_has(is->op, OPCODE_READS_A | OPCODE_READS_B));
}

bool may_overwrite(const Graph *graph, const Node *node, const Node *access)
{
    if (!node_has_effect(node))
        return false;
    bool may_do_anything = opcode_has(node->is.op, OPCODE_CALLS) || node->is.op == OP_RETURN;
    for (int j = 0; j < instruction_access_count(&access->is); j++) {
        Space space = access->is.accesses[j].space;
        if (space == SPACE_CONSTANT || space == SPACE_PARAMETER)
            continue;
        /* No other thread can reach this thread's frame. */
        if (may_do_anything || may_touch(graph, node, MODE_WRITE, access, j) ||
            (space != SPACE_LOCAL && may_synchronise(&node->is)))
            return true;
    }
    return false;
}

bool may_interfere(const Graph *graph, const Node *node, const Node *access)
{
    if (may_overwrite(graph, node, access))
        return true;
    for (int j = 0; instruction_is_access(&node->is) && j < MAX_ACCESSES; j++)
        if (instruction_access_mode(&access->is, j) & MODE_WRITE &&
            may_touch(graph, node, MODE_READ, access, j))
            return true;
    return false;
}
