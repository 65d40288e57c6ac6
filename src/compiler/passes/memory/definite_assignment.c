/* Definite assignment, for instrumented code. An `undef` takes its slot's address, and so keeps the
 * variable in memory, where the sanitizer can tell whether it has been written. That is slow, and
 * needless if every path writes the variable before reading it:
 *
 *     undef i; store [i], 0; x = load [i]   =>   store [i], 0; x = load [i]
 *
 * A forward data-flow analysis finds the bytes that may still be unset at each read. */
#include "compiler/ir/edit.h"
#include "compiler/ir/operands.h"
#include "compiler/passes/memory/memory.h"

/* A bit for each byte of a slot. */
typedef uint64_t AssignedBytes;
enum { LARGEST_SLOT = 64 };

static bool is_slot(Operand operand, int slot)
{
    return operand.kind == OPERAND_FRAME && operand.index == slot;
}

/* Applies a node to the unset bytes. False if it may read one, or lets the address escape. */
static bool step(IrNode *node, int slot, AssignedBytes *unset)
{
    const Instruction *instruction = &node->instruction;
    AssignedBytes written = 0;
    each_operand (operand, node) {
        if (!is_slot(*operand, slot))
            continue;
        if (instruction->op == OP_UNDEFINE) {
            *unset |= low_bits((int)instruction->operands[1].bits);
            return operand->bits == 0;
        }
        int access = operand == &instruction->operands[1];
        if (operand != &instruction->operands[access] ||
            access >= instruction_access_count(instruction))
            return false;
        uint64_t start = operand->bits + (uint64_t)(int64_t)instruction->accesses[access].offset;
        int size = instruction_access_bytes(instruction);
        if (start >= LARGEST_SLOT || size > LARGEST_SLOT)
            return false;
        AssignedBytes bytes = low_bits(size) << start;
        if (instruction_access_mode(instruction, access) == MODE_WRITE)
            written = bytes;
        else if (bytes & *unset)
            return false;
    }
    *unset &= ~written;
    return true;
}

static bool is_always_set_first(const FlowGraph *graph, int slot, AssignedBytes *at_start)
{
    memset(at_start, 0, (size_t)graph->blocks.count * sizeof *at_start);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        each_block (block, graph) {
            AssignedBytes unset = at_start[block->index];
            each_node (node, block)
                if (!step(node, slot, &unset))
                    return false;
            for (int i = 0; i < 2 && block->successors[i]; i++) {
                int next = block->successors[i]->index;
                has_grown |= next <= block->index && unset & ~at_start[next];
                at_start[next] |= unset;
            }
        }
    }
    return true;
}

void drop_needless_undefines(FlowGraph *graph)
{
    /* Each slot takes a walk of its own. Past this much work, the rest just stay in memory. */
    int64_t nodes_left = 20 * 1000 * 1000;
    enum {
        UNKNOWN,
        NEEDED,
        NEEDLESS
    } *verdicts = arena_allocate(graph->scratch, (size_t)graph->slots.count * sizeof *verdicts);
    AssignedBytes *at_start = arena_array(graph->scratch, AssignedBytes, graph->blocks.count);
    each_block (block, graph) {
        each_node (node, block) {
            Operand address = node->instruction.operands[0];
            if (node->instruction.op != OP_UNDEFINE || address.kind != OPERAND_FRAME ||
                graph->slots.items[address.index].size > LARGEST_SLOT)
                continue;
            if (verdicts[address.index] == UNKNOWN && (nodes_left -= graph->node_count) > 0)
                verdicts[address.index] =
                    is_always_set_first(graph, address.index, at_start) ? NEEDLESS : NEEDED;
            if (verdicts[address.index] == NEEDLESS)
                remove_node(graph, node);
        }
    }
}
