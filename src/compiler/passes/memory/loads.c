/* Replaces a load by the value that an earlier load or store of the same bytes had, where nothing
 * between them can have changed it, and drops stores that make no difference. Two pointers may
 * always be the same unless __restrict__ says otherwise, so a store through one makes us forget
 * what we knew through the other. */
#include "compiler/passes/passes.h"

/* How many accesses are remembered. Reusing older ones would hold their registers too long. */
enum { REMEMBERED = 32 };

typedef struct Memory {
    Node *accesses[REMEMBERED];
    int count;
} Memory;

static void remember(Memory *memory, Node *access)
{
    if (memory->count == REMEMBERED)
        memmove(memory->accesses, memory->accesses + 1, --memory->count * sizeof(Node *));
    memory->accesses[memory->count++] = access;
}

static void forget_overwritten(const Graph *graph, Memory *memory, const Node *node)
{
    int kept = 0;
    for (int i = 0; i < memory->count; i++)
        if (!may_overwrite(graph, node, memory->accesses[i]))
            memory->accesses[kept++] = memory->accesses[i];
    memory->count = kept;
}

/* What `earlier` read or wrote at the place of one element of `load`, or no operand. */
static Operand value_in(const Node *earlier, const Node *load, int element)
{
    const Instruction *a = &earlier->is, *b = &load->is;
    int bytes = value_bytes(b->type), distance = b->offset + element * bytes - a->offset;
    bool is_guarded_alike =
        earlier->guard.kind == OPERAND_NONE ||
        (operands_equal(earlier->guard, load->guard) && a->guard_negated == b->guard_negated);
    if (a->space != b->space || !operands_equal(a->operands[0], b->operands[0]) ||
        value_bytes(a->type) != bytes || (bytes < 4 && a->type != b->type) || distance < 0 ||
        distance % bytes || distance / bytes >= a->count || !is_guarded_alike)
        return NO_OPERAND;
    if (a->op == OP_LOAD)
        return in_register(a->results[distance / bytes]);
    return a->operands[1 + distance / bytes];
}

static Operand recall(const Memory *memory, const Node *access, int element)
{
    Operand value = NO_OPERAND;
    for (int i = memory->count - 1; i >= 0 && value.kind == OPERAND_NONE; i--)
        value = value_in(memory->accesses[i], access, element);
    return value;
}

static bool reuse(Graph *graph, const Memory *memory, Node *load)
{
    Operand values[MAX_VECTOR] = {{0}};
    for (int element = 0; element < load->is.count; element++) {
        values[element] = recall(memory, load, element);
        if (values[element].kind == OPERAND_NONE)
            return false;
    }
    for (int element = 0; element < load->is.count; element++) {
        int result = load->is.results[element];
        Operand value = as_loaded_back(graph, load, load->is.type, values[element]);
        graph->registers.items[result].definition = insert_move(graph, load, result, value);
    }
    remove_node(graph, load);
    return true;
}

/* Writing back a struct stores the members that did not change, too. */
static bool changes_nothing(const Memory *memory, const Node *store)
{
    for (int element = 0; element < store->is.count; element++)
        if (!operands_equal(recall(memory, store, element), store->is.operands[1 + element]))
            return false;
    return true;
}

/* Removes an earlier store to the same place, if nothing can have seen it. */
static void remove_overwritten(Graph *graph, const Node *store)
{
    const Instruction *is = &store->is;
    Node *node = store->previous;
    for (int i = 0; node && i < REMEMBERED && !may_interfere(graph, node, store); i++)
        node = node->previous;
    if (node && node->is.op == OP_STORE && !node->is.is_volatile && node->is.space == is->space &&
        operands_equal(node->is.operands[0], is->operands[0]) && node->is.offset == is->offset &&
        node->is.count * value_bytes(node->is.type) <= is->count * value_bytes(is->type) &&
        store->guard.kind == OPERAND_NONE)
        remove_node(graph, node);
}

static void inherit_round_loop(const Graph *graph, Memory *memory, const Memory *at_ends,
                               const Loop *loop)
{
    *memory = at_ends[loop->preheader->index];
    array_each (block, &loop->blocks)
        for (const Node *node = (*block)->first; node && memory->count; node = node->next)
            if (node_has_effect(node))
                forget_overwritten(graph, memory, node);
}

/* What is known on entry is what all ways in agree on. */
static void inherit(Memory *memory, const Memory *at_ends, const Block *block)
{
    array_each (predecessor, &block->predecessors) {
        const Memory *other = &at_ends[(*predecessor)->index];
        if (predecessor == block->predecessors.items) {
            *memory = *other;
            continue;
        }
        int kept = 0;
        for (int i = 0; i < memory->count; i++)
            for (int j = 0; j < other->count && (*predecessor)->index < block->index; j++)
                if (memory->accesses[i] == other->accesses[j])
                    memory->accesses[kept++] = memory->accesses[i];
        memory->count = kept;
    }
}

void reuse_loads(Graph *graph)
{
    Memory *at_ends = arena_array(graph->scratch, Memory, graph->blocks.count);
    each_block (block, graph) {
        Memory *memory = &at_ends[block->index];
        if (is_loop_header(block))
            inherit_round_loop(graph, memory, at_ends, block->loop);
        else
            inherit(memory, at_ends, block);
        each_node (node, block) {
            bool is_plain =
                (node->is.op == OP_LOAD || node->is.op == OP_STORE) && !node->is.is_volatile;
            if (is_plain && node->is.op == OP_LOAD && reuse(graph, memory, node))
                continue;
            if (is_plain && node->is.op == OP_STORE) {
                if (changes_nothing(memory, node)) {
                    remove_node(graph, node);
                    continue;
                }
                remove_overwritten(graph, node);
            }
            if (node_has_effect(node))
                forget_overwritten(graph, memory, node);
            if (is_plain)
                remember(memory, node);
        }
    }
}
