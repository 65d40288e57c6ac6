/* Two accesses cannot alias if they are in different address spaces, in different objects, or at
 * the same base with offsets that keep them apart:
 *
 *     a[i] and a[i + 1]     no: one base, different offsets
 *     a[i] and tile[j]      no: global and shared memory
 *     a[i] and b[j]         maybe, unless one of the two parameters is __restrict__
 *
 * Types are not used, so a program that puns them still works. An instruction may have two
 * accesses, and each is compared by itself. */
#include "compiler/passes/analysis/alias.h"

#include "compiler/ir/queries.h"
#include "compiler/passes/analysis/points_to.h"

static bool is_restricted(const FlowGraph *graph, MemoryObject object)
{
    int index = object.kind == OPERAND_PARAMETER ? parameter_at(graph, object.index) : NONE;
    return index != NONE && index < 64 && graph->source->restricted_arguments >> index & 1;
}

static bool objects_differ(const FlowGraph *graph, MemoryObject a, MemoryObject b)
{
    if (a.kind == OPERAND_NONE || b.kind == OPERAND_NONE || same_object(a, b))
        return false;
    /* Two pointers that the host passed may be one and the same, unless __restrict__ says not. */
    bool is_passed = a.kind == OPERAND_PARAMETER || b.kind == OPERAND_PARAMETER;
    return !is_passed || is_restricted(graph, a) || is_restricted(graph, b);
}

/* Whether access `i` of `a` and access `j` of `b` may touch the same byte. */
static bool may_alias(const FlowGraph *graph, const IrNode *a, int i, const IrNode *b, int j)
{
    const MemoryOperand *x = &a->instruction.accesses[i], *y = &b->instruction.accesses[j];
    if (x->space != y->space && x->space != SPACE_GENERIC && y->space != SPACE_GENERIC)
        return false;
    if (objects_differ(graph, a->objects[i], b->objects[j]) || guards_are_opposite(a, b))
        return false;
    Operand p = a->instruction.operands[i], q = b->instruction.operands[j];
    if (x->space != y->space || p.kind != q.kind || p.index != q.index)
        return true;
    /* The bases are the same, so the two ranges of bytes can be compared. */
    int64_t apart = (int64_t)(q.bits - p.bits + (uint64_t)y->offset - (uint64_t)x->offset);
    return apart < instruction_access_bytes(&a->instruction) &&
           apart > -instruction_access_bytes(&b->instruction);
}

/* Whether any access of `node` that does what `mode` says may touch a byte of access `j` of
 * `other`. */
static bool may_touch(const FlowGraph *graph, const IrNode *node, AccessMode mode,
                      const IrNode *other, int j)
{
    for (int i = 0; i < MAX_ACCESSES; i++)
        if (instruction_access_mode(&node->instruction, i) & mode &&
            may_alias(graph, node, i, other, j))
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
static bool may_synchronise(const Instruction *instruction)
{
    if (instruction->op == OP_ATOMIC)
        return may_be_a_lock(instruction);
    return opcode_has(instruction->op, OPCODE_COLLECTIVE | OPCODE_ORDERS_MEMORY) ||
           (instruction->is_volatile &&
            opcode_has(instruction->op, OPCODE_READS_A | OPCODE_READS_B));
}

bool may_clobber(const FlowGraph *graph, const IrNode *node, const IrNode *access)
{
    if (!node_has_side_effect(node))
        return false;
    bool may_do_anything =
        opcode_has(node->instruction.op, OPCODE_CALLS) || node->instruction.op == OP_RETURN;
    for (int j = 0; j < instruction_access_count(&access->instruction); j++) {
        Space space = access->instruction.accesses[j].space;
        /* Nothing can write to these while a kernel runs. */
        if (space == SPACE_CONSTANT || space == SPACE_PARAMETER)
            continue;
        /* No other thread can reach this thread's frame. */
        if (may_do_anything || may_touch(graph, node, MODE_WRITE, access, j) ||
            (space != SPACE_LOCAL && may_synchronise(&node->instruction)))
            return true;
    }
    return false;
}

bool may_interfere(const FlowGraph *graph, const IrNode *node, const IrNode *access)
{
    if (may_clobber(graph, node, access))
        return true;
    for (int j = 0; instruction_is_access(&node->instruction) && j < MAX_ACCESSES; j++)
        if (instruction_access_mode(&access->instruction, j) & MODE_WRITE &&
            may_touch(graph, node, MODE_READ, access, j))
            return true;
    return false;
}
