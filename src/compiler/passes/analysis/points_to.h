/* Points-to analysis: which object, and so which address space, each access goes to. */
#pragma once

#include "compiler/ir/graph.h"

/* Sets the `space` of each generic access and its node's `objects`, where they can be known. */
void infer_address_spaces(FlowGraph *graph);
/* The index of the kernel's parameter that holds byte `offset` of its arguments, or NONE. */
int parameter_at(const FlowGraph *graph, int offset);

static inline bool same_object(MemoryObject a, MemoryObject b)
{
    return a.kind == b.kind && a.index == b.index;
}
