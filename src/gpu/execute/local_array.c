/* Looks the name in an access up among the variables that are in scope there. */
#include "gpu/execute/local_array.h"

static bool is_in_scope(const Variable *variable, const Site *site)
{
    return variable->span.source == site->span.source && variable->span.line <= site->span.line &&
           site->span.line <= variable->last_line && string_equal(variable->name, site->base);
}

static bool is_array_of_numbers(const DataType *type)
{
    return type && type->kind == DATA_ARRAY && type->size > 0 &&
           (type->element->kind == DATA_SCALAR || is_array_of_numbers(type->element));
}

LocalArray local_array_of(const Program *program, const Instruction *instruction, bool is_write)
{
    LocalArray found = {0};
    int index = instruction_site(instruction, is_write);
    const Site *site = index == NONE ? NULL : &program->sites.items[index];
    if (program->is_optimised || !site || site->symbol != NONE ||
        !string_starts_with(site->text, site->base) || site->text[strlen(site->base)] != '[')
        return found;
    int pc = (int)(instruction - program->code.items);
    array_each (variable, &program->variables) {
        if (!is_in_scope(variable, site))
            continue;
        array_each (at, &variable->placements) {
            if (pc < at->first_pc || pc >= at->end_pc)
                continue;
            /* Where two variables have the name, either may be meant. */
            if (found.variable || at->where.kind != OPERAND_FRAME ||
                !is_array_of_numbers(variable->type) || (uint64_t)at->size != variable->type->size)
                return (LocalArray){0};
            found = (LocalArray){variable, at->where.bits, at->where.bits + at->size};
        }
    }
    return found;
}
