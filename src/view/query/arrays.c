/* Finds a launch's arrays, and lays the trace's recent accesses over them. */
#include "view/query/arrays.h"

#include "view/query/access.h"
#include "view/query/elements.h"
#include "view/query/values.h"
#include "view/query/warps.h"

/* Two parameters may point to one array, which is then listed once. */
static void add_array(Arrays *arrays, const char *name, Address address, const DataType *type,
                      uint64_t bytes)
{
    const DataType *scalar = type_part(type, 0, 0, NULL);
    for (int i = 0; i < arrays->count; i++)
        if (arrays->items[i].address == address)
            return;
    if (!scalar || !scalar->size || scalar->size > sizeof(uint64_t) || bytes < scalar->size ||
        arrays->count == MAX_ARRAYS)
        return;
    bool has_rows = type->kind == DATA_ARRAY && type->element->kind == DATA_ARRAY;
    arrays->items[arrays->count++] =
        (Array){.name = name ? name : "",
                .address = address,
                .type = *type,
                .cell_bytes = (int)scalar->size,
                .cells = (int64_t)(bytes / scalar->size),
                .columns = has_rows ? (int64_t)(type->element->size / scalar->size) : 0,
                .is_shared = address / WINDOW_BYTES == WINDOW_SHARED / WINDOW_BYTES};
}

static void add_pointed_to(const ViewContext *at, Arrays *arrays, const char *name,
                           const DataType *element, Address address)
{
    const Allocation *allocation = memory_find(system_memory(at->system), address);
    if (allocation && element)
        add_array(arrays, name, address, &(DataType){.kind = DATA_ARRAY, .element = element},
                  allocation->address + allocation->size - address);
}

static void add_texture(const ViewContext *at, Arrays *arrays, const Parameter *parameter)
{
    const Texture *texture = parameter_texture(at, parameter);
    const Allocation *allocation =
        texture ? memory_find(system_memory(at->system), texture->address) : NULL;
    int count = arrays->count;
    if (!allocation || !allocation->element)
        return;
    add_pointed_to(at, arrays, parameter->name, allocation->element, texture->address);
    if (arrays->count == count)
        return;
    Array *array = &arrays->items[count];
    array->texture = texture;
    array->columns = (int64_t)texture->pitch / array->cell_bytes;
}

/* Shared arrays are listed with the kernel. Global and constant ones are found through the accesses
 * that name them. */
static void add_symbols(const ViewContext *at, Arrays *arrays)
{
    const Function *kernel = at->launch->kernel;
    array_each (index, &kernel->shared_symbols) {
        const Symbol *symbol = &at->program->symbols.items[*index];
        add_array(arrays, symbol->name, symbol->address, symbol->type,
                  symbol->is_dynamic ? (uint64_t)at->launch->dynamic_shared_bytes : symbol->size);
    }
    for (int pc = kernel->first_pc; pc < kernel->end_pc; pc++) {
        int site = instruction_at(at, pc)->site,
            index = site == NONE ? NONE : at->program->sites.items[site].symbol;
        const Symbol *symbol = index == NONE ? NULL : &at->program->symbols.items[index];
        if (symbol && symbol->name && symbol->space != SPACE_SHARED)
            add_array(arrays, symbol->name, symbol->address, symbol->type, symbol->size);
    }
}

Arrays arrays_of(const ViewContext *at)
{
    Arrays arrays = {0};
    for (int i = 0; !at->launch && at->script && i < at->script->buffers.count; i++)
        add_pointed_to(at, &arrays, at->script->buffers.items[i].name,
                       at->script->buffers.items[i].element, system_buffer_address(at->system, i));
    if (!at->launch)
        return arrays;
    array_each (parameter, &at->launch->kernel->parameters)
        if (parameter->type->kind == DATA_POINTER)
            add_pointed_to(at, &arrays, parameter->name, parameter->type->element,
                           scalar_bits(VALUE_U64, at->launch->arguments + parameter->offset));
        else
            add_texture(at, &arrays, parameter);
    add_symbols(at, &arrays);
    return arrays;
}

bool arrays_have_shared(const Arrays *arrays)
{
    for (int i = 0; i < arrays->count; i++)
        if (arrays->items[i].is_shared)
            return true;
    return false;
}

/* A fetch is recorded at the address that the caches see, which may be in a tile. */
static uint64_t texel_offset(const Texture *texture, Address address)
{
    int64_t texel = texture_texel_at(texture, address), width = MAXIMUM(texture->size[0], 1);
    if (texel == NONE)
        return UINT64_MAX;
    return (uint64_t)(texel / width) * texture->pitch +
           (uint64_t)(texel % width * texture_texel_bytes(texture));
}

int64_t array_cell(const ViewContext *at, const Array *array, const AccessRecord *access, int lane)
{
    Address address = access_lanes(at, access)[lane].address;
    uint64_t offset = array->texture && access_is_fetch(at, access)
                          ? texel_offset(array->texture, address)
                          : address - array->address;
    uint64_t cell = offset / (uint64_t)array->cell_bytes;
    return cell < (uint64_t)array->cells ? (int64_t)cell : NONE;
}

/* A quick test by the first and the last lane, which spares a look at every lane of every access.
 * Shared addresses repeat in each block, so only the followed block counts. */
static bool may_touch(const ViewContext *at, const Array *array, const AccessRecord *access)
{
    const IssueRecord *issue = access_issue(at, access);
    const WarpRecord *warp = &at->trace->warps.items[issue->warp];
    return at->record && warp->launch == at->record->launch && issue->executed &&
           (!array->is_shared || warp->block == at->record->block) &&
           (array_cell(at, array, access, __builtin_ctzll(issue->executed)) != NONE ||
            array_cell(at, array, access, MAX_LANES - 1 - __builtin_clzll(issue->executed)) !=
                NONE);
}

/* An access stays marked after it is done, for as long as its warp runs straight on in the same
 * line. Otherwise a fast one would be gone before anyone had seen it. */
static bool is_current(const ViewContext *at, const AccessRecord *access)
{
    const IssueRecord *issue = access_issue(at, access);
    const IssueRecord *latest = latest_issue(at, issue->warp);
    if (at->is_over || issue->cycle < at->scene->axis.start)
        return false;
    return at->now <= issue->done ||
           (at->now < at->trace->warps.items[issue->warp].end &&
            line_at(at, latest->pc) == line_at(at, issue->pc) && latest->pc >= issue->pc &&
            warp_issue_count(at->trace, issue->warp, at->now) -
                    warp_issue_count(at->trace, issue->warp, issue->cycle) ==
                latest->pc - issue->pc);
}

/* Accesses come in the order of their issue, so the first write that is still under way knows what
 * the cell holds. `part` counts the cells of a lane that moves several. */
static void note_touch(const ViewContext *at, const Array *array, const AccessRecord *access,
                       int lane, int part, CellAccess *touch)
{
    bool writes = access->mode != MODE_READ;
    touch->use = writes ? USE_WRITE : USE_READ;
    touch->is_under_way = !has_come(at, lane_arrival(at, access, lane));
    touch->was_written |= writes && !touch->is_under_way;
    touch->was_defined |= !touch->is_under_way;
    if (part == 0)
        touch->value = access_lanes(at, access)[lane].value;
    if (!writes || (touch->is_under_way && touch->is_stale))
        return;
    touch->is_stale = touch->is_under_way && access->bytes >= array->cell_bytes;
    if (touch->is_stale && access->mode == MODE_UPDATE)
        touch->old_value = touch->value;
    else if (touch->is_stale)
        memcpy(&touch->old_value, lane_overwritten(at, access, lane) + part * array->cell_bytes,
               (size_t)MINIMUM(array->cell_bytes, access->bytes - part * array->cell_bytes));
}

void array_touches(const ViewContext *at, const Array *array, int64_t first, int count,
                   CellAccess *touches)
{
    assert(count > 0 && array->cell_bytes > 0 && array->cell_bytes <= (int)sizeof(uint64_t));
    memset(touches, 0, (size_t)count * sizeof *touches);
    int issued = access_count_at(at->trace, at->revealed);
    for (int i = MAXIMUM(0, issued - RECENT_ACCESSES); i < issued; i++) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        if (!may_touch(at, array, access))
            continue;
        const IssueRecord *issue = access_issue(at, access);
        bool current = is_current(at, access);
        int parts = DIVIDE_UP(access->bytes, array->cell_bytes);
        each_lane (lane, issue->executed) {
            int64_t cell = array_cell(at, array, access, (int)lane);
            for (int part = 0; cell != NONE && part < parts; part++) {
                if (cell + part < first || cell + part >= first + count)
                    continue;
                CellAccess *touch = &touches[cell + part - first];
                note_touch(at, array, access, (int)lane, part, touch);
                touch->is_current = current || touch->is_under_way;
                touch->lanes |= (LaneMask)(current && issue->warp == at->warp) << lane;
            }
        }
    }
}

int64_t array_overrun(const ViewContext *at, const Array *array)
{
    enum { MOST_CELLS_PAST = 32 };
    const Fault *fault = system_fault(at->system);
    if (!fault || fault->access.problem != PROBLEM_OUT_OF_BOUNDS ||
        fault->access.array_bytes / (uint64_t)array->cell_bytes != (uint64_t)array->cells)
        return NONE;
    uint64_t cell = (fault->access.address - array->address) / (uint64_t)array->cell_bytes;
    return cell - (uint64_t)array->cells < MOST_CELLS_PAST ? (int64_t)cell : NONE;
}

int64_t array_focus(const ViewContext *at, const Array *array)
{
    if (array_overrun(at, array) != NONE)
        return array_overrun(at, array);
    int issued = access_count_at(at->trace, at->revealed);
    int lane = at->scene->highlights.lanes ? first_lane(at->scene->highlights.lanes) : at->lane;
    for (int i = issued - 1; i >= MAXIMUM(0, issued - RECENT_ACCESSES); i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        const IssueRecord *issue = access_issue(at, access);
        if (issue->warp == at->warp && has_lane(issue->executed, lane) &&
            array_cell(at, array, access, lane) != NONE)
            return array_cell(at, array, access, lane);
    }
    return 0;
}

/* Shared memory goes with its block; after that, the trace still knows what was put there. */
bool array_value(const ViewContext *at, const Array *array, int64_t cell, const CellAccess *touch,
                 int width, ShortString *out)
{
    uint64_t offset = (uint64_t)cell * (uint64_t)array->cell_bytes, bytes = 0;
    const DataType *scalar = type_part(&array->type, offset, 0, NULL);
    const Warp *warp = live_warp(at, at->warp);
    if (!scalar || value_bytes(scalar->value) == 0)
        return false;
    uint64_t size = (uint64_t)value_bytes(scalar->value),
             inside = (array->address + offset) % WINDOW_BYTES;
    if (touch->is_stale && size == (uint64_t)array->cell_bytes) {
        bytes = touch->old_value;
    } else if (!array->is_shared) {
        if (!memory_read(system_memory(at->system), at->trace->device, array->address + offset,
                         &bytes, size))
            return false;
    } else if (warp && inside + size <= (uint64_t)warp->block->shared_bytes) {
        memcpy(&bytes, warp->block->shared + inside, size);
    } else if (touch->use) {
        bytes = touch->value;
    } else {
        return false;
    }
    /* Shared memory starts with no defined value, so an untouched zero is not shown as one. */
    if (array->is_shared && !bytes && !touch->was_defined)
        return false;
    *out = value_text(scalar->value, scalar_bits(scalar->value, &bytes), width);
    return true;
}
