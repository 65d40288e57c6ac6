/* Value numbering, which removes common subexpressions:
 *
 *     x = a + b; y = b + a   =>   x = a + b; y = x
 *
 * In SSA form a register is its own value number, so two pure nodes are equal if their opcodes and
 * operands are. This is the dominator-based method of Briggs, Cooper and Simpson, "Value
 * Numbering" (1997). They keep a table for each scope. We keep one, and test dominance on a hit. */
#include "compiler/passes/scalar/value_numbering.h"

#include "compiler/ir/dominators.h"
#include "compiler/ir/operands.h"
#include "compiler/ir/queries.h"

/* Signed and unsigned multiplications, say, give the same bits. */
static ValueType type_that_matters(const Instruction *instruction)
{
    bool ignores_sign = opcode_has(instruction->op, OPCODE_IGNORES_SIGN);
    return ignores_sign && !value_is_float(instruction->type) ? unsigned_type(instruction->type)
                                                              : instruction->type;
}

static uint64_t hash_operand(Operand operand)
{
    uint64_t hash = operand.bits + ((uint64_t)operand.index << 24) + ((uint64_t)operand.kind << 56);
    hash *= HASH_MULTIPLIER;
    return hash ^ hash >> 29;
}

/* The first two operands are added, so that a + b and b + a hash alike. */
static uint64_t hash_node(const Instruction *instruction)
{
    uint64_t sum = hash_operand(instruction->operands[0]) + hash_operand(instruction->operands[1]) +
                   3 * hash_operand(instruction->operands[2]) + 97 * (uint64_t)instruction->op;
    return sum * HASH_MULTIPLIER >> 32;
}

static bool compute_same(const Instruction *a, const Instruction *b)
{
    if (a->op != b->op || type_that_matters(a) != type_that_matters(b) || a->from != b->from ||
        a->variant != b->variant || a->is_exact != b->is_exact ||
        !operands_equal(a->operands[2], b->operands[2]))
        return false;
    for (int swapped = 0; swapped <= commutes(a); swapped++)
        if (operands_equal(a->operands[0], b->operands[swapped]) &&
            operands_equal(a->operands[1], b->operands[!swapped]))
            return true;
    return false;
}

/* Linear probing. The table is never more than half full, so the search ends. */
static IrNode **find_entry(const ValueTable *table, const IrNode *node)
{
    for (uint64_t i = hash_node(&node->instruction);; i++) {
        IrNode **entry = &table->entries[i & (table->capacity - 1)];
        if (!*entry || compute_same(&(*entry)->instruction, &node->instruction))
            return entry;
    }
}

static void grow_table(ValueTable *table)
{
    IrNode **old = table->entries;
    int old_capacity = table->capacity;
    table->capacity = MAXIMUM(64, 4 * old_capacity);
    table->entries = arena_array(table->arena, IrNode *, table->capacity);
    for (int i = 0; i < old_capacity; i++)
        if (old[i])
            *find_entry(table, old[i]) = old[i];
}

Operand find_equal_value(ValueTable *table, IrNode *node)
{
    if (2 * table->count >= table->capacity)
        grow_table(table);
    IrNode **entry = find_entry(table, node);
    if (*entry && dominates((*entry)->block, node->block)) {
        /* A signed sum promises not to overflow, so it cannot stand for an unsigned one. */
        if ((*entry)->instruction.type != node->instruction.type)
            (*entry)->instruction.type = unsigned_type(node->instruction.type);
        return result_of(*entry);
    }
    /* An equal node that does not dominate this one gives way: later nodes lie nearer to this. */
    table->count += !*entry;
    *entry = node;
    return NO_OPERAND;
}
