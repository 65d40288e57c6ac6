/* Load/store vectorisation. Accesses to neighbouring words merge into one wider access:
 *
 *     x = load [p]; y = load [p + 4]   =>   x, y = load.v2 [p]
 *
 * The address must be known to be aligned to the whole width. In shared memory the compiler placed
 * the array itself, and often knows. Of a pointer that the host passed it knows only what the type
 * promises; that is what float4 is for. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/analysis/alias.h"
#include "compiler/passes/analysis/known_bits.h"
#include "compiler/passes/memory/memory.h"

/* How many nodes ahead a neighbour is looked for. */
enum { REACH = 160 };

static bool is_mergeable(const IrNode *node)
{
    const Instruction *instruction = &node->instruction;
    return (instruction->op == OP_LOAD || instruction->op == OP_STORE) && instruction->count == 1 &&
           !instruction->is_volatile && instruction->space != SPACE_LOCAL &&
           instruction->space != SPACE_PARAMETER;
}

/* True if the two could be parts of one access, were their offsets right. */
static bool is_sibling(const IrNode *a, const IrNode *b)
{
    const Instruction *x = &a->instruction, *y = &b->instruction;
    bool is_same_type = x->type == y->type ||
                        (value_bytes(x->type) == value_bytes(y->type) && value_bytes(x->type) >= 4);
    return x->op == y->op && is_mergeable(b) && is_same_type && x->space == y->space &&
           operands_equal(x->operands[0], y->operands[0]) && operands_equal(a->guard, b->guard) &&
           x->guard_negated == y->guard_negated;
}

/* How far the access lies beyond a multiple of `width`, or NONE where that is not known. */
static int misalignment(const FlowGraph *graph, const Instruction *access, int width)
{
    if (access->alignment_hint >= width)
        return access->alignment_hint % width;
    Operand base = access->operands[0];
    bool is_placed =
        access->space == SPACE_SHARED || (access->space == SPACE_CONSTANT && !is_register(base));
    if (!is_placed || (is_register(base) && known_maximum(graph, base, VALUE_U32) & (width - 1)))
        return NONE;
    return (int)((base.bits + (uint64_t)access->offset) & (width - 1));
}

/* Loads move up to the first of them, and stores down to the last, which this gives. NULL if the
 * group is not complete before something gets in the way. */
static IrNode *find_group(const FlowGraph *graph, IrNode *first, int start, int count,
                          IrNode **group)
{
    int bytes = value_bytes(first->instruction.type), found = 0, looked = 0;
    /* Alias analysis is asked about the whole of the access that would be made. */
    IrNode merged = *first;
    merged.instruction.offset = start;
    merged.instruction.count = count;
    for (IrNode *node = first; node && looked < REACH; node = node->next, looked++) {
        int distance = node->instruction.offset - start;
        if (is_sibling(first, node) && distance >= 0 && distance < count * bytes &&
            distance % bytes == 0 && !group[distance / bytes]) {
            group[distance / bytes] = node;
            if (++found == count)
                return first->instruction.op == OP_LOAD ? first : node;
        } else if (may_interfere(graph, node, &merged)) {
            break;
        }
    }
    return NULL;
}

/* Gives the merged access, or NULL. If that is not `first`, the caller removes `first`. */
static IrNode *merge(FlowGraph *graph, IrNode *first, int width)
{
    int count = width / value_bytes(first->instruction.type),
        beyond = misalignment(graph, &first->instruction, width);
    if (count < 2 || count > MAX_VECTOR || beyond == NONE)
        return NULL;
    int start = first->instruction.offset - beyond;
    IrNode *group[MAX_VECTOR] = {0}, *kept = find_group(graph, first, start, count, group);
    if (!kept)
        return NULL;
    Instruction merged = kept->instruction;
    merged.count = count;
    merged.offset = start;
    merged.alignment_hint = 0;
    for (int i = 0; i < count; i++) {
        merged.results[i] = group[i]->instruction.results[0];
        merged.operands[1 + i] = group[i]->instruction.operands[1];
        if (merged.op == OP_LOAD)
            graph->registers.items[merged.results[i]].definition = kept;
        if (group[i] != kept && group[i] != first)
            remove_node(graph, group[i]);
    }
    kept->instruction = merged;
    return kept;
}

void vectorise_accesses(FlowGraph *graph)
{
    assert(graph->is_ssa);
    each_block (block, graph) {
        for (IrNode *node = block->first; node && graph->is_device; node = node->next) {
            IrNode *kept = NULL;
            for (int width = WIDEST_ACCESS; !kept && width > 1 && is_mergeable(node); width /= 2)
                kept = merge(graph, node, width);
            if (kept && kept != node)
                remove_node(graph, node);
        }
    }
}
