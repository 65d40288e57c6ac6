/* A variable has no fixed home: the compiler lists where each part of it lives for each range of
 * instructions, like DWARF's location lists. Reading it means finding the entry for the lane's
 * pc. */
#include "view/query/values.h"

#include "view/canvas/glyphs.h"
#include "view/query/warps.h"

#include <inttypes.h>

/* The elements or members of a value beyond these are left out. */
enum { MOST_PARTS = 8 };

uint64_t scalar_bits(ValueType type, const void *bytes)
{
    uint64_t bits = 0;
    assert(value_bytes(type) <= (int)sizeof bits);
    memcpy(&bits, bytes, (size_t)value_bytes(type));
    if (type == VALUE_S8 || type == VALUE_S16) {
        /* Sign extension without a shift of a negative number. */
        uint32_t sign = type == VALUE_S8 ? 0x80 : 0x8000;
        return ((uint32_t)bits ^ sign) - sign;
    }
    return bits;
}

int lane_pc(const ViewContext *at, int lane)
{
    const Warp *warp = live_warp(at, at->warp);
    return warp ? warp_lane_pc(warp, lane) : NONE;
}

LaneReader lane_reader(const ViewContext *at, int lane)
{
    assert(lane >= 0 && lane < at->spec->warp_size);
    return (LaneReader){
        .at = at, .warp = live_warp(at, at->warp), .index = lane, .pc = lane_pc(at, lane)};
}

bool variable_is_placed(const Variable *variable, int first_pc, int end_pc)
{
    array_each (placement, &variable->placements)
        if (placement->first_pc < end_pc && placement->end_pc > first_pc)
            return true;
    return false;
}

static bool read_memory(const LaneReader *reader, Address address, ValueType type, uint64_t *bits)
{
    const ViewContext *at = reader->at;
    uint8_t bytes[sizeof *bits];
    if (!warp_read_memory(system_executor(at->system, at->trace->device), reader->warp,
                          reader->index, address, bytes, (uint64_t)value_bytes(type)))
        return false;
    *bits = scalar_bits(type, bytes);
    return true;
}

bool lane_read_scalar(const LaneReader *reader, ValuePlace place, uint64_t *bits)
{
    assert(reader->pc != NONE);
    const Executor *executor = system_executor(reader->at->system, reader->at->trace->device);
    ValueType type = place.type->value;
    if (!place.variable)
        return read_memory(reader, place.offset, type, bits);
    array_each (placement, &place.variable->placements) {
        uint64_t inside = place.offset - (uint64_t)placement->offset;
        if (reader->pc < placement->first_pc || reader->pc >= placement->end_pc ||
            inside >= (uint64_t)placement->size)
            continue;
        /* A variable in the frame or in a symbol lives in memory, and its placement gives the
         * address. For a pointer, a symbol is the value itself. */
        bool is_address =
            placement->where.kind == OPERAND_FRAME ||
            (placement->where.kind == OPERAND_SYMBOL && place.type->kind != DATA_POINTER);
        *bits = warp_read_operand(executor, reader->warp, reader->index, placement->where,
                                  is_address ? VALUE_U64 : type);
        return !is_address || read_memory(reader, *bits + inside, type, bits);
    }
    return false;
}

static void write_pointer(const ViewContext *at, const DataType *type, Address address, Text *out)
{
    const Allocation *allocation = memory_find(system_memory(at->system), address);
    if (allocation && allocation->name && type->element && type->element->size)
        text_format(out, "&%s[%" PRIu64 "]", allocation->name,
                    (address - allocation->address) / type->element->size);
    else
        text_format(out, "0x%" PRIx64, address);
}

bool lane_write_value(const LaneReader *reader, ValuePlace place, int width, Text *out)
{
    const DataType *type = place.type;
    if (type->kind == DATA_SCALAR || type->kind == DATA_POINTER) {
        uint64_t bits = 0;
        bool is_known = lane_read_scalar(reader, place, &bits);
        if (is_known && type->kind == DATA_POINTER)
            write_pointer(reader->at, type, bits, out);
        else
            text_append(out, is_known ? value_text(type->value, bits, width).text : "?");
        return is_known;
    }
    uint64_t count = type->kind == DATA_ARRAY ? type->count : (uint64_t)type->members.count;
    bool is_known = false;
    text_append(out, "{");
    for (uint64_t i = 0; i < MINIMUM(count, MOST_PARTS) && out->length < SHORT_STRING_BYTES; i++) {
        ValuePlace part = place;
        part.type = type->kind == DATA_ARRAY ? type->element : type->members.items[i].type;
        part.offset += type->kind == DATA_ARRAY ? i * part.type->size
                                                : (uint64_t)type->members.items[i].offset;
        text_append(out, i ? ", " : "");
        is_known |= lane_write_value(reader, part, width, out);
    }
    text_append(out, count > MOST_PARTS ? ", …}" : "}");
    return is_known;
}

/* The machine fills a register when a load or a shuffle is issued. The user is not to see the value
 * until it has arrived. */
const IssueRecord *awaited_issue(const ViewContext *at, const Variable *variable, int lane)
{
    enum { ISSUES_LOOKED_AT = 64 };
    int end = variable ? warp_issue_count(at->trace, at->warp, at->now) : 0;
    for (int i = end - 1; i >= MAXIMUM(0, end - ISSUES_LOOKED_AT); i--) {
        const IssueRecord *issue = &at->trace->issues.items[at->record->issues.items[i]];
        int written = instruction_at(at, issue->pc)->variable;
        bool travels = issue->access != NONE || instruction_at(at, issue->pc)->op == OP_SHUFFLE;
        if (travels && issue->done > at->now && has_lane(issue->executed, lane) &&
            written != NONE && variable == &at->program->variables.items[written])
            return issue;
    }
    return NULL;
}

bool variable_text(const ViewContext *at, const Variable *variable, int lane, int width,
                   ShortString *out)
{
    LaneReader reader = lane_reader(at, lane);
    Text text = {0};
    bool is_known =
        reader.pc != NONE &&
        lane_write_value(&reader,
                         (ValuePlace){.variable = variable, .offset = 0, .type = variable->type},
                         width, &text);
    bool is_awaited = is_known && awaited_issue(at, variable, lane);
    *out = short_format("%s", is_awaited ? GLYPH_REQUEST : text_string(&text));
    text_free(&text);
    return is_known;
}

static double value_as_number(ValueType type, uint64_t bits)
{
    union {
        uint32_t bits;
        float number;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } whole = {bits};
    if (value_is_float(type))
        return type == VALUE_F32 ? single.number : whole.number;
    if (!value_is_signed(type))
        return (double)bits;
    return type == VALUE_S64 ? (double)(int64_t)bits : (int32_t)bits;
}

/* Digits give way until the value fits. */
ShortString value_text(ValueType type, uint64_t bits, int width)
{
    Text text = {0};
    value_format(type, bits, &text);
    ShortString result = short_format("%s", text_string(&text));
    text_free(&text);
    for (int digits = 6; digits > 0 && (int)strlen(result.text) > width; digits--)
        result = short_format("%.*g", digits, value_as_number(type, bits));
    return result;
}
