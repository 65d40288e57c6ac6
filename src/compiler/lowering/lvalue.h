/* Lvalues: places in memory, and reading and writing them. */
#pragma once

#include "compiler/lowering/emit.h"

/* The offset is kept apart from the base for as long as possible, since an access adds a constant
 * to its address for free. */
typedef struct Lvalue {
    Operand base;
    int64_t offset;
    Type *type;
    const Member *member; /* Set if it is a bit-field. */
    const Node *node;     /* As the source wrote it, or NULL. */
    int alignment;        /* Of `base`, as the struct around this promises; or 0. */
    bool is_packed;       /* It is part of a packed struct, so it may be misaligned. */
} Lvalue;

/* The address of a new slot. `variable` is the program's, or NONE. */
Operand slot_new(FunctionBuilder *builder, uint64_t size, int alignment, int variable);
/* Says that a local object needs no slot, since it already lies at this address. */
void object_live_at(FunctionBuilder *builder, const Object *object, Operand address);
/* A local object gets its slot when it is first asked for. */
Lvalue object_lvalue(FunctionBuilder *builder, const Object *object, Span span);
Lvalue scratch_lvalue(FunctionBuilder *builder, Type *type);
Lvalue lvalue_at(Lvalue whole, int64_t offset, Type *type);
Operand lvalue_address(FunctionBuilder *builder, Lvalue place, Span span);

/* For scalars. */
Operand lvalue_load(FunctionBuilder *builder, Lvalue place, Span span);
void lvalue_store(FunctionBuilder *builder, Lvalue place, Operand value, Span span);
/* For any type. */
void lvalue_copy(FunctionBuilder *builder, Lvalue to, Lvalue from, Span span);
void lvalue_clear(FunctionBuilder *builder, Lvalue place, Span span);
