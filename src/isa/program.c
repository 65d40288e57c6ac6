/* Looking things up in a compiled program. */
#include "isa/program.h"

void program_free(Program *program)
{
    if (!program)
        return;
    /* The program lives in its own arena. */
    Arena arena = program->arena;
    arena_free(&arena);
}

int program_find_kernel(const Program *program, const char *name)
{
    int found = NONE;
    for (int i = 0; i < program->functions.count; i++) {
        const Function *function = &program->functions.items[i];
        if (function->kind != FUNCTION_KERNEL)
            continue;
        if (string_equal(function->full_name, name))
            return i;
        if (found == NONE && string_equal(function->name, name))
            found = i;
    }
    return found;
}

int program_find_symbol(const Program *program, const char *name)
{
    for (int i = 0; i < program->symbols.count; i++) {
        const char *known = program->symbols.items[i].name;
        if (known && string_equal(known, name))
            return i;
    }
    return NONE;
}

const Function *program_function_at(const Program *program, int pc)
{
    array_each (function, &program->functions)
        if (pc >= function->first_pc && pc < function->end_pc)
            return function;
    return NULL;
}
