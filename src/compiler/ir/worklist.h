/* A queue of functions for walking the call graph. Each joins it at most once. */
#pragma once

#include "compiler/ir/ir.h"

typedef struct Worklist {
    Arena *arena;
    bool *has;            /* For each function of the module. */
    ARRAY(int) functions; /* It may grow while it is walked, so walk it by index. */
} Worklist;

static inline Worklist worklist_new(const IrModule *module)
{
    return (Worklist){.arena = module->arena,
                      .has = arena_array(module->arena, bool, module->functions.count)};
}

static inline void worklist_add(Worklist *list, int function)
{
    if (!list->has[function])
        arena_push(list->arena, &list->functions, function);
    list->has[function] = true;
}

static inline void worklist_clear(Worklist *list)
{
    array_each (function, &list->functions)
        list->has[*function] = false;
    list->functions.count = 0;
}
