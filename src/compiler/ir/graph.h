/* One function while it is being optimised: a graph of blocks, each a list of instructions.
 *
 * Most passes see it in static single assignment form (ssa.c), where each register has one
 * definition. Passes that copy blocks leave that form first and rebuild it afterwards, so that a
 * copy never has to rename anything. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct BasicBlock BasicBlock;
typedef struct Loop Loop;

/* One of an instruction's further operands, such as an argument of a call, or an input of a phi. */
typedef struct NodeInput {
    Operand operand;
    ValueType type;
    BasicBlock *from;
} NodeInput;

/* The piece of memory that an address points into, where that is known. */
typedef struct MemoryObject {
    OperandKind kind; /* SYMBOL, FRAME, PARAMETER (what that pointer points to) or NONE */
    int index;
} MemoryObject;

typedef struct IrNode {
    Instruction instruction;
    Operand guard;        /* Stands for `is.guard`. Where it fails, the results are undefined... */
    bool keeps_old_value; /* ...unless this is set. */
    ARRAY(NodeInput) inputs; /* Stands for `is.arguments`. */
    MemoryObject objects[MAX_ACCESSES];
    BasicBlock *block;
    struct IrNode *previous, *next;
    int position; /* For any pass to use. */
} IrNode;

/* Its last node is a return or a branch. A branch has no guard here: it goes to the first
 * successor, unless it has a condition as its operand and that is zero. */
struct BasicBlock {
    IrNode *first, *last;
    BasicBlock *successors[2];
    BasicBlock *previous, *next; /* In the order in which the code will be laid out. */
    int unroll;                  /* The #pragma of the loop that starts here. */
    BasicBlock *copy;            /* Set by copy_blocks(). */

    /* From analyse_flow(). */
    int index;
    ARRAY(BasicBlock *) predecessors;
    BasicBlock *immediate_dominator;
    int tree_first, tree_size; /* Its subtree, in a preorder walk of the dominator tree. */
    Loop *loop;                /* The innermost. */
};

/* Entered only from `preheader`, and closed only by `latch`. */
struct Loop {
    BasicBlock *preheader, *header, *latch;
    ARRAY(BasicBlock *) blocks; /* In order, those of inner loops included. */
    Loop *parent;
    int depth;
    bool has_inner_loop;
};

/* Bytes of a source variable. A size of 0 stands for none. */
typedef struct VariablePiece {
    int variable, offset, size;
    bool is_inlined;
} VariablePiece;

typedef struct VirtualRegister {
    ValueType type;
    VariablePiece piece;
    /* In single assignment form. */
    IrNode *definition; /* NULL for an argument. */
    int uses;
    uint64_t zeros;      /* Bits known to be zero. */
    Operand replacement; /* What its uses are yet to be changed to. */
} VirtualRegister;

typedef struct FrameSlot {
    int size, alignment;
    VariablePiece piece;
} FrameSlot;

/* A variable that needs no register, since it is one operand all along. */
typedef struct FixedPiece {
    VariablePiece piece;
    Operand value;
} FixedPiece;

typedef struct FlowGraph {
    Arena *arena;
    Arena *scratch; /* May be released between passes. */
    Program *program;
    Function *function;
    const IrFunction *source;
    bool optimise, is_device, is_ssa;
    int register_limit;
    int node_limit; /* Inlining and unrolling stop here. */

    BasicBlock *first, *last;
    int node_count;
    ARRAY(VirtualRegister) registers; /* The arguments come first. */
    ARRAY(FrameSlot) slots;
    ARRAY(FixedPiece) fixed_pieces;

    /* From analyse_flow(). */
    ARRAY(BasicBlock *) blocks;
    ARRAY(Loop *) loops; /* Inner ones before those around them. */
} FlowGraph;

#define each_block(block, graph) \
    for (BasicBlock *block = (graph)->first; block; block = block->next)

/* The body may remove or move `node`. What it inserts straight after `node` is not visited. */
#define each_node(node, block)                                                                    \
    for (IrNode *node = (block)->first, *node##_after; node && (node##_after = node->next, true); \
         node = node##_after)

#define each_phi(phi, block) \
    for (IrNode *phi = (block)->first; phi->instruction.op == OP_PHI; phi = phi->next)

/* All that a node reads: its operands, its guard and its inputs. */
#define each_operand(operand, node)                                                   \
    for (int operand##_cursor = 0; operand##_cursor != NONE; operand##_cursor = NONE) \
        for (Operand * operand; (operand = next_operand(node, &operand##_cursor));)

#define each_result(result, node)                                              \
    for (int *result = (node)->instruction.results; result && *result != NONE; \
         result = next_result(&(node)->instruction, result))

static inline int *next_result(const Instruction *instruction, int *result)
{
    if (result == &instruction->results[INLINE_RESULTS - 1])
        return instruction->more_results;
    return instruction->more_results &&
                   result + 1 == instruction->more_results + instruction->more_result_count
               ? NULL
               : result + 1;
}

static inline Operand *next_operand(IrNode *node, int *cursor)
{
    while (*cursor < INLINE_OPERANDS)
        if (node->instruction.operands[(*cursor)++].kind != OPERAND_NONE)
            return &node->instruction.operands[*cursor - 1];
    if (*cursor == INLINE_OPERANDS && (++*cursor, node->guard.kind != OPERAND_NONE))
        return &node->guard;
    int input = (*cursor)++ - INLINE_OPERANDS - 1;
    return input < node->inputs.count ? &node->inputs.items[input].operand : NULL;
}
