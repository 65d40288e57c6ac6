/* Reads variables, and the small expressions that name a part of one: a[i], p.x, p->x, *p. */
#include "view/query/values.h"

#include "base/suggest.h"

#include <ctype.h>
#include <inttypes.h>

/* A value's parts beyond these are left out, and an index may hold only so many others. */
enum { MOST_PARTS = 8, MOST_NESTING = 8 };

/* Where a value is: in a variable, or else at an address. */
typedef struct Reference {
    const Variable *variable;
    uint64_t offset; /* Or the address. */
    const DataType *type;
} Reference;

typedef struct Reader {
    const Moment *at;
    const Warp *warp;
    int lane, pc;
    const char *cursor;
    Text *problem;
} Reader;

uint64_t scalar_bits(ValueType type, const void *bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, (size_t)value_bytes(type));
    if (type == VALUE_S8 || type == VALUE_S16) {
        uint32_t sign = type == VALUE_S8 ? 0x80 : 0x8000;
        return ((uint32_t)bits ^ sign) - sign;
    }
    return bits;
}

int lane_pc(const Moment *at, int lane)
{
    const Warp *warp = live_warp(at, at->warp);
    return warp ? warp_lane_pc(warp, lane) : NONE;
}

bool variable_is_placed(const Variable *variable, int first_pc, int end_pc)
{
    array_each (placement, &variable->placements)
        if (placement->first_pc < end_pc && placement->end_pc > first_pc)
            return true;
    return false;
}

static bool read_memory(const Reader *reader, Address address, ValueType type, uint64_t *bits)
{
    const Moment *at = reader->at;
    uint8_t bytes[sizeof *bits];
    if (!warp_read_memory(system_executor(at->system, at->trace->device), reader->warp,
                          reader->lane, address, bytes, (uint64_t)value_bytes(type)))
        return false;
    *bits = scalar_bits(type, bytes);
    return true;
}

static bool read_scalar(const Reader *reader, Reference reference, uint64_t *bits)
{
    const Executor *executor = system_executor(reader->at->system, reader->at->trace->device);
    ValueType type = reference.type->value;
    if (!reference.variable)
        return read_memory(reader, reference.offset, type, bits);
    array_each (placement, &reference.variable->placements) {
        uint64_t inside = reference.offset - (uint64_t)placement->offset;
        if (reader->pc < placement->first_pc || reader->pc >= placement->end_pc ||
            inside >= (uint64_t)placement->size)
            continue;
        bool is_address =
            placement->where.kind == OPERAND_FRAME ||
            (placement->where.kind == OPERAND_SYMBOL && reference.type->kind != DATA_POINTER);
        *bits = warp_read_operand(executor, reader->warp, reader->lane, placement->where,
                                  is_address ? VALUE_U64 : type);
        return !is_address || read_memory(reader, *bits + inside, type, bits);
    }
    return false;
}

static void write_pointer(const Moment *at, const DataType *type, Address address, Text *out)
{
    const Allocation *allocation = memory_find(system_memory(at->system), address);
    if (allocation && allocation->name && type->element && type->element->size)
        text_format(out, "&%s[%" PRIu64 "]", allocation->name,
                    (address - allocation->address) / type->element->size);
    else
        text_format(out, "0x%" PRIx64, address);
}

static bool write_value(const Reader *reader, Reference reference, int width, Text *out)
{
    const DataType *type = reference.type;
    if (type->kind == DATA_SCALAR || type->kind == DATA_POINTER) {
        uint64_t bits = 0;
        bool is_known = read_scalar(reader, reference, &bits);
        if (is_known && type->kind == DATA_POINTER)
            write_pointer(reader->at, type, bits, out);
        else
            text_append(out, is_known ? value_words(type->value, bits, width).text : "?");
        return is_known;
    }
    uint64_t count = type->kind == DATA_ARRAY ? type->count : (uint64_t)type->members.count;
    bool is_known = false;
    text_append(out, "{");
    for (uint64_t i = 0; i < MINIMUM(count, MOST_PARTS) && out->length < WORDS_BYTES; i++) {
        Reference part = reference;
        part.type = type->kind == DATA_ARRAY ? type->element : type->members.items[i].type;
        part.offset += type->kind == DATA_ARRAY ? i * part.type->size
                                                : (uint64_t)type->members.items[i].offset;
        text_append(out, i ? ", " : "");
        is_known |= write_value(reader, part, width, out);
    }
    text_append(out, count > MOST_PARTS ? ", …}" : "}");
    return is_known;
}

/* The machine fills a register when the load is issued; the reader is not to see it until the
 * value has arrived. Returns the cycles until then, or 0. */
static Cycle cycles_until_loaded(const Moment *at, const Variable *variable, int lane)
{
    enum { ISSUES_LOOKED_AT = 64 };
    int end = variable ? warp_issue_count(at->trace, at->warp, at->now) : 0;
    for (int i = end - 1; i >= MAXIMUM(0, end - ISSUES_LOOKED_AT); i--) {
        const IssueRecord *issue = &at->trace->issues.items[at->record->issues.items[i]];
        int written = instruction_at(at, issue->pc)->variable;
        if (issue->access != NONE && issue->done > at->now && has_lane(issue->executed, lane) &&
            written != NONE && variable == &at->program->variables.items[written])
            return issue->done - at->now;
    }
    return 0;
}

bool variable_words(const Moment *at, const Variable *variable, int lane, int width, Words *out)
{
    Reader reader = {at, live_warp(at, at->warp), lane, lane_pc(at, lane)};
    Text text = {0};
    bool is_known = reader.pc != NONE &&
                    write_value(&reader, (Reference){variable, 0, variable->type}, width, &text);
    bool is_awaited = is_known && cycles_until_loaded(at, variable, lane) > 0;
    *out = words("%s", is_awaited ? GLYPH_REQUEST : text_string(&text));
    text_free(&text);
    return is_known;
}

static bool accept(Reader *reader, const char *token)
{
    reader->cursor += strspn(reader->cursor, " ");
    if (!string_starts_with(reader->cursor, token))
        return false;
    reader->cursor += strlen(token);
    return true;
}

static Words read_name(Reader *reader)
{
    accept(reader, "");
    const char *start = reader->cursor;
    while (isalnum((unsigned char)*reader->cursor) || *reader->cursor == '_')
        reader->cursor++;
    return words("%.*s", (int)(reader->cursor - start), start);
}

static bool refuse(const Reader *reader)
{
    return !say(
        reader->problem, "%s",
        tr(reader->at->phrases, "Name a variable or a part of one, such as `x`, `a[i]` or `p.x`."));
}

static bool find_name(Reader *reader, const char *name, Reference *reference)
{
    const Moment *at = reader->at;
    const Function *function = program_function_at(at->program, reader->pc);
    Suggestion suggestion = {.typed = name};
    *reference = (Reference){0};
    array_each (variable, &at->program->variables) {
        if (!variable_is_placed(variable, function->first_pc, function->end_pc))
            continue;
        suggestion_offer(&suggestion, variable->name);
        if (string_equal(variable->name, name) &&
            (!reference->type || variable_is_placed(variable, reader->pc, reader->pc + 1)))
            *reference = (Reference){variable, 0, variable->type};
    }
    array_each (symbol, &at->program->symbols) {
        bool is_reachable = symbol->space != SPACE_SHARED && symbol->space != SPACE_HOST;
        array_each (shared, &at->launch->kernel->shared_symbols)
            is_reachable |= symbol == &at->program->symbols.items[*shared];
        if (!reference->type && is_reachable && symbol->name && string_equal(symbol->name, name))
            *reference = (Reference){NULL, symbol->address, symbol->type};
    }
    if (!reference->type)
        say(reader->problem, tr(at->phrases, "There is no `%s` here, or the optimiser removed it."),
            name);
    if (!reference->type && suggestion.best)
        say(reader->problem, tr(at->phrases, "Did you mean `%s`?"), suggestion.best);
    return reference->type != NULL;
}

static bool has_no_value(const Reader *reader)
{
    return !say(reader->problem, "%s",
                tr(reader->at->phrases,
                   "That has no value now: it is not yet set, no longer kept, or out of bounds."));
}

static bool take_element(Reader *reader, Reference *reference, uint64_t index)
{
    const DataType *type = reference->type;
    if (!type->element)
        return refuse(reader);
    if (type->kind == DATA_ARRAY && type->count && index >= type->count)
        return has_no_value(reader);
    uint64_t address = 0;
    if (type->kind == DATA_POINTER && !read_scalar(reader, *reference, &address))
        return has_no_value(reader);
    if (type->kind == DATA_POINTER)
        *reference = (Reference){NULL, address};
    reference->offset += index * type->element->size;
    reference->type = type->element;
    return true;
}

static bool take_member(Reader *reader, Reference *reference)
{
    Words name = read_name(reader);
    array_each (member, &reference->type->members)
        if (string_equal(member->name, name.text)) {
            reference->offset += (uint64_t)member->offset;
            reference->type = member->type;
            return true;
        }
    return !say(reader->problem, tr(reader->at->phrases, "`%s` has no member `%s`."),
                reference->type->name, name.text);
}

static bool read_reference(Reader *reader, Reference *reference, int depth);

/* index = (number | reference) "]" */
static bool read_index(Reader *reader, uint64_t *index, int depth)
{
    Reference inner;
    if (accept(reader, "") && isdigit((unsigned char)*reader->cursor))
        *index = strtoull(read_name(reader).text, NULL, 0);
    else if (!read_reference(reader, &inner, depth + 1))
        return false;
    else if (inner.type->kind != DATA_SCALAR || value_is_float(inner.type->value))
        return refuse(reader);
    else if (!read_scalar(reader, inner, index))
        return has_no_value(reader);
    return accept(reader, "]") || refuse(reader);
}

/* reference = "*" reference | name {"[" index | "." name | "->" name} */
static bool read_reference(Reader *reader, Reference *reference, int depth)
{
    if (depth > MOST_NESTING)
        return refuse(reader);
    if (accept(reader, "*"))
        return read_reference(reader, reference, depth + 1) && take_element(reader, reference, 0);
    Words name = read_name(reader);
    bool is_good = *name.text ? find_name(reader, name.text, reference) : refuse(reader);
    for (uint64_t index; is_good;) {
        if (accept(reader, "["))
            is_good = read_index(reader, &index, depth) && take_element(reader, reference, index);
        else if (accept(reader, "."))
            is_good = take_member(reader, reference);
        else if (accept(reader, "->"))
            is_good = take_element(reader, reference, 0) && take_member(reader, reference);
        else
            break;
    }
    return is_good;
}

static bool write_builtin(const Reader *reader, const char *expression, Text *out)
{
    const Launch *launch = reader->at->launch;
    const WarpRecord *warp = reader->at->record;
    const struct {
        const char *name;
        Dim3 value;
    } builtins[] = {
        {"threadIdx",
         dim3_position(launch->block,
                       (uint64_t)warp->index * reader->at->spec->warp_size + reader->lane)},
        {"blockIdx", dim3_position(launch->grid, warp->block)},
        {"blockDim", launch->block},
        {"gridDim", launch->grid},
    };
    for (int i = 0; i < COUNT_OF(builtins); i++) {
        const uint32_t parts[] = {builtins[i].value.x, builtins[i].value.y, builtins[i].value.z};
        if (string_equal(expression, builtins[i].name))
            text_format(out, "{%u, %u, %u}", parts[0], parts[1], parts[2]);
        for (int axis = 0; axis < COUNT_OF(parts); axis++)
            if (string_equal(expression, words("%s.%c", builtins[i].name, 'x' + axis).text))
                text_format(out, "%u", parts[axis]);
    }
    return out->length > 0;
}

static bool has_arrived(const Reader *reader, Reference reference)
{
    Cycle cycles = cycles_until_loaded(reader->at, reference.variable, reader->lane);
    return cycles == 0 ||
           !say(reader->problem,
                tr_count(reader->at->phrases, cycles,
                         "`%s` is still on its way from memory, and arrives in %s cycle.",
                         "`%s` is still on its way from memory, and arrives in %s cycles."),
                reference.variable->name, count_words(cycles).text);
}

bool scene_inspect(const Scene *scene, const char *expression, Text *out)
{
    const Moment *at = moment_of(scene);
    Reader reader = {at, live_warp(at, at->warp), at->lane, lane_pc(at, at->lane), expression, out};
    if (reader.pc == NONE || !at->launch)
        return !say(out, tr(at->phrases, "Lane %d is not running in this cycle."), at->lane);
    Text value = {0};
    Reference reference;
    bool is_known =
        write_builtin(&reader, expression, &value) ||
        (read_reference(&reader, &reference, 0) &&
         ((accept(&reader, "") && !*reader.cursor) || refuse(&reader)) &&
         has_arrived(&reader, reference) &&
         (write_value(&reader, reference, WORDS_BYTES, &value) || has_no_value(&reader)));
    if (is_known)
        text_append(out, text_string(&value));
    text_free(&value);
    return is_known;
}
