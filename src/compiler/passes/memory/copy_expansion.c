/* Copy expansion. The copying and clearing of whole objects becomes loads and stores, each as wide
 * as the alignment allows:
 *
 *     copy p, q (a float4)   =>   one ld.v4 and one st.v4
 *     copy p, q (a float3)   =>   three loads and three stores
 *
 * Copies that touch a slot are expanded early, so that the slot can move to registers. */
#include "compiler/ir/cfg.h"
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/analysis/escape.h"
#include "compiler/passes/memory/memory.h"

enum {
    /* An object of more accesses is copied by a loop. */
    MAX_STRAIGHT_ACCESSES = 32,
    /* This many loads are issued before their stores, so that their waits overlap. */
    ACCESSES_IN_FLIGHT = 8,
};

static bool is_bulk(const IrNode *node)
{
    return node->instruction.op == OP_COPY || node->instruction.op == OP_CLEAR;
}

static bool touches_slot(const IrNode *node)
{
    return node->instruction.operands[0].kind == OPERAND_FRAME ||
           node->instruction.operands[1].kind == OPERAND_FRAME;
}

/* The widest access that may be made with `left` bytes to go. */
static int access_bytes(const IrNode *bulk, int left)
{
    assert(left > 0);
    int bytes = CLAMP(bulk->instruction.alignment, 1, WIDEST_ACCESS);
    while (bytes > left)
        bytes /= 2;
    return bytes;
}

/* One load and its store. A clear has no load. */
typedef struct Transfer {
    ValueType type;
    int count, offset;
    IrNode *load;
} Transfer;

static IrNode *insert_access(FlowGraph *graph, const IrNode *bulk, IrNode *before, Opcode op,
                             Operand address, Transfer transfer)
{
    IrNode *access = insert_node(graph, before, op, transfer.type);
    access->instruction.span = bulk->instruction.span;
    access->instruction.operands[0] = address;
    access->instruction.count = transfer.count;
    access->instruction.offset = transfer.offset;
    access->instruction.is_volatile = bulk->instruction.is_volatile;
    access->instruction.site = instruction_site(&bulk->instruction, op == OP_STORE);
    return access;
}

static void start_transfer(FlowGraph *graph, const IrNode *bulk, IrNode *before, Operand from,
                           Transfer *transfer)
{
    if (bulk->instruction.op == OP_CLEAR)
        return;
    transfer->load = insert_access(graph, bulk, before, OP_LOAD, from, *transfer);
    for (int i = 0; i < transfer->count; i++)
        add_result(graph, transfer->load, i);
}

static void finish_transfer(FlowGraph *graph, const IrNode *bulk, IrNode *before, Operand to,
                            Transfer transfer)
{
    IrNode *store = insert_access(graph, bulk, before, OP_STORE, to, transfer);
    for (int i = 0; i < transfer.count; i++)
        store->instruction.operands[1 + i] =
            transfer.load ? in_register(transfer.load->instruction.results[i])
                          : immediate(transfer.type, 0);
}

static ValueType type_in_slot(const FlowGraph *graph, const SlotShape *shapes, Operand address,
                              int byte)
{
    if (address.kind != OPERAND_FRAME || !shapes[address.index].types ||
        address.bits + byte >= (uint64_t)graph->slots.items[address.index].size)
        return VALUE_NONE;
    return shapes[address.index].types[address.bits + byte];
}

/* The type that the program itself uses for these bytes lets them move to registers intact. */
static ValueType element_type(const FlowGraph *graph, const SlotShape *shapes, const IrNode *bulk,
                              int offset, int bytes)
{
    ValueType widest = VALUE_NONE;
    for (int side = 0; side < 2; side++) {
        for (int byte = offset; byte < offset + bytes; byte++) {
            ValueType type = type_in_slot(graph, shapes, bulk->instruction.operands[side], byte);
            if (value_bytes(type) > value_bytes(widest) && value_bytes(type) <= bytes)
                widest = type;
        }
    }
    return value_bytes(widest) * MAX_VECTOR >= bytes ? widest : VALUE_NONE;
}

static void record_types(FlowGraph *graph, SlotShape *shapes, const IrNode *bulk, Transfer transfer)
{
    for (int side = 0; side < 2; side++) {
        Operand address = bulk->instruction.operands[side];
        address.bits += transfer.offset;
        for (int i = 0; address.kind == OPERAND_FRAME && i < transfer.count; i++) {
            shape_add(graph, shapes, address, transfer.type);
            address.bits += value_bytes(transfer.type);
        }
    }
}

static Transfer plan_transfer(ValueType type, int offset, int bytes)
{
    if (type == VALUE_NONE)
        type = integer_type(MINIMUM(bytes, 4), false);
    return (Transfer){.type = type, .count = bytes / value_bytes(type), .offset = offset};
}

/* Tells each side of a copy what is known of the other's types. */
static void share_types(FlowGraph *graph, SlotShape *shapes, const IrNode *bulk)
{
    for (int offset = 0, bytes; offset < bulk->instruction.count; offset += bytes) {
        bytes = access_bytes(bulk, bulk->instruction.count - offset);
        ValueType type = element_type(graph, shapes, bulk, offset, bytes);
        if (type != VALUE_NONE)
            record_types(graph, shapes, bulk, plan_transfer(type, offset, bytes));
    }
}

static void expand(FlowGraph *graph, SlotShape *shapes, IrNode *bulk)
{
    share_types(graph, shapes, bulk);
    for (int offset = 0; offset < bulk->instruction.count;) {
        Transfer transfers[ACCESSES_IN_FLIGHT];
        int count = 0;
        for (; count < ACCESSES_IN_FLIGHT && offset < bulk->instruction.count; count++) {
            int bytes = access_bytes(bulk, bulk->instruction.count - offset);
            ValueType type = element_type(graph, shapes, bulk, offset, bytes);
            transfers[count] = plan_transfer(type, offset, bytes);
            start_transfer(graph, bulk, bulk, bulk->instruction.operands[1], &transfers[count]);
            offset += bytes;
        }
        for (int i = 0; i < count; i++)
            finish_transfer(graph, bulk, bulk, bulk->instruction.operands[0], transfers[i]);
    }
    remove_node(graph, bulk);
}

static void expand_copies(FlowGraph *graph, bool only_slots)
{
    ARRAY(IrNode *) found = {0};
    each_block (block, graph)
        each_node (node, block)
            if (is_bulk(node) && (!only_slots || touches_slot(node)))
                arena_push(graph->scratch, &found, node);
    if (!found.count)
        return;
    SlotShape *shapes = analyse_slots(graph);
    /* In a chain of copies, types must travel both ways: backwards here, and forwards in expand().
     */
    for (int i = found.count - 1; i >= 0; i--)
        share_types(graph, shapes, found.items[i]);
    array_each (bulk, &found)
        expand(graph, shapes, *bulk);
}

void expand_slot_copies(FlowGraph *graph)
{
    expand_copies(graph, true);
}

void expand_all_copies(FlowGraph *graph)
{
    expand_copies(graph, false);
}

static bool needs_loop(const FlowGraph *graph, const IrNode *bulk)
{
    bool may_reach_registers = graph->optimise && graph->is_device && touches_slot(bulk) &&
                               bulk->instruction.count <= MAX_PROMOTED_BYTES;
    return !may_reach_registers &&
           bulk->instruction.count / access_bytes(bulk, WIDEST_ACCESS) > MAX_STRAIGHT_ACCESSES;
}

/* A slot's alignment is ours to choose, so a large one is cleared by the widest stores. */
static void align_cleared_slot(FlowGraph *graph, Instruction *bulk)
{
    Operand address = bulk->operands[0];
    if (bulk->op == OP_CLEAR && address.kind == OPERAND_FRAME && !address.bits) {
        FrameSlot *slot = &graph->slots.items[address.index];
        slot->alignment = MAXIMUM(slot->alignment, WIDEST_ACCESS);
        bulk->alignment = WIDEST_ACCESS;
    }
}

/* The loop does the whole accesses, and leaves `bulk` the few bytes that remain. */
static void make_loop(FlowGraph *graph, IrNode *bulk)
{
    assert(!graph->is_ssa && "the counter is assigned twice");
    align_cleared_slot(graph, &bulk->instruction);
    int bytes = access_bytes(bulk, WIDEST_ACCESS), rounds = bulk->instruction.count / bytes;
    Operand counter = in_register(add_register(graph, VALUE_U32));
    insert_move(graph, bulk, counter.index, immediate(VALUE_U32, 0));
    BasicBlock *body = split_block(graph, bulk), *after = split_block(graph, bulk);
    IrNode *end = body->last;
    Operand addresses[2] = {{0}};
    for (int side = 0; side < instruction_access_count(&bulk->instruction); side++) {
        Operand *start = &bulk->instruction.operands[side];
        addresses[side] = insert_ternary(graph, end, OP_MULTIPLY_ADD_WIDE, VALUE_U32, counter,
                                         immediate(VALUE_U32, bytes), *start);
        *start = insert_binary(graph, bulk, OP_ADD, VALUE_U64, *start,
                               immediate(VALUE_U64, (uint64_t)rounds * bytes));
    }
    Transfer transfer = plan_transfer(VALUE_NONE, 0, bytes);
    start_transfer(graph, bulk, end, addresses[1], &transfer);
    finish_transfer(graph, bulk, end, addresses[0], transfer);
    insert_move(graph, end, counter.index,
                insert_binary(graph, end, OP_ADD, VALUE_U32, counter, immediate(VALUE_U32, 1)));
    Operand more =
        insert_compare(graph, end, COMPARE_LT, VALUE_U32, counter, immediate(VALUE_U32, rounds));
    end_with_branch(graph, body, more, body, after);
    bulk->instruction.count %= bytes;
}

void loop_large_copies(FlowGraph *graph)
{
    ARRAY(IrNode *) found = {0};
    each_block (block, graph)
        each_node (node, block)
            if (is_bulk(node) && needs_loop(graph, node))
                arena_push(graph->scratch, &found, node);
    /* Last first, so that splitting a block never moves a node twice. */
    for (int i = found.count - 1; i >= 0; i--)
        make_loop(graph, found.items[i]);
    if (found.count)
        analyse_cfg(graph);
}
