/* Chooses and names accesses. Accesses are recorded in the order of time, so those near a cycle are
 * found by bisection and a short look back. */
#include "view/query/access.h"

#include "view/query/values.h"

#include <inttypes.h>

int access_count_at(const Trace *trace, Cycle cycle)
{
    int low = 0, high = trace->accesses.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (trace->issues.items[trace->accesses.items[middle].issue].cycle <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool access_is_of(const AccessRecord *access, AccessFamily family)
{
    switch (family) {
    case FAMILY_BANKS: return access->space == SPACE_SHARED && access->passes > 0;
    case FAMILY_CONSTANT: return access->space == SPACE_CONSTANT && access->passes > 0;
    case FAMILY_SECTORS: return access->sector_count > 0;
    default: return true;
    }
}

const IssueRecord *access_issue(const Moment *at, const AccessRecord *access)
{
    return &at->trace->issues.items[access->issue];
}

const LaneRecord *access_lanes(const Moment *at, const AccessRecord *access)
{
    return &at->trace->lanes.items[access->first_lane];
}

const SectorRecord *access_sectors(const Moment *at, const AccessRecord *access)
{
    return &at->trace->sectors.items[access->first_sector];
}

static const Instruction *access_instruction(const Moment *at, const AccessRecord *access)
{
    return instruction_at(at, access_issue(at, access)->pc);
}

bool access_writes(const Moment *at, const AccessRecord *access)
{
    Opcode op = access_instruction(at, access)->op;
    return op == OP_STORE || op == OP_ATOMIC;
}

static Cycle pass_cycle(const AccessRecord *access, int pass)
{
    return access->first_pass + (Cycle)pass * MAXIMUM(access->pass_interval, 1);
}

Cycle access_end(const Moment *at, const AccessRecord *access)
{
    if (access->sector_count == 0)
        return access->passes ? pass_cycle(access, access->passes) - 1
                              : access_issue(at, access)->cycle;
    Cycle end = 0;
    for (int i = 0; i < access->sector_count; i++)
        end = MAXIMUM(end, access_sectors(at, access)[i].done);
    return end;
}

LaneMask lanes_of_pass(const Moment *at, const AccessRecord *access, int pass)
{
    LaneMask lanes = 0;
    each_lane (lane, access_issue(at, access)->executed)
        if (access_lanes(at, access)[lane].pass == pass)
            lanes |= (LaneMask)1 << lane;
    return lanes;
}

int current_pass(const Moment *at, const AccessRecord *access)
{
    if (at->is_over || at->now >= pass_cycle(access, access->passes))
        return access->passes;
    if (at->now < access->first_pass)
        return NONE;
    return (int)((at->now - access->first_pass) / MAXIMUM(access->pass_interval, 1));
}

static int access_cost(const AccessRecord *access)
{
    return access->sector_count ? access->sector_count : access->passes;
}

/* Of two that cost the same, a load says more: it is what the warp waits for. */
static bool is_costlier(const Moment *at, const AccessRecord *access, const AccessRecord *other)
{
    if (!other || access_cost(access) != access_cost(other))
        return !other || access_cost(access) > access_cost(other);
    return !access_writes(at, access) && access_writes(at, other);
}

static bool is_candidate(const Moment *at, const AccessRecord *access, AccessFamily family,
                         int line)
{
    const IssueRecord *issue = access_issue(at, access);
    return access_is_of(access, family) && (at->scene->warp == NONE || issue->warp == at->warp) &&
           (!line || line_at(at, issue->pc) == line) &&
           (!at->scene->preparation || issue->cycle >= at->scene->axis_start) &&
           (!at->record || at->trace->warps.items[issue->warp].launch >= at->record->launch);
}

/* The scene's line, if it makes such accesses at all; else 0. */
static int line_to_keep_to(const Moment *at, AccessFamily family, int issued)
{
    int end = MINIMUM(issued + RECENT_ACCESSES, at->trace->accesses.count);
    for (int i = MAXIMUM(0, issued - RECENT_ACCESSES); at->scene->line && i < end; i++)
        if (is_candidate(at, &at->trace->accesses.items[i], family, at->scene->line))
            return at->scene->line;
    return 0;
}

const AccessRecord *shown_access(const Moment *at, AccessFamily family)
{
    if (at->scene->hide_outcome)
        return NULL;
    int issued = access_count_at(at->trace, at->now);
    int line = line_to_keep_to(at, family, issued);
    const AccessRecord *latest = NULL, *costliest = NULL, *served = NULL;
    for (int i = issued - 1; i >= MAXIMUM(0, issued - RECENT_ACCESSES); i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        if (!is_candidate(at, access, family, line))
            continue;
        if (!latest)
            latest = access;
        if (is_costlier(at, access, costliest))
            costliest = access;
        /* Passes are served in order, so the oldest that is unfinished has its turn. */
        if (family != FAMILY_SECTORS && current_pass(at, access) < access->passes)
            served = access;
    }
    bool is_resting = at->is_over || !at->record || at->now > at->record->end;
    return served ? served : is_resting || at->is_race ? costliest : latest;
}

int costliest_access(const Moment *at, AccessFamily family)
{
    int most = 0, count = at->trace->accesses.count;
    /* An odd step does not fall in with loops of two or four accesses. */
    for (int i = 0; i < count; i += count / RECENT_ACCESSES | 1)
        if (access_is_of(&at->trace->accesses.items[i], family))
            most = MAXIMUM(most, access_cost(&at->trace->accesses.items[i]));
    return most;
}

Cycle next_access_change(const Scene *scene, Cycle cycle)
{
    enum { UNDER_WAY = 256 };
    const Trace *trace = history_trace(scene->history);
    Cycle next = next_issue(scene, cycle);
    int issued = access_count_at(trace, cycle);
    for (int i = issued - 1; i >= MAXIMUM(0, issued - UNDER_WAY) && next > cycle + 1; i--) {
        const AccessRecord *access = &trace->accesses.items[i];
        for (int pass = 0; access->passes && pass <= access->passes; pass++)
            offer_cycle(&next, cycle, pass_cycle(access, pass));
        for (int j = 0; j < access->sector_count; j++) {
            const SectorRecord *sector = &trace->sectors.items[access->first_sector + j];
            offer_cycle(&next, cycle, sector->done);
            for (int level = 0; level <= sector->served_by; level++)
                offer_cycle(&next, cycle, sector->arrives[level]);
        }
        offer_cycle(&next, cycle, trace->issues.items[access->issue].done);
    }
    return next;
}

static const Site *access_site(const Moment *at, const AccessRecord *access)
{
    int site = access_instruction(at, access)->site;
    return site == NONE ? NULL : &at->program->sites.items[site];
}

Words access_title(const Moment *at, const AccessRecord *access)
{
    const Instruction *instruction = access_instruction(at, access);
    const Site *site = access_site(at, access);
    Words warp = at->is_race ? words("%s", tr(at->phrases, "one warp"))
                             : warp_words(at, access_issue(at, access)->warp);
    Words what = site && site->text && !at->is_race ? words("%s", site->text)
                 : site && site->base && *site->base
                     ? words("%s[" GLYPH_MORE "]", site->base)
                     : words(tr(at->phrases, "on line %d"), instruction->span.line);
    Text title = {0};
    if (instruction->op == OP_ATOMIC)
        say(&title, tr(at->phrases, "%s updates %s"), warp.text, what.text);
    else if (instruction->op == OP_STORE)
        say(&title, tr(at->phrases, "%s stores %s"), warp.text, what.text);
    else
        say(&title, tr(at->phrases, "%s loads %s"), warp.text, what.text);
    Words result = words("%s", text_string(&title));
    text_free(&title);
    return result;
}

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

static const Symbol *symbol_holding(const Moment *at, const Site *site, Address address)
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
static const DataType *element_type(const Moment *at, const Site *site,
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
static bool name_local(const Moment *at, const AccessRecord *access, Address address, Text *name)
{
    int pc = access_issue(at, access)->pc;
    if (access->space != SPACE_LOCAL || !at->launch || pc < at->launch->kernel->first_pc ||
        pc >= at->launch->kernel->end_pc)
        return false;
    array_each (variable, &at->program->variables)
        array_each (place, &variable->placements) {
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
const Texture *parameter_texture(const Moment *at, const Parameter *parameter)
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

bool access_is_fetch(const Moment *at, const AccessRecord *access)
{
    return access_instruction(at, access)->op == OP_TEXTURE;
}

static bool name_texel(const Moment *at, const AccessRecord *access, Address address, Text *name)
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

static void name_by_site(const Moment *at, const AccessRecord *access, Address address, Text *name)
{
    const Site *site = access_site(at, access);
    const Symbol *symbol = symbol_holding(at, site, address);
    const Allocation *allocation = memory_find(system_memory(at->system), address);
    if (symbol && address >= symbol->address) {
        text_append(name, symbol->name);
        type_part(symbol->type, address - symbol->address, access->bytes, name);
    } else if (allocation && site && site->accessed) {
        DataType array = {DATA_ARRAY, .element = element_type(at, site, allocation)};
        text_append(name, site->base && *site->base ? site->base
                          : allocation->name        ? allocation->name
                                                    : "");
        type_part(&array, address - allocation->address, access->bytes, name);
    } else {
        text_format(name, "0x%" PRIx64, address % WINDOW_BYTES);
    }
}

Words element_words(const Moment *at, const AccessRecord *access, int lane)
{
    Address address = access_lanes(at, access)[lane].address;
    Text name = {0};
    if (!name_local(at, access, address, &name) && !name_texel(at, access, address, &name))
        name_by_site(at, access, address, &name);
    Words result = words("%s", text_string(&name));
    text_free(&name);
    return result;
}
