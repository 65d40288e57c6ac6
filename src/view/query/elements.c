/* An address is tried as part of a local array, then as a texel, then as part of a symbol or an
 * allocation. */
#include "view/query/elements.h"

#include "view/query/access.h"
#include "view/query/values.h"

#include <inttypes.h>

const DataType *type_part(const DataType *type, uint64_t offset, uint64_t least_bytes, Text *path)
{
    if (!type || (type->kind != DATA_ARRAY && type->kind != DATA_STRUCT))
        return type && type->kind != DATA_OTHER ? type : NULL;
    if (type->size && type->size <= least_bytes)
        return type;
    if (type->kind == DATA_ARRAY && type->element && type->element->size) {
        if (path)
            text_format(path, "[%" PRIu64 "]", offset / type->element->size);
        return type_part(type->element, offset % type->element->size, least_bytes, path);
    }
    array_each (member, &type->members) {
        if (offset < (uint64_t)member->offset || offset >= member->offset + member->type->size)
            continue;
        if (path)
            text_format(path, ".%s", member->name);
        return type_part(member->type, offset - member->offset, least_bytes, path);
    }
    return NULL;
}

/* The compiler often knows which variable an access names. Otherwise the address tells, and a
 * dynamic shared array, which has no size, takes all that lies after its start. */
static const Symbol *symbol_holding(const ViewContext *at, const Site *site, Address address)
{
    if (site && site->symbol != NONE)
        return &at->program->symbols.items[site->symbol];
    if (address / WINDOW_BYTES == WINDOW_SHARED / WINDOW_BYTES && at->launch)
        array_each (index, &at->launch->kernel->shared_symbols) {
            const Symbol *symbol = &at->program->symbols.items[*index];
            if (address >= symbol->address &&
                (symbol->is_dynamic || address < symbol->address + symbol->size))
                return symbol;
        }
    return NULL;
}

/* As the kernel sees it: a buffer of floats may be passed for one of structs. */
static const DataType *element_type(const ViewContext *at, const Site *site,
                                    const Allocation *allocation)
{
    if (at->launch && site->base)
        array_each (parameter, &at->launch->kernel->parameters)
            if (parameter->name && string_equal(parameter->name, site->base) &&
                parameter->type->kind == DATA_POINTER && parameter->type->element)
                return parameter->type->element;
    return allocation->element ? allocation->element : site->accessed;
}

/* Only a kernel's own frame has a known place: the start of the thread's local memory. */
static bool name_local(const ViewContext *at, const AccessRecord *access, Address address,
                       Text *name)
{
    int pc = access_issue(at, access)->pc;
    if (access->space != SPACE_LOCAL || !at->launch || pc < at->launch->kernel->first_pc ||
        pc >= at->launch->kernel->end_pc)
        return false;
    array_each (variable, &at->program->variables)
        array_each (place, &variable->placements) {
            /* An address before the variable wraps round to a huge offset, so one comparison tests
             * both ends. */
            uint64_t inside = address % WINDOW_BYTES - place->where.bits;
            if (place->where.kind != OPERAND_FRAME || pc < place->first_pc || pc >= place->end_pc ||
                inside >= (uint64_t)place->size)
                continue;
            text_append(name, variable->name);
            type_part(variable->type, (uint64_t)place->offset + inside, access->bytes, name);
            return true;
        }
    return false;
}

/* A texture object is a plain integer, so it is taken for one only in a kernel that fetches. */
const Texture *parameter_texture(const ViewContext *at, const Parameter *parameter)
{
    const Function *kernel = at->launch->kernel;
    if (parameter->type->kind != DATA_SCALAR || parameter->type->value != VALUE_U64)
        return NULL;
    const Texture *texture =
        texture_find(system_memory(at->system),
                     scalar_bits(VALUE_U64, at->launch->arguments + parameter->offset));
    for (int pc = kernel->first_pc; texture && pc < kernel->end_pc; pc++)
        if (instruction_at(at, pc)->op == OP_TEXTURE)
            return texture;
    return NULL;
}

static bool name_texel(const ViewContext *at, const AccessRecord *access, Address address,
                       Text *name)
{
    if (!at->launch || !access_is_fetch(at, access))
        return false;
    array_each (parameter, &at->launch->kernel->parameters) {
        const Texture *texture = parameter_texture(at, parameter);
        int64_t texel = texture ? texture_texel_at(texture, address) : NONE;
        if (texel == NONE)
            continue;
        text_append(name, parameter->name ? parameter->name : "");
        if (texture->size[1] > 1)
            text_format(name, "[%" PRId64 "][%" PRId64 "]", texel / texture->size[0],
                        texel % texture->size[0]);
        else
            text_format(name, "[%" PRId64 "]", texel);
        return true;
    }
    return false;
}

static void name_by_site(const ViewContext *at, const AccessRecord *access, Address address,
                         Text *name)
{
    const Site *site = access_site(at, access);
    const Symbol *symbol = symbol_holding(at, site, address);
    const Allocation *allocation = memory_find(system_memory(at->system), address);
    if (symbol && address >= symbol->address) {
        text_append(name, symbol->name);
        type_part(symbol->type, address - symbol->address, access->bytes, name);
    } else if (allocation && site && site->accessed) {
        DataType array = {.kind = DATA_ARRAY, .element = element_type(at, site, allocation)};
        text_append(name, site->base && *site->base ? site->base
                          : allocation->name        ? allocation->name
                                                    : "");
        type_part(&array, address - allocation->address, access->bytes, name);
    } else {
        text_format(name, "0x%" PRIx64, address % WINDOW_BYTES);
    }
}

ShortString element_text(const ViewContext *at, const AccessRecord *access, int lane)
{
    Address address = access_lanes(at, access)[lane].address;
    Text name = {0};
    if (!name_local(at, access, address, &name) && !name_texel(at, access, address, &name))
        name_by_site(at, access, address, &name);
    ShortString result = short_format("%s", text_string(&name));
    text_free(&name);
    return result;
}

/* A struct is moved as plain bits, so the source's type comes before the instruction's. */
ShortString lane_value_text(const ViewContext *at, const AccessRecord *access, int lane, int width)
{
    const Site *site = access_site(at, access);
    const DataType *scalar = site ? type_part(site->accessed, 0, 0, NULL) : NULL;
    ValueType type = access_instruction(at, access)->type;
    if (scalar && scalar->kind == DATA_SCALAR && value_bytes(scalar->value) == value_bytes(type))
        type = scalar->value;
    return value_text(type, access_lanes(at, access)[lane].value, width);
}
