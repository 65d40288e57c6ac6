/* One function while it is being optimised: a graph of blocks, each a list of instructions.
 *
 * Most passes see it in static single assignment form (ssa.c), where each register has one
 * definition. Passes that copy blocks leave that form first and rebuild it afterwards, so that a
 * copy never has to rename anything. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct Block Block;
typedef struct Loop Loop;

/* One of an instruction's further operands, such as an argument of a call, or an input of a phi. */
typedef struct Input {
    Operand operand;
    ValueType type;
    Block *from;
} Input;

/* The piece of memory that an address points into, where that is known. */
typedef struct Object {
    OperandKind kind; /* SYMBOL, FRAME, PARAMETER (what that pointer points to) or NONE */
    int index;
} Object;

typedef struct Node {
    Instruction is;
    Operand guard;        /* Stands for `is.guard`. Where it fails, the results are undefined... */
    bool keeps_old_value; /* ...unless this is set. */
    ARRAY(Input) inputs;  /* Stands for `is.arguments`. */
    Object objects[MAX_ACCESSES];
    Block *block;
    struct Node *previous, *next;
    int position; /* For any pass to use. */
} Node;

/* Its last node is a return or a branch. A branch has no guard here: it goes to the first
 * successor, unless it has a condition as its operand and that is zero. */
struct Block {
    Node *first, *last;
    Block *successors[2];
    Block *previous, *next; /* In the order in which the code will be laid out. */
    int unroll;             /* The #pragma of the loop that starts here. */
    Block *copy;            /* Set by copy_blocks(). */

    /* From analyse_flow(). */
    int index;
    ARRAY(Block *) predecessors;
    Block *dominator;
    int tree_first, tree_size; /* Its subtree, in a preorder walk of the dominator tree. */
    Loop *loop;                /* The innermost. */
};

/* Entered only from `preheader`, and closed only by `latch`. */
struct Loop {
    Block *preheader, *header, *latch;
    ARRAY(Block *) blocks; /* In order, those of inner loops included. */
    Loop *parent;
    int depth;
    bool has_inner_loop;
};

/* Bytes of a source variable. A size of 0 stands for none. */
typedef struct Piece {
    int variable, offset, size;
    bool is_inlined;
} Piece;

typedef struct Register {
    ValueType type;
    Piece piece;
    /* In single assignment form. */
    Node *definition; /* NULL for an argument. */
    int uses;
    uint64_t zeros;      /* Bits known to be zero. */
    Operand replacement; /* What its uses are yet to be changed to. */
} Register;

typedef struct FrameSlot {
    int size, alignment;
    Piece piece;
} FrameSlot;

/* A variable that needs no register, since it is one operand all along. */
typedef struct FixedPiece {
    Piece piece;
    Operand value;
} FixedPiece;

typedef struct Graph {
    Arena *arena;
    Arena *scratch; /* May be released between passes. */
    Program *program;
    Function *function;
    const IrFunction *source;
    bool optimise, is_device, is_single_assignment;
    int register_limit;
    int node_limit; /* Inlining and unrolling stop here. */

    Block *first, *last;
    int node_count;
    ARRAY(Register) registers; /* The arguments come first. */
    ARRAY(FrameSlot) slots;
    ARRAY(FixedPiece) fixed_pieces;

    /* From analyse_flow(). */
    ARRAY(Block *) blocks;
    ARRAY(Loop *) loops; /* Inner ones before those around them. */
} Graph;

#define each_block(block, graph) for (Block *block = (graph)->first; block; block = block->next)

/* The body may remove or move `node`. What it inserts straight after `node` is not visited. */
#define each_node(node, block)                                                                  \
    for (Node *node = (block)->first, *node##_after; node && (node##_after = node->next, true); \
         node = node##_after)

#define each_phi(phi, block) for (Node *phi = (block)->first; phi->is.op == OP_PHI; phi = phi->next)

/* All that a node reads: its operands, its guard and its inputs. */
#define each_operand(operand, node)                                                   \
    for (int operand##_cursor = 0; operand##_cursor != NONE; operand##_cursor = NONE) \
        for (Operand * operand; (operand = next_operand(node, &operand##_cursor));)

#define each_result(result, node)                                     \
    for (int *result = (node)->is.results; result && *result != NONE; \
         result = next_result(&(node)->is, result))

static inline int *next_result(const Instruction *is, int *result)
{
    if (result == &is->results[INLINE_RESULTS - 1])
        return is->more_results;
    return is->more_results && result + 1 == is->more_results + is->more_result_count ? NULL
                                                                                      : result + 1;
}

static inline Operand *next_operand(Node *node, int *cursor)
{
    while (*cursor < INLINE_OPERANDS)
        if (node->is.operands[(*cursor)++].kind != OPERAND_NONE)
            return &node->is.operands[*cursor - 1];
    if (*cursor == INLINE_OPERANDS && (++*cursor, node->guard.kind != OPERAND_NONE))
        return &node->guard;
    int input = (*cursor)++ - INLINE_OPERANDS - 1;
    return input < node->inputs.count ? &node->inputs.items[input].operand : NULL;
}

/* Operands and types. */

#define NO_OPERAND ((Operand){OPERAND_NONE})

static inline bool is_register(Operand operand)
{
    return operand.kind == OPERAND_REGISTER;
}

static inline bool is_immediate(Operand operand)
{
    return operand.kind == OPERAND_IMMEDIATE;
}

static inline bool operands_equal(Operand a, Operand b)
{
    return a.kind == b.kind && a.index == b.index && a.bits == b.bits;
}

static inline Operand result_of(const Node *node)
{
    return in_register(node->is.results[0]);
}

static inline Register *register_of(const Graph *graph, Operand operand)
{
    return &graph->registers.items[operand.index];
}

/* NULL unless `operand` is a register that a node defines. */
static inline Node *definition_of(const Graph *graph, Operand operand)
{
    return is_register(operand) ? register_of(graph, operand)->definition : NULL;
}

/* Of the register that holds the type: 32 or 64. */
static inline int type_bits(ValueType type)
{
    return value_registers(type) == 2 ? 64 : 32;
}

ValueType integer_type(int bytes, bool is_signed);
ValueType unsigned_type(ValueType type);
Operand immediate(ValueType type, uint64_t bits);
int64_t signed_value(ValueType type, uint64_t bits);
/* NONE unless `value` is a power of two. */
int exact_log2(uint64_t value);

/* The definition of `operand` if that is an `op`, or NULL. */
Node *defined_by(const Graph *graph, Operand operand, Opcode op);
bool has_one_use(const Graph *graph, Operand operand);
/* Depends on its operands alone, and only gives a result. */
bool node_is_pure(const Node *node);
/* Pure, and cannot fail whatever its operands are. */
bool node_is_harmless(const Graph *graph, const Node *node);
/* Pure, and one instruction on a real GPU, where a division or a sine is a long sequence. */
bool node_is_cheap(const Node *node);
/* Does more than give results, or must keep its place among other nodes that do. */
bool node_has_effect(const Node *node);
bool guards_are_opposite(const Node *a, const Node *b);
bool is_conditional(const Block *block);
Input *phi_input(const Node *phi, const Block *from);
Node *first_after_phis(const Block *block);
/* Phis and the final branch are not counted. */
int block_size(const Block *block);

/* Editing. Whoever changes successors calls analyse_flow() afterwards. */

int add_register(Graph *graph, ValueType type);
Operand add_slot(Graph *graph, FrameSlot slot);
Block *add_block(Graph *graph, Block *before);
void move_block(Graph *graph, Block *block, Block *before);
void remove_block(Graph *graph, Block *block);
/* Moves `node` and all after it to a new block, which takes over the successors. */
Block *split_block(Graph *graph, Node *node);
/* Puts an empty block, laid out just after `from`, on the edge between the two. */
Block *split_edge(Graph *graph, Block *from, Block *to);
/* Sets each block's `copy`. Edges among the blocks become edges among the copies. */
void copy_blocks(Graph *graph, Block *const *blocks, int count, Block *before);
void redirect(Block *block, const Block *old, Block *new);
/* Tells the phis of `block`'s successors that `block` has taken the place of `old`. */
void inherit_edges(const Block *block, const Block *old);
/* Gives `block` this ending instead of any that it has. */
void end_with_branch(Graph *graph, Block *block, Operand condition, Block *taken, Block *otherwise);
void end_with_jump(Graph *graph, Block *block, Block *target);

Node *append_node(Graph *graph, Block *block, Instruction instruction);
Node *insert_node(Graph *graph, Node *before, Opcode op, ValueType type);
void move_node(Node *node, Node *before);
void remove_node(Graph *graph, Node *node);
/* Gives `node` a new register for its result number `index`. */
Operand add_result(Graph *graph, Node *node, int index);
void add_input(Graph *graph, Node *phi, Operand operand, Block *from);
/* Keeps the result, the place and the span. */
void turn_into_move(Graph *graph, Node *node, Operand value);

/* These insert one instruction before `before`, with its span, and give the new result. */
Operand insert_binary(Graph *graph, Node *before, Opcode op, ValueType type, Operand a, Operand b);
Operand insert_ternary(Graph *graph, Node *before, Opcode op, ValueType type, Operand a, Operand b,
                       Operand c);
Operand insert_compare(Graph *graph, Node *before, Comparison comparison, ValueType type, Operand a,
                       Operand b);
Operand insert_convert(Graph *graph, Node *before, ValueType to, ValueType from, Operand a);
Node *insert_move(Graph *graph, Node *before, int result, Operand value);

/* Control flow (flow.c and loops.c). */

/* Drops unreachable blocks, orders the rest, and finds predecessors, dominators and loops. */
void analyse_flow(Graph *graph);
/* Gives every loop one preheader and one latch; true if that took new blocks. */
bool shape_loops(Graph *graph);
void find_loops(Graph *graph);
bool dominates(const Block *a, const Block *b);
bool loop_contains(const Loop *loop, const Block *block);
bool is_loop_header(const Block *block);
bool is_invariant(const Graph *graph, const Loop *loop, Operand operand);
int loop_size(const Loop *loop);
