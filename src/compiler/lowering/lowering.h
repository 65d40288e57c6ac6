/* What lowering's files share.
 *
 * Lowering starts from the entry and the kernels, and turns each function that they reach into
 * the plainest possible instructions: every variable is a slot, and every use of one is a load or
 * a store. Making that fast is the optimiser's job. After an error it carries on, but quietly. */
#pragma once

#include "compiler/ast/tree.h"
#include "compiler/ir/ir.h"

/* Lowering recurses once for each level of the tree, and `a + b + c + ...` is a level a term. */
enum { MAX_TREE_DEPTH = 2000 };

typedef struct Pending {
    Routine *routine;
    Side side;
    Span reason; /* The user's line that led to it. */
} Pending;

/* Initial bytes that may still hold the evaluator's pointers. */
typedef struct Unrelocated {
    uint8_t *bytes;
    const Object *object;
    Side side;
} Unrelocated;

typedef struct Lowering {
    IrModule *module;
    Program *program;
    Arena *arena;
    Diagnostics *diagnostics;
    Unit *units[2];         /* By Side; the same unless the file asks about __CUDA_ARCH__. */
    ARRAY(Pending) pending; /* In step with the program's functions. */
    ARRAY(Unrelocated) unrelocated;
    Map strings[2];
    const DataType *basics[TYPE_ENUM];
    uint64_t used_bytes[SPACE_HOST + 1];
    Span reason;
    int visit, type_depth;
    bool is_optimising, has_failed;
} Lowering;

typedef struct Cleanup {
    const Object *object;
    int flag; /* NONE, or a register that says whether the object was made. */
    bool is_temporary;
} Cleanup;

/* Where break or continue goes, and how many cleanups are still due there. */
typedef struct Exit {
    int label, cleanups;
} Exit;

/* The function being lowered. */
typedef struct Emitter {
    Lowering *lowering;
    Routine *routine;
    Side side;
    int index;
    IrFunction function;
    ARRAY(Operand) homes; /* The address of each of its objects. */
    ARRAY(Cleanup) cleanups;
    Exit on_break, on_continue;
    Operand result_address, old, operand;
    int label_count, depth;
    int conditional_depth; /* Inside ?:, && or ||. */
    int expression_start;  /* The first instruction of the full expression. */
    /* What the access being emitted is assigned to, and the one about to be lowered. */
    const char *destination, *next_destination;
} Emitter;

typedef struct FullExpression {
    int cleanups, conditional_depth, start;
} FullExpression;

typedef struct Place {
    Operand base;
    int64_t offset;
    Type *type;
    const Member *member; /* Set if it is a bit-field. */
    const Node *node;     /* As the source wrote it, or NULL. */
    int alignment;        /* Of `base`, as the struct around this promises; or 0. */
    bool is_packed;       /* It is part of a packed struct, so it may be misaligned. */
} Place;

/* module.c */
/* `units` is indexed by Side. False after an error. */
bool lower_module(IrModule *module, Unit *units[2], const CompileOptions *options,
                  Diagnostics *diagnostics);
void lowering_fail(Lowering *lowering, Span span, const char *format, ...) PRINTF_LIKE(3);
/* The program's function for a call from `side`; it is lowered later. */
int function_index(Lowering *lowering, Routine *wanted, Side side, Span span);
Address function_address(Lowering *lowering, Routine *routine, Side side, Span span);
int service_index(Lowering *lowering, const char *name);

/* symbols.c */
int symbol_for_object(Lowering *lowering, Object *object, Side side, Span span);
int symbol_for_string(Lowering *lowering, const Node *string, Side side);
void symbols_relocate(Lowering *lowering);

/* describe.c */
const DataType *describe_type(Lowering *lowering, Type *type);
int describe_variable(Lowering *lowering, Object *object);
/* These give NONE for what is not worth describing. */
int describe_site(Emitter *emitter, const Node *place, const char *destination);
int describe_pointee(Emitter *emitter, const Node *pointer);
/* True for a load, perhaps converted, and nothing more. */
bool is_plain_read(const Node *value);
const char *describe_destination(Emitter *emitter, const Node *place, const Node *value);

/* emit.c */
Operand operand_immediate(uint64_t bits);
int emit_register(Emitter *emitter, ValueType type);
void emit(Emitter *emitter, Instruction instruction);
Operand emit_giving(Emitter *emitter, Instruction instruction, ValueType result);
Operand emit_binary(Emitter *emitter, Opcode op, ValueType type, Operand a, Operand b, Span span);
Operand emit_operation(Emitter *emitter, const Node *node, Operand left, Operand right);
Operand emit_compare(Emitter *emitter, Comparison comparison, ValueType type, Operand a, Operand b,
                     Span span);
Operand emit_element_address(Emitter *emitter, Operand pointer, Operand index, ValueType index_type,
                             uint64_t scale, Span span);
void emit_move(Emitter *emitter, int result, Operand value, Span span);
Operand emit_conversion(Emitter *emitter, Operand value, Type *from, Type *to, Span span);
int emit_new_label(Emitter *emitter);
void emit_label(Emitter *emitter, int label, int unrolling, Span span);
void emit_return(Emitter *emitter, Operand value, Span span);
void emit_jump(Emitter *emitter, int label, Span span);
void emit_branch(Emitter *emitter, Operand condition, bool when, int label, Span span);
/* False, after a report, if the tree is too deep to go on. Otherwise pair it with emit_ascend. */
bool emit_descend(Emitter *emitter, const Node *node);
void emit_ascend(Emitter *emitter);

/* place.c */
Operand slot_new(Emitter *emitter, uint64_t size, int alignment, int variable);
void object_live_at(Emitter *emitter, Object *object, Operand address);
Place object_place(Emitter *emitter, Object *object, Span span);
Place scratch_place(Emitter *emitter, Type *type);
Place place_at(Place whole, int64_t offset, Type *type);
Operand place_address(Emitter *emitter, Place place, Span span);
Operand place_load(Emitter *emitter, Place place, Span span);
void place_store(Emitter *emitter, Place place, Operand value, Span span);
void place_copy(Emitter *emitter, Place to, Place from, Span span);
void place_clear(Emitter *emitter, Place place, Span span);

/* expressions.c */
Place lower_place(Emitter *emitter, const Node *node);
Operand lower_value(Emitter *emitter, const Node *node);
void lower_into(Emitter *emitter, Place place, const Node *value);
/* Goes to `label` if the condition's truth is `when`. */
void lower_branch(Emitter *emitter, const Node *condition, bool when, int label);

/* calls.c. `destination` is for a class that is returned or constructed; otherwise NULL. */
Operand lower_call(Emitter *emitter, const Node *call, const Place *destination);
void lower_function(Lowering *lowering, int index);

/* statements.c */
/* A statement, or an expression whose value is not wanted. Accepts NULL. */
void lower_effect(Emitter *emitter, const Node *node);
/* The temporaries made between these two calls die at the second. */
FullExpression full_expression_begin(Emitter *emitter);
void full_expression_end(Emitter *emitter, FullExpression outer);
void cleanup_push(Emitter *emitter, const Object *object, bool is_temporary);
