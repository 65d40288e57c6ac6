/* Places in memory, and reading and writing them. */
#include "compiler/lowering/lowering.h"

Operand slot_new(Emitter *emitter, uint64_t size, int alignment, int variable)
{
    arena_push(emitter->lowering->arena, &emitter->function.slots,
               (Slot){(int)MAXIMUM(size, 1), alignment, variable});
    return (Operand){OPERAND_FRAME, emitter->function.slots.count - 1};
}

void object_live_at(Emitter *emitter, Object *object, Operand address)
{
    arena_push(emitter->lowering->arena, &emitter->homes, address);
    object->slot = emitter->homes.count;
    object->slot_function = emitter->index + 1;
}

Place object_place(Emitter *emitter, Object *object, Span span)
{
    Lowering *lowering = emitter->lowering;
    if (object->is_static)
        return (Place){{OPERAND_SYMBOL, symbol_for_object(lowering, object, emitter->side, span)},
                       0,
                       object->type};
    int alignment = MAXIMUM(object->alignment, type_alignment(object->type));
    /* A host frame is only so aligned, so a variable that wants more is placed within its slot. */
    int slack = emitter->side == SIDE_HOST && alignment > FRAME_UNIT ? alignment - 1 : 0;
    uint64_t size = type_size(object->type) + (uint64_t)slack;
    if (object->slot_function != emitter->index + 1)
        object_live_at(
            emitter, object,
            slot_new(emitter, size, alignment, slack ? NONE : describe_variable(lowering, object)));
    Operand home = emitter->homes.items[object->slot - 1];
    if (slack && home.kind == OPERAND_FRAME &&
        (uint64_t)emitter->function.slots.items[home.index].size == size) {
        home =
            emit_binary(emitter, OP_ADD, VALUE_U64, home, operand_immediate((uint64_t)slack), span);
        home = emit_binary(emitter, OP_AND, VALUE_U64, home, operand_immediate(~(uint64_t)slack),
                           span);
    }
    return (Place){home, 0, object->type};
}

Place scratch_place(Emitter *emitter, Type *type)
{
    return (Place){slot_new(emitter, type_size(type), type_alignment(type), NONE), 0, type};
}

Place place_at(Place whole, int64_t offset, Type *type)
{
    bool is_packed =
        whole.is_packed || (whole.type && whole.type->record && whole.type->record->packing);
    return (Place){whole.base,         whole.offset + offset,        type,
                   .node = whole.node, .alignment = whole.alignment, .is_packed = is_packed};
}

/* An address outside its slot is left to arithmetic, so that the slot stays in memory and the
 * mistake can be caught. */
static bool absorbs_offset(const Emitter *emitter, Place place)
{
    int64_t offset = (int64_t)place.base.bits + place.offset;
    if (place.base.kind == OPERAND_FRAME)
        return offset >= 0 && offset < emitter->function.slots.items[place.base.index].size;
    return place.base.kind == OPERAND_IMMEDIATE ||
           (place.base.kind == OPERAND_SYMBOL && offset >= 0);
}

Operand place_address(Emitter *emitter, Place place, Span span)
{
    if (place.offset && !absorbs_offset(emitter, place))
        return emit_binary(emitter, OP_ADD, VALUE_U64, place.base,
                           operand_immediate((uint64_t)place.offset), span);
    place.base.bits += (uint64_t)place.offset;
    return place.base;
}

static Instruction access(Emitter *emitter, Opcode op, Place place, Span span)
{
    Instruction instruction =
        instruction_new(op, type_stored_as(place.type), place.node ? place.node->span : span);
    if (place.base.kind == OPERAND_REGISTER && place.offset == (int)place.offset) {
        instruction.operands[0] = place.base;
        instruction.offset = (int)place.offset;
        if (place.alignment)
            instruction.alignment_hint =
                place.alignment + (instruction.offset & (place.alignment - 1));
    } else {
        instruction.operands[0] = place_address(emitter, place, span);
    }
    instruction.is_volatile = place.type->qualifiers & QUALIFIER_VOLATILE;
    instruction.site =
        describe_site(emitter, place.node, op == OP_LOAD ? emitter->destination : NULL);
    return instruction;
}

/* The byte or two that hold a small bit-field. Its neighbours may be another thread's to write. */
static Place narrowed(Emitter *emitter, Place place)
{
    int first = place.member->first_bit, last = first + place.member->bit_count - 1;
    int bits = first / 8 == last / 8 ? 8 : 16;
    if (first / bits != last / bits || type_size(place.type) > 4 ||
        type_size(place.type) <= (uint64_t)bits / 8)
        return place;
    Arena *arena = emitter->lowering->arena;
    Member *member = arena_copy(arena, place.member, sizeof *member);
    member->first_bit %= bits;
    place.member = member;
    place.offset += (first - member->first_bit) / 8;
    place.type =
        type_qualified(arena, type_basic(bits == 8 ? TYPE_UNSIGNED_CHAR : TYPE_UNSIGNED_SHORT),
                       place.type->qualifiers);
    return place;
}

/* Shifts the field to the top of a register and back down, which extends it as its type says. */
static Operand extract_bits(Emitter *emitter, Operand unit, Place place, Span span)
{
    ValueType held = type_held_as(place.type);
    int width = 8 * value_bytes(held), count = place.member->bit_count;
    ValueType type = place.member->is_signed ? held : width == 32 ? VALUE_U32 : VALUE_U64;
    Operand top =
        emit_binary(emitter, OP_SHIFT_LEFT, type, unit,
                    operand_immediate((uint64_t)(width - count - place.member->first_bit)), span);
    return emit_binary(emitter, OP_SHIFT_RIGHT, type, top,
                       operand_immediate((uint64_t)(width - count)), span);
}

/* A GPU cannot make a misaligned access, so such a value is copied byte by byte. */
static bool needs_aligned_copy(const Emitter *emitter, Place place)
{
    return place.is_packed && !place.member && emitter->side == SIDE_DEVICE &&
           type_size(place.type) > 1;
}

Operand place_load(Emitter *emitter, Place place, Span span)
{
    if (needs_aligned_copy(emitter, place)) {
        Place aligned = scratch_place(emitter, place.type);
        place_copy(emitter, aligned, place, span);
        place = aligned;
    }
    if (place.member)
        place = narrowed(emitter, place);
    Operand value =
        emit_giving(emitter, access(emitter, OP_LOAD, place, span), type_held_as(place.type));
    return place.member ? extract_bits(emitter, value, place, span) : value;
}

static Operand insert_bits(Emitter *emitter, Operand value, Place place, Span span)
{
    ValueType type = type_held_as(place.type);
    uint64_t all = UINT64_MAX >> (64 - 8 * value_bytes(type));
    uint64_t mask = UINT64_MAX >> (64 - place.member->bit_count) << place.member->first_bit;
    Operand unit = emit_giving(emitter, access(emitter, OP_LOAD, place, span), type);
    unit = emit_binary(emitter, OP_AND, type, unit, operand_immediate(all & ~mask), span);
    value = emit_binary(emitter, OP_SHIFT_LEFT, type, value,
                        operand_immediate((uint64_t)place.member->first_bit), span);
    value = emit_binary(emitter, OP_AND, type, value, operand_immediate(mask), span);
    return emit_binary(emitter, OP_OR, type, unit, value, span);
}

void place_store(Emitter *emitter, Place place, Operand value, Span span)
{
    if (needs_aligned_copy(emitter, place)) {
        Place aligned = scratch_place(emitter, place.type);
        place_store(emitter, aligned, value, span);
        place_copy(emitter, place, aligned, span);
        return;
    }
    if (place.member) {
        place = narrowed(emitter, place);
        value = insert_bits(emitter, value, place, span);
    }
    Instruction store = access(emitter, OP_STORE, place, span);
    store.operands[1] = value;
    emit(emitter, store);
}

static Instruction block_operation(Emitter *emitter, Opcode op, Place place, Span span)
{
    Instruction instruction = instruction_new(op, VALUE_NONE, span);
    instruction.operands[0] = place_address(emitter, place, span);
    instruction.count = (int)type_data_size(place.type);
    instruction.alignment = place.is_packed ? 1 : type_alignment(place.type);
    return instruction;
}

void place_copy(Emitter *emitter, Place to, Place from, Span span)
{
    if (!type_data_size(to.type))
        return;
    Instruction copy = block_operation(emitter, OP_COPY, to, span);
    if (from.is_packed)
        copy.alignment = 1;
    copy.operands[1] = place_address(emitter, from, span);
    copy.accesses[1].site = describe_site(emitter, from.node, emitter->destination);
    copy.accesses[0].site = describe_site(emitter, to.node, NULL);
    copy.is_volatile = (to.type->qualifiers | from.type->qualifiers) & QUALIFIER_VOLATILE;
    emit(emitter, copy);
}

void place_clear(Emitter *emitter, Place place, Span span)
{
    if (type_data_size(place.type))
        emit(emitter, block_operation(emitter, OP_CLEAR, place, span));
}
