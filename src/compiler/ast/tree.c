/* What constants and conversions in the tree mean. The constant evaluator and lowering both ask
 * here. */
#include "compiler/ast/tree.h"

Storage *storage_at(const TranslationUnit *unit, uint64_t pointer)
{
    uint64_t index = (pointer >> 32) - FIRST_STORAGE;
    return index < (uint64_t)unit->storages.count ? unit->storages.items[index] : NULL;
}

void node_add_children(Arena *arena, const Node *node, ConstNodes *children)
{
    /* A folded constant still points at its operands. */
    if (node->kind == NODE_CONSTANT)
        return;
    bool makes_object =
        node->kind == NODE_DECLARE || node->kind == NODE_TEMPORARY || node->kind == NODE_TRY;
    const Node *fields[] = {node->left,
                            node->right,
                            node->condition,
                            node->step,
                            makes_object ? node->object->initialiser : NULL,
                            makes_object ? node->object->cleanup : NULL};
    for (int i = 0; i < COUNT_OF(fields); i++)
        if (fields[i])
            arena_push(arena, children, fields[i]);
    array_each (item, &node->list)
        arena_push(arena, children, *item);
}

int64_t constant_integer(const Node *constant)
{
    assert(constant->kind == NODE_CONSTANT);
    return type_held_as(constant->type) == VALUE_S32 ? (int32_t)constant->bits
                                                     : (int64_t)constant->bits;
}

/* A conversion to bool is a comparison, since cutting off bits would make 256 false. Between
 * integers of one size the bits stay. A float reaches a char or a short by way of an int. */
int conversion_steps(Type *from, Type *to, Side side, Span span, Instruction steps[2])
{
    ValueType source = type_held_as(from), target = type_stored_as(to);
    if (to->kind == TYPE_BOOL && from->kind != TYPE_BOOL) {
        steps[0] = instruction_new(OP_COMPARE, source, span);
        steps[0].variant = COMPARE_NE;
        return 1;
    }
    bool are_integers = !value_is_float(source) && !value_is_float(target);
    if (type_stored_as(from) == target ||
        (are_integers && value_bytes(source) == value_bytes(target)) ||
        (are_integers && from->kind == TYPE_BOOL && value_bytes(target) < 8))
        return 0;
    int count = 0;
    if (value_is_float(source) && value_bytes(target) < 4) {
        bool is_signed = value_is_signed(target) || side == SIDE_HOST;
        steps[count] = instruction_new(OP_CONVERT, is_signed ? VALUE_S32 : VALUE_U32, span);
        steps[count].from = source;
        source = steps[count++].type;
    }
    steps[count] = instruction_new(OP_CONVERT, target, span);
    steps[count].from = source;
    return count + 1;
}
