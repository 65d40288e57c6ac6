/* Operands and their types: making them, comparing them, and finding what defines them. */
#pragma once

#include "compiler/ir/graph.h"

#define NO_OPERAND ((Operand){.kind = OPERAND_NONE})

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

static inline Operand result_of(const IrNode *node)
{
    return in_register(node->instruction.results[0]);
}

static inline VirtualRegister *register_of(const FlowGraph *graph, Operand operand)
{
    return &graph->registers.items[operand.index];
}

/* NULL unless `operand` is a register that a node defines. */
static inline IrNode *definition_of(const FlowGraph *graph, Operand operand)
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

static inline Operand immediate(ValueType type, uint64_t bits)
{
    return (Operand){.kind = OPERAND_IMMEDIATE, .bits = bits & low_bits(type_bits(type))};
}

int64_t signed_value(ValueType type, uint64_t bits);
/* NONE unless `value` is a power of two. */
int exact_log2(uint64_t value);
