/* Moves variables from the frame to registers.
 *
 * Registers have no addresses, so a slot can move only if every access to it names a constant
 * offset and its address goes nowhere else. That is why an array with a run-time index stays in
 * local memory. Each member or element that is accessed gets a register of its own. */
#include "compiler/passes/passes.h"

static Operand element_address(const Instruction *access, int element)
{
    Operand address = access->operands[0];
    address.bits += (uint64_t)(int64_t)(access->offset + element * value_bytes(access->type));
    return address;
}

void shape_add(Graph *graph, SlotShape *shapes, Operand address, ValueType type)
{
    SlotShape *shape = &shapes[address.index];
    uint64_t size = graph->slots.items[address.index].size, bytes = value_bytes(type);
    if (size > MAX_PROMOTED_BYTES || address.bits >= size || address.bits + bytes > size ||
        address.bits % bytes) {
        shape->escapes = true;
        return;
    }
    if (!shape->types)
        shape->types = arena_allocate(graph->scratch, size);
    if ((uint64_t)value_bytes(shape->types[address.bits]) < bytes)
        memset(shape->types + address.bits, type, bytes);
}

static bool is_slot_access(const Node *node)
{
    const Instruction *is = &node->is;
    return (is->op == OP_LOAD || is->op == OP_STORE) && is->operands[0].kind == OPERAND_FRAME &&
           !is->is_volatile && node->guard.kind == OPERAND_NONE;
}

static void survey_node(Graph *graph, SlotShape *shapes, Node *node)
{
    const Instruction *is = &node->is;
    each_operand (operand, node) {
        if (operand->kind != OPERAND_FRAME)
            continue;
        SlotShape *shape = &shapes[operand->index];
        if (operand != is->operands || !is_slot_access(node)) {
            shape->escapes = true;
            continue;
        }
        for (int i = 0; i < is->count; i++)
            shape_add(graph, shapes, element_address(is, i), is->type);
        if (is->op == OP_STORE) {
            shape->stores++;
            bool is_whole = value_bytes(is->type) == graph->slots.items[operand->index].size;
            shape->stored = is_whole ? is->operands[1] : NO_OPERAND;
        }
    }
}

SlotShape *survey_slots(Graph *graph)
{
    SlotShape *shapes = arena_array(graph->scratch, SlotShape, graph->slots.count);
    each_block (block, graph)
        each_node (node, block)
            survey_node(graph, shapes, node);
    return shapes;
}

/* Where some bytes of a promoted slot are. */
typedef struct Holder {
    int index;
    ValueType type;
    int shift; /* In bits, for an access to a part of the register, as through a union. */
} Holder;

typedef struct Promoter {
    Graph *graph;
    SlotShape *shapes;
    int **registers; /* For each slot that moves, by offset; one more than the register's index. */
} Promoter;

static Holder holder_of(Promoter *promoter, Operand address)
{
    Graph *graph = promoter->graph;
    ValueType type = promoter->shapes[address.index].types[address.bits];
    int bytes = value_bytes(type), start = (int)address.bits / bytes * bytes;
    int *known = &promoter->registers[address.index][start];
    if (!*known) {
        *known = 1 + add_register(graph, type);
        Piece whole = graph->slots.items[address.index].piece;
        if (whole.size)
            array_last(&graph->registers)->piece =
                (Piece){whole.variable, start, bytes, whole.is_inlined};
    }
    return (Holder){*known - 1, type, 8 * ((int)address.bits - start)};
}

static ValueType bits_type(ValueType type)
{
    return value_widened(unsigned_type(type));
}

static Operand extract(Graph *graph, Node *load, Holder holder)
{
    ValueType type = load->is.type, whole = bits_type(holder.type);
    Operand value = in_register(holder.index);
    if (type == holder.type || value_bytes(type) == value_bytes(whole))
        return value;
    if (holder.shift)
        value = insert_binary(graph, load, OP_SHIFT_RIGHT, whole, value,
                              immediate(VALUE_U32, holder.shift));
    return insert_convert(graph, load, value_is_float(type) ? VALUE_U32 : type, whole, value);
}

static Operand deposit(Graph *graph, Node *store, Holder holder, Operand value)
{
    ValueType type = store->is.type, whole = bits_type(holder.type);
    value = as_loaded_back(graph, store, type, value);
    if (type == holder.type || value_bytes(type) == value_bytes(whole))
        return value;
    if (value_bytes(type) < value_bytes(holder.type)) {
        uint64_t mask = low_bits(8 * value_bytes(type));
        value = insert_binary(graph, store, OP_AND, VALUE_U32, value, immediate(VALUE_U32, mask));
        value = insert_convert(graph, store, whole, VALUE_U32, value);
        value = insert_binary(graph, store, OP_SHIFT_LEFT, whole, value,
                              immediate(VALUE_U32, holder.shift));
        Operand rest = insert_binary(graph, store, OP_AND, whole, in_register(holder.index),
                                     immediate(whole, ~(mask << holder.shift)));
        value = insert_binary(graph, store, OP_OR, whole, rest, value);
    }
    return value_bytes(holder.type) < 4 ? insert_convert(graph, store, holder.type, whole, value)
                                        : value;
}

static void replace_access(Promoter *promoter, Node *node)
{
    Graph *graph = promoter->graph;
    for (int i = 0; i < node->is.count; i++) {
        Holder holder = holder_of(promoter, element_address(&node->is, i));
        if (node->is.op == OP_STORE)
            insert_move(graph, node, holder.index,
                        deposit(graph, node, holder, node->is.operands[1 + i]));
        else if (node->is.results[i] != NONE)
            insert_move(graph, node, node->is.results[i], extract(graph, node, holder));
    }
    remove_node(graph, node);
}

/* A kernel's parameter that is never assigned to. */
static bool is_plain_parameter(const Graph *graph, Piece piece, Operand value)
{
    const char *name = graph->program->variables.items[piece.variable].name;
    array_each (parameter, &graph->function->parameters)
        if (value.kind == OPERAND_PARAMETER && parameter->offset == value.index)
            return parameter->name && string_equal(parameter->name, name);
    return false;
}

static bool has_fixed_value(const Graph *graph, Piece piece, const SlotShape *shape)
{
    if (!piece.size || shape->stores != 1)
        return false;
    OperandKind kind = shape->stored.kind;
    if (graph->optimise)
        return !piece.is_inlined && (kind == OPERAND_IMMEDIATE || kind == OPERAND_PARAMETER);
    return is_plain_parameter(graph, piece, shape->stored);
}

static bool holds_array(const DataType *type)
{
    array_each (member, &type->members)
        if (holds_array(member->type))
            return true;
    return type->kind == DATA_ARRAY;
}

static bool choose_slot(Graph *graph, FrameSlot *slot, const SlotShape *shape, bool with_variables)
{
    if (shape->escapes || !shape->types)
        return false;
    if (has_fixed_value(graph, slot->piece, shape)) {
        arena_push(graph->arena, &graph->fixed_pieces, (FixedPiece){slot->piece, shape->stored});
        slot->piece = (Piece){0};
    }
    if (graph->optimise || !slot->piece.size)
        return true;
    /* Without optimisation, an array is memory however it is indexed. */
    return with_variables &&
           !holds_array(graph->program->variables.items[slot->piece.variable].type);
}

static void promote(Graph *graph, bool with_variables)
{
    Promoter promoter = {graph, survey_slots(graph),
                         arena_array(graph->scratch, int *, graph->slots.count)};
    bool found = false;
    for (int i = 0; i < graph->slots.count; i++) {
        if (choose_slot(graph, &graph->slots.items[i], &promoter.shapes[i], with_variables)) {
            promoter.registers[i] = arena_array(graph->scratch, int, graph->slots.items[i].size);
            found = true;
        }
    }
    if (!found)
        return;
    leave_single_assignment(graph);
    each_block (block, graph)
        each_node (node, block)
            if (is_slot_access(node) && promoter.registers[node->is.operands[0].index])
                replace_access(&promoter, node);
}

void promote_slots(Graph *graph)
{
    promote(graph, false);
}

/* Turns "add t, a, b; mov x, t" into "add x, a, b", unless x is touched between the two. */
static void assign_directly(Graph *graph)
{
    count_uses(graph);
    int *last_touched = arena_array(graph->scratch, int, graph->registers.count);
    int *assignments = arena_array(graph->scratch, int, graph->registers.count);
    each_block (block, graph)
        each_node (node, block)
            each_result (result, node)
                assignments[*result]++;
    int position = 0;
    each_block (block, graph) {
        each_node (node, block) {
            node->position = ++position;
            int target = node->is.results[0];
            Operand value = node->is.operands[0];
            Node *source = node->is.op == OP_MOVE ? definition_of(graph, value) : NULL;
            if (source && graph->registers.items[target].piece.size && source->block == block &&
                !register_of(graph, value)->piece.size && has_one_use(graph, value) &&
                assignments[value.index] == 1 && source->position >= last_touched[target]) {
                each_result (result, source)
                    *result = *result == value.index ? target : *result;
                remove_node(graph, node);
            }
            each_operand (operand, node)
                if (is_register(*operand))
                    last_touched[operand->index] = position;
            each_result (result, node)
                last_touched[*result] = position;
        }
    }
}

void promote_variables(Graph *graph)
{
    leave_single_assignment(graph);
    promote(graph, true);
    assign_directly(graph);
}

void drop_unused_slots(Graph *graph)
{
    FrameSlot *old =
        arena_copy(graph->scratch, graph->slots.items, graph->slots.count * sizeof *old);
    Operand *renamed = arena_array(graph->scratch, Operand, graph->slots.count);
    graph->slots.count = 0;
    each_block (block, graph) {
        each_node (node, block) {
            each_operand (operand, node) {
                if (operand->kind != OPERAND_FRAME)
                    continue;
                if (renamed[operand->index].kind == OPERAND_NONE)
                    renamed[operand->index] = add_slot(graph, old[operand->index]);
                operand->index = renamed[operand->index].index;
            }
        }
    }
}
