/* Finds the array that an access names, from the Site that the compiler left for it. */
#include "memory/bounds.h"

/* Of any number of dimensions. */
static bool is_array_of_numbers(const DataType *type)
{
    return type && type->kind == DATA_ARRAY && type->size > 0 &&
           (type->element->kind == DATA_SCALAR || is_array_of_numbers(type->element));
}

LocalArray local_array_of(const Program *program, const Instruction *instruction, bool is_write)
{
    int site = instruction_site(instruction, is_write);
    if (program->is_optimised || site == NONE || program->sites.items[site].variable == NONE)
        return (LocalArray){0};
    const Variable *variable = &program->variables.items[program->sites.items[site].variable];
    int pc = (int)(instruction - program->code.items);
    array_each (at, &variable->placements)
        if (pc >= at->first_pc && pc < at->end_pc && at->where.kind == OPERAND_FRAME &&
            is_array_of_numbers(variable->type) && (uint64_t)at->size == variable->type->size)
            return (LocalArray){
                .variable = variable, .start = at->where.bits, .end = at->where.bits + at->size};
    return (LocalArray){0};
}

const FrameObject *frame_object_near(const Function *function, int64_t offset)
{
    const FrameObject *best = NULL;
    int64_t least = INT64_MAX;
    array_each (object, &function->frame_objects) {
        int64_t distance = distance_from(object->offset, object->size, offset);
        if (distance >= least)
            break;
        /* A red zone belongs to a variable, and not to a temporary beside it. */
        if (distance == 0 || object->variable != NONE) {
            best = object;
            least = distance;
        }
    }
    return best;
}

Region *region_for(const Memory *memory, const Program *program, const Instruction *instruction,
                   bool is_write, int device, Address address)
{
    uint64_t size = instruction_access_bytes(instruction);
    int site = instruction_site(instruction, is_write);
    int symbol = site == NONE ? NONE : program->sites.items[site].symbol;
    Region *region = region_find(memory, address);
    bool is_fine = region && region_holds(region, address, size) &&
                   region_is_reachable(memory, region, device, is_write) &&
                   (symbol == NONE || region->symbol == &program->symbols.items[symbol]);
    return is_fine ? region : NULL;
}

Extent region_extent(const Memory *memory, Address address)
{
    const Region *region = region_find(memory, address);
    return region && region_holds(region, address, 1)
               ? (Extent){.start = region->address, .size = region->allocation.size}
               : (Extent){0};
}
