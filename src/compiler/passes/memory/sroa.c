/* Scalar replacement of aggregates (SROA) and promotion to registers (mem2reg), in one step. Each
 * member or element of a slot gets a register of its own, and its loads and stores become moves:
 *
 *     store [p + 4], a; b = load [p + 4]   =>   p_y = a; b = p_y
 *
 * The new registers are assigned many times. SSA construction then places their phis.
 *
 * Registers have no addresses, so a slot can move only if it does not escape (analysis/escape.c).
 * That is why an array with a run-time index stays in local memory. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"
#include "compiler/ir/ssa.h"
#include "compiler/passes/analysis/escape.h"
#include "compiler/passes/memory/memory.h"
#include "compiler/passes/scalar/identities.h"

/* Where some bytes of a promoted slot are. */
typedef struct Holder {
    int index;
    ValueType type;
    int shift; /* In bits, for an access to a part of the register, as through a union. */
} Holder;

typedef struct Promoter {
    FlowGraph *graph;
    SlotShape *shapes;
    int **registers; /* For each slot that moves, by offset; one more than the register's index. */
} Promoter;

/* The widest access to these bytes decides their register, which is made on first use. */
static Holder holder_of(Promoter *promoter, Operand address)
{
    FlowGraph *graph = promoter->graph;
    ValueType type = promoter->shapes[address.index].types[address.bits];
    assert(type != VALUE_NONE && "escape analysis has seen every access");
    int bytes = value_bytes(type), start = (int)address.bits / bytes * bytes;
    int *known = &promoter->registers[address.index][start];
    if (!*known) {
        *known = 1 + add_register(graph, type);
        VariablePiece whole = graph->slots.items[address.index].piece;
        if (whole.size)
            array_last(&graph->registers)->piece = (VariablePiece){.variable = whole.variable,
                                                                   .offset = start,
                                                                   .size = bytes,
                                                                   .is_inlined = whole.is_inlined};
    }
    return (Holder){.index = *known - 1, .type = type, .shift = 8 * ((int)address.bits - start)};
}

static ValueType bits_type(ValueType type)
{
    return value_widened(unsigned_type(type));
}

/* A load of part of a register is a shift and a conversion. */
static Operand extract(FlowGraph *graph, IrNode *load, Holder holder)
{
    ValueType type = load->instruction.type, whole = bits_type(holder.type);
    Operand value = in_register(holder.index);
    if (type == holder.type || value_bytes(type) == value_bytes(whole))
        return value;
    if (holder.shift)
        value = insert_binary(graph, load, OP_SHIFT_RIGHT, whole, value,
                              immediate(VALUE_U32, holder.shift));
    return insert_convert(graph, load, value_is_float(type) ? VALUE_U32 : type, whole, value);
}

/* Gives the register's new value. A store to part of it must keep the other bits. */
static Operand deposit(FlowGraph *graph, IrNode *store, Holder holder, Operand value)
{
    ValueType type = store->instruction.type, whole = bits_type(holder.type);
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

static void replace_access(Promoter *promoter, IrNode *node)
{
    FlowGraph *graph = promoter->graph;
    for (int i = 0; i < node->instruction.count; i++) {
        Holder holder = holder_of(promoter, element_address(&node->instruction, i));
        if (node->instruction.op == OP_STORE)
            insert_move(graph, node, holder.index,
                        deposit(graph, node, holder, node->instruction.operands[1 + i]));
        else if (node->instruction.results[i] != NONE)
            insert_move(graph, node, node->instruction.results[i], extract(graph, node, holder));
    }
    remove_node(graph, node);
}

/* A kernel's parameter that is never assigned to. */
static bool is_plain_parameter(const FlowGraph *graph, VariablePiece piece, Operand value)
{
    const char *name = graph->program->variables.items[piece.variable].name;
    array_each (parameter, &graph->function->parameters)
        if (value.kind == OPERAND_PARAMETER && parameter->offset == value.index)
            return parameter->name && string_equal(parameter->name, name);
    return false;
}

/* Such a variable may end up in no register at all, but can still be shown. */
static bool has_fixed_value(const FlowGraph *graph, VariablePiece piece, const SlotShape *shape)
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

static bool choose_slot(FlowGraph *graph, FrameSlot *slot, const SlotShape *shape,
                        bool with_variables)
{
    if (shape->escapes || !shape->types)
        return false;
    if (has_fixed_value(graph, slot->piece, shape)) {
        arena_push(graph->arena, &graph->fixed_pieces,
                   (FixedPiece){.piece = slot->piece, .value = shape->stored});
        /* From here on it is treated as a temporary. */
        slot->piece = (VariablePiece){0};
    }
    if (graph->optimise || !slot->piece.size)
        return true;
    /* Without optimisation, an array is memory however it is indexed. */
    return with_variables &&
           !holds_array(graph->program->variables.items[slot->piece.variable].type);
}

static void promote(FlowGraph *graph, bool with_variables)
{
    Promoter promoter = {.graph = graph,
                         .shapes = analyse_slots(graph),
                         .registers = arena_array(graph->scratch, int *, graph->slots.count)};
    bool found = false;
    for (int i = 0; i < graph->slots.count; i++) {
        if (choose_slot(graph, &graph->slots.items[i], &promoter.shapes[i], with_variables)) {
            promoter.registers[i] = arena_array(graph->scratch, int, graph->slots.items[i].size);
            found = true;
        }
    }
    if (!found)
        return;
    destruct_ssa(graph);
    each_block (block, graph)
        each_node (node, block)
            if (is_slot_access(node) && promoter.registers[node->instruction.operands[0].index])
                replace_access(&promoter, node);
}

void promote_to_registers(FlowGraph *graph)
{
    promote(graph, false);
}

/* Turns "add t, a, b; mov x, t" into "add x, a, b", unless x is touched between the two.
 * Unoptimised code then has one instruction for one assignment. */
static void assign_directly(FlowGraph *graph)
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
            int target = node->instruction.results[0];
            Operand value = node->instruction.operands[0];
            IrNode *source = node->instruction.op == OP_MOVE ? definition_of(graph, value) : NULL;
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

void promote_variables(FlowGraph *graph)
{
    destruct_ssa(graph);
    promote(graph, true);
    assign_directly(graph);
}

void drop_unused_slots(FlowGraph *graph)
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
