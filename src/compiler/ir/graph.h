/* One function while it is being optimised: a control-flow graph (CFG) of basic blocks. A basic
 * block is a run of instructions that is entered only at its top and left only at its bottom.
 *
 * Most passes see the graph in static single assignment (SSA) form, where each register has one
 * definition (ssa.c). Passes that copy blocks leave that form first and rebuild it afterwards, so
 * that a copy never has to rename anything. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct BasicBlock BasicBlock;
typedef struct Loop Loop;

/* One of an instruction's further operands, such as an argument of a call, or an input of a phi. */
typedef struct NodeInput {
    Operand operand;
    ValueType type;
    BasicBlock *from; /* Of a phi: the predecessor that brings this value. */
} NodeInput;

/* The piece of memory that an address points into, where that is known. */
typedef struct MemoryObject {
    OperandKind kind; /* SYMBOL, FRAME, PARAMETER (what that pointer points to) or NONE */
    int index;
} MemoryObject;

/* An instruction in a basic block. The guard and the further operands are kept outside it, in a
 * form that passes can change as they change any other operand. */
typedef struct IrNode {
    Instruction instruction;
    Operand guard;                      /* Where it fails, the results are undefined... */
    bool keeps_old_value;               /* ...unless this is set. */
    ARRAY(NodeInput) inputs;            /* Stands for `instruction.arguments`. */
    MemoryObject objects[MAX_ACCESSES]; /* From infer_address_spaces(). */
    BasicBlock *block;
    struct IrNode *previous, *next;
    int position; /* For any pass to use. */
} IrNode;

/* Its phis come first. Its last node, the terminator, is a return or a branch. A branch has no
 * guard here: it goes to the first successor, unless it has a condition as its operand and that is
 * zero. */
struct BasicBlock {
    IrNode *first, *last;
    BasicBlock *successors[2];
    BasicBlock *previous, *next; /* In the order in which the code will be laid out. */
    int unroll;                  /* The #pragma of the loop that starts here. */
    BasicBlock *copy;            /* Set by copy_blocks(). */

    /* From analyse_cfg(). */
    int index;
    ARRAY(BasicBlock *) predecessors;
    BasicBlock *immediate_dominator;
    int tree_first, tree_size; /* Its subtree, in a preorder walk of the dominator tree. */
    Loop *loop;                /* The innermost. */
};

/* A natural loop. Its header is entered from outside only by the preheader, which is where hoisted
 * code goes. The only back edge comes from the latch. */
struct Loop {
    BasicBlock *preheader, *header, *latch;
    ARRAY(BasicBlock *) blocks; /* In order, those of inner loops included. */
    Loop *parent;
    int depth; /* 1 for an outermost loop. */
    bool has_inner_loop;
};

/* The bytes of a source variable that a register or slot holds, so that the variable can be shown
 * by name. A size of 0 stands for none. */
typedef struct VariablePiece {
    int variable, offset, size;
    bool is_inlined;
} VariablePiece;

typedef struct VirtualRegister {
    ValueType type;
    VariablePiece piece;
    /* These hold only in SSA form. */
    IrNode *definition;  /* NULL for an argument. */
    int uses;            /* Passes that add nodes leave this as an estimate, until simplify(). */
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
    const IrFunction *source; /* What the graph was built from. */
    bool optimise, is_device, is_ssa;
    int register_limit; /* How many of the machine's registers its code may name. */
    int node_limit;     /* Inlining and unrolling stop here. */

    BasicBlock *first, *last;
    int node_count;
    ARRAY(VirtualRegister) registers; /* The arguments come first. */
    ARRAY(FrameSlot) slots;
    ARRAY(FixedPiece) fixed_pieces;

    /* From analyse_cfg(). */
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

/* For each_result(): steps from the inline results to the further ones. NULL at the end. */
static inline int *next_result(const Instruction *instruction, int *result)
{
    if (result == &instruction->results[INLINE_RESULTS - 1])
        return instruction->more_results;
    int *more = instruction->more_results;
    return more && result + 1 == more + instruction->more_result_count ? NULL : result + 1;
}

/* For each_operand(): `cursor` counts through the inline operands, the guard and the inputs. */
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
