/* Appending instructions to the function being lowered. */
#pragma once

#include "compiler/lowering/context.h"

/* Finished parts of an object that is still being built: `count` of `type`, one after another. */
typedef struct BuiltParts {
    Operand address, count;
    Type *type;
} BuiltParts;

/* What is due to run when control leaves: see cleanups.c. It has an `action` or `parts`, or else
 * only marks a place. */
typedef struct Cleanup {
    const Object *object; /* Whose life it ends; may be NULL. */
    const Node *action;
    BuiltParts parts;
    int flag; /* NONE, or a register that says whether the object was made. */
    bool is_temporary, is_only_for_throw;
    bool has_run;    /* On the way out that is being emitted. */
    int handlers;    /* The label of a try block's, or NONE. */
    int landing_pad; /* The label of code that unwinds from here, or NONE if there is none yet. */
} Cleanup;

/* Where a jump goes, and how many cleanups are still due there. */
typedef struct JumpTarget {
    int label, cleanups;
} JumpTarget;

typedef struct FunctionBuilder {
    Lowering *lowering;
    const Routine *routine;
    Side side;
    IrFunction function;
    int label_count;
    int depth; /* Of the node being lowered. */

    ARRAY(Operand) homes;     /* The address of each local object. */
    SideTable home_of_object; /* Into `homes`. */
    Operand result_address;   /* Where a returned class goes. */

    /* For statements. */
    SideTable label_of_node;
    JumpTarget on_break, on_continue;

    /* For cleanups. */
    ARRAY(Cleanup) cleanups;
    int conditional_depth; /* Inside ?:, && or ||. */
    int expression_start;  /* The first instruction of the full expression. */

    /* For unwinding. */
    bool may_be_caught; /* A try block may be open, here or in a caller. */
    bool is_unwinding;
    int exception; /* NONE, or the register that holds the exception while cleanups run. */

    /* For expressions. */
    Operand old, operand; /* The values of NODE_OLD and NODE_OPERAND. */
    /* What the access being emitted is assigned to, and the one about to be lowered. */
    const char *destination, *next_destination;

    /* For instrumentation: a place whose address alone is wanted, and an address that is sure to be
     * accessed. */
    const Node *unaccessed, *accessed_address;
} FunctionBuilder;

static inline Operand operand_immediate(uint64_t bits)
{
    return (Operand){.kind = OPERAND_IMMEDIATE, .bits = bits};
}

static inline Operand operand_symbol(int symbol)
{
    return (Operand){.kind = OPERAND_SYMBOL, .index = symbol};
}

int emit_register(FunctionBuilder *builder, ValueType type);
void emit(FunctionBuilder *builder, Instruction instruction);
void emit_move(FunctionBuilder *builder, int result, Operand value, Span span);

/* These give the result, in a new register. */
Operand emit_giving(FunctionBuilder *builder, Instruction instruction, ValueType result);
Operand emit_binary(FunctionBuilder *builder, Opcode op, ValueType type, Operand a, Operand b,
                    Span span);
Operand emit_compare(FunctionBuilder *builder, Comparison comparison, ValueType type, Operand a,
                     Operand b, Span span);
Operand emit_element_address(FunctionBuilder *builder, Operand pointer, Operand index,
                             ValueType index_type, uint64_t scale, Span span);
/* Gives `value` itself where the bits stay the same. */
Operand emit_conversion(FunctionBuilder *builder, Operand value, Type *from, Type *to, Span span);

/* Widens or narrows an integer, if the two types take different numbers of registers. */
Operand emit_resized(FunctionBuilder *builder, Operand value, ValueType from, ValueType to,
                     Span span);

/* A label is made first and placed later, so that a branch can go forward to it. */
int emit_new_label(FunctionBuilder *builder);
void emit_label(FunctionBuilder *builder, int label, Span span);
void emit_loop_label(FunctionBuilder *builder, int label, int unrolling, Span span);
void emit_jump(FunctionBuilder *builder, int label, Span span);
/* Goes to `label` if the condition's truth is `when`. */
void emit_branch(FunctionBuilder *builder, Operand condition, bool when, int label, Span span);
void emit_return(FunctionBuilder *builder, Operand value, Span span);

/* False after an error, or if the tree is too deep to go on. Otherwise pair it with emit_ascend. */
bool emit_descend(FunctionBuilder *builder, const Node *node);
void emit_ascend(FunctionBuilder *builder);
