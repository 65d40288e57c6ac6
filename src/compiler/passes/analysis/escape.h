/* Escape analysis of the frame's slots: how each is accessed, and whether its address gets away. */
#pragma once

#include "compiler/ir/graph.h"

/* A slot of more bytes could never fit in a thread's 255 registers. */
enum { MAX_PROMOTED_BYTES = 1024 };

typedef struct SlotShape {
    uint8_t *types; /* For each byte, the widest ValueType that it is accessed in. May be NULL. */
    int stores;
    Operand stored; /* By the last of them, if that wrote the whole slot. */
    bool escapes;   /* It is used in a way that only memory allows. */
} SlotShape;

/* One for each slot, in scratch memory. */
SlotShape *analyse_slots(FlowGraph *graph);
/* Notes an access of `type` at a FRAME operand. */
void shape_add(FlowGraph *graph, SlotShape *shapes, Operand address, ValueType type);
/* True for a plain load or store at a constant place in a slot. */
bool is_slot_access(const IrNode *node);
/* The address of one of the values that such an access moves. */
Operand element_address(const Instruction *access, int element);
