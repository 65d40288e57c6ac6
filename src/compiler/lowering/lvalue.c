/* Turns reads and writes of lvalues into loads, stores and copies. Most are one instruction.
 * Bit-fields need shifts and masks around it, and members of packed structs a copy. */
#include "compiler/lowering/lvalue.h"

#include "compiler/lowering/debug_info.h"
#include "compiler/lowering/references.h"

Operand slot_new(FunctionBuilder *builder, uint64_t size, int alignment, int variable)
{
    arena_push(
        builder->lowering->arena, &builder->function.slots,
        (IrSlot){.size = (int)MAXIMUM(size, 1), .alignment = alignment, .variable = variable});
    return (Operand){.kind = OPERAND_FRAME, .index = builder->function.slots.count - 1};
}

void object_live_at(FunctionBuilder *builder, const Object *object, Operand address)
{
    Arena *arena = builder->lowering->arena;
    assert(!object->is_static);
    side_table_put(arena, &builder->home_of_object, object, builder->homes.count);
    arena_push(arena, &builder->homes, address);
}

static bool has_stand_in(const Object *object)
{
    return (object->space == SPACE_GLOBAL || object->space == SPACE_CONSTANT) &&
           !object->is_managed;
}

Lvalue object_lvalue(FunctionBuilder *builder, const Object *object, Span span)
{
    Lowering *lowering = builder->lowering;
    if (object->is_static) {
        Operand address = operand_symbol(reference_object(lowering, object, builder->side, span));
        if (builder->side == SIDE_HOST && has_stand_in(object))
            address.bits = STAND_IN_DISTANCE;
        return (Lvalue){.base = address, .type = object->type};
    }
    int alignment = MAXIMUM(object->alignment, type_alignment(object->type));
    /* A host frame is only so aligned, so a variable that wants more is placed within its slot. */
    int slack = builder->side == SIDE_HOST && alignment > FRAME_UNIT ? alignment - 1 : 0;
    uint64_t size = type_size(object->type) + (uint64_t)slack;
    int known = side_table_get(&builder->home_of_object, object);
    if (known == NONE)
        object_live_at(
            builder, object,
            slot_new(builder, size, alignment, slack ? NONE : describe_variable(lowering, object)));
    Operand home = known == NONE ? *array_last(&builder->homes) : builder->homes.items[known];
    if (slack && home.kind == OPERAND_FRAME &&
        (uint64_t)builder->function.slots.items[home.index].size == size) {
        home =
            emit_binary(builder, OP_ADD, VALUE_U64, home, operand_immediate((uint64_t)slack), span);
        home = emit_binary(builder, OP_AND, VALUE_U64, home, operand_immediate(~(uint64_t)slack),
                           span);
    }
    return (Lvalue){.base = home, .type = object->type};
}

Lvalue scratch_lvalue(FunctionBuilder *builder, Type *type)
{
    return (Lvalue){.base = slot_new(builder, type_size(type), type_alignment(type), NONE),
                    .type = type};
}

Lvalue lvalue_at(Lvalue whole, int64_t offset, Type *type)
{
    bool is_packed =
        whole.is_packed || (whole.type && whole.type->record && whole.type->record->packing);
    return (Lvalue){
        .base = whole.base,
        .offset = whole.offset + offset,
        .type = type,
        .node = whole.node,
        .alignment = whole.alignment,
        .is_packed = is_packed,
    };
}

/* An address outside its slot is left to arithmetic, so that the slot stays in memory and the
 * mistake can be caught. */
static bool absorbs_offset(const FunctionBuilder *builder, Lvalue place)
{
    int64_t offset = (int64_t)place.base.bits + place.offset;
    if (place.base.kind == OPERAND_FRAME)
        return offset >= 0 && offset < builder->function.slots.items[place.base.index].size;
    return place.base.kind == OPERAND_IMMEDIATE ||
           (place.base.kind == OPERAND_SYMBOL && offset >= 0);
}

Operand lvalue_address(FunctionBuilder *builder, Lvalue place, Span span)
{
    if (place.offset && !absorbs_offset(builder, place))
        return emit_binary(builder, OP_ADD, VALUE_U64, place.base,
                           operand_immediate((uint64_t)place.offset), span);
    place.base.bits += (uint64_t)place.offset;
    return place.base;
}

static Instruction access(FunctionBuilder *builder, Opcode op, Lvalue place, Span span)
{
    Instruction instruction =
        instruction_new(op, type_stored_as(place.type), place.node ? place.node->span : span);
    if (place.base.kind == OPERAND_REGISTER && place.offset == (int)place.offset) {
        instruction.operands[0] = place.base;
        instruction.offset = (int)place.offset;
        /* This lets the optimiser join the accesses of a float4's members into one. */
        if (place.alignment)
            instruction.alignment_hint =
                place.alignment + (instruction.offset & (place.alignment - 1));
    } else {
        instruction.operands[0] = lvalue_address(builder, place, span);
    }
    instruction.is_volatile = place.type->qualifiers & QUALIFIER_VOLATILE;
    instruction.site = describe_site(builder->lowering, builder->side, place.node,
                                     op == OP_LOAD ? builder->destination : NULL);
    return instruction;
}

/* The bytes beside a bit-field may be another thread's to write, so only its own are accessed. This
 * is the largest aligned piece of them that holds the field's bits from number `done` on. */
static Lvalue piece_of_field(FunctionBuilder *builder, Lvalue place, int done)
{
    static const TypeKind kinds[] = {
        [1] = TYPE_UNSIGNED_CHAR, [2] = TYPE_UNSIGNED_SHORT, [4] = TYPE_UNSIGNED};
    int first = place.member->first_bit + done;
    int end = place.member->first_bit + place.member->bit_count;
    int byte = first / 8, size = (int)type_size(place.type);
    while (byte % size != 0 || byte + size > DIVIDE_UP(end, 8))
        size /= 2;
    if (size == (int)type_size(place.type))
        return place;
    Arena *arena = builder->lowering->arena;
    Member *member = arena_copy(arena, place.member, sizeof *member);
    member->first_bit = first % 8;
    member->bit_count = MINIMUM(end, 8 * (byte + size)) - first;
    place.member = member;
    place.offset += byte;
    place.type = type_qualified(arena, type_basic(kinds[size]), place.type->qualifiers);
    return place;
}

/* Shifts the field to the top of a register and back down, which extends it as its type says. */
static Operand extract_bits(FunctionBuilder *builder, Operand unit, Lvalue place, Span span)
{
    ValueType held = type_held_as(place.type);
    int width = 8 * value_bytes(held), count = place.member->bit_count;
    ValueType type = place.member->is_signed ? held : width == 32 ? VALUE_U32 : VALUE_U64;
    Operand top =
        emit_binary(builder, OP_SHIFT_LEFT, type, unit,
                    operand_immediate((uint64_t)(width - count - place.member->first_bit)), span);
    return emit_binary(builder, OP_SHIFT_RIGHT, type, top,
                       operand_immediate((uint64_t)(width - count)), span);
}

/* A GPU cannot make a misaligned access, so such a value is copied byte by byte. */
static bool needs_aligned_copy(const FunctionBuilder *builder, Lvalue place)
{
    return place.is_packed && !place.member && builder->side == SIDE_DEVICE &&
           type_size(place.type) > 1;
}

/* Puts its pieces together as they lie in a unit of its type. */
static Operand load_field(FunctionBuilder *builder, Lvalue place, Span span)
{
    ValueType held = type_held_as(place.type);
    Operand unit = {0};
    for (int done = 0; done < place.member->bit_count;) {
        Lvalue piece = piece_of_field(builder, place, done);
        ValueType type = type_held_as(piece.type);
        Operand bytes = emit_giving(builder, access(builder, OP_LOAD, piece, span), type);
        if (piece.member->bit_count == place.member->bit_count &&
            value_bytes(type) == value_bytes(held))
            return extract_bits(builder, bytes, piece, span);
        bytes = emit_binary(builder, OP_SHIFT_LEFT, held,
                            emit_resized(builder, bytes, VALUE_U32, held, span),
                            operand_immediate(8 * (uint64_t)(piece.offset - place.offset)), span);
        unit = done ? emit_binary(builder, OP_OR, held, unit, bytes, span) : bytes;
        done += piece.member->bit_count;
    }
    return extract_bits(builder, unit, place, span);
}

Operand lvalue_load(FunctionBuilder *builder, Lvalue place, Span span)
{
    if (needs_aligned_copy(builder, place)) {
        Lvalue aligned = scratch_lvalue(builder, place.type);
        lvalue_copy(builder, aligned, place, span);
        place = aligned;
    }
    if (place.member)
        return load_field(builder, place, span);
    return emit_giving(builder, access(builder, OP_LOAD, place, span), type_held_as(place.type));
}

/* Memory is written in whole bytes, so the bits around the field are read and written back. */
static Operand insert_bits(FunctionBuilder *builder, Operand value, Lvalue place, Span span)
{
    assert(place.member->bit_count > 0);
    ValueType type = type_held_as(place.type);
    uint64_t all = UINT64_MAX >> (64 - 8 * value_bytes(type));
    uint64_t mask = UINT64_MAX >> (64 - place.member->bit_count) << place.member->first_bit;
    Operand unit = emit_giving(builder, access(builder, OP_LOAD, place, span), type);
    unit = emit_binary(builder, OP_AND, type, unit, operand_immediate(all & ~mask), span);
    value = emit_binary(builder, OP_SHIFT_LEFT, type, value,
                        operand_immediate((uint64_t)place.member->first_bit), span);
    value = emit_binary(builder, OP_AND, type, value, operand_immediate(mask), span);
    return emit_binary(builder, OP_OR, type, unit, value, span);
}

static void emit_store(FunctionBuilder *builder, Lvalue place, Operand value, Span span)
{
    Instruction store = access(builder, OP_STORE, place, span);
    store.operands[1] = value;
    emit(builder, store);
}

static void store_field(FunctionBuilder *builder, Lvalue place, Operand value, Span span)
{
    ValueType held = type_held_as(place.type);
    for (int done = 0; done < place.member->bit_count;) {
        Lvalue piece = piece_of_field(builder, place, done);
        Operand bits = done ? emit_binary(builder, OP_SHIFT_RIGHT, held, value,
                                          operand_immediate((uint64_t)done), span)
                            : value;
        bits = emit_resized(builder, bits, held, type_held_as(piece.type), span);
        emit_store(builder, piece, insert_bits(builder, bits, piece, span), span);
        done += piece.member->bit_count;
    }
}

void lvalue_store(FunctionBuilder *builder, Lvalue place, Operand value, Span span)
{
    if (needs_aligned_copy(builder, place)) {
        Lvalue aligned = scratch_lvalue(builder, place.type);
        lvalue_store(builder, aligned, value, span);
        lvalue_copy(builder, place, aligned, span);
        return;
    }
    if (place.member)
        store_field(builder, place, value, span);
    else
        emit_store(builder, place, value, span);
}

/* A copy or a clear is one instruction here, whatever its size. The optimiser expands it, once it
 * knows which structs can live in registers. */
static Instruction block_operation(FunctionBuilder *builder, Opcode op, Lvalue place, Span span)
{
    Instruction instruction = instruction_new(op, VALUE_NONE, span);
    instruction.operands[0] = lvalue_address(builder, place, span);
    instruction.count = (int)type_data_size(place.type);
    instruction.alignment = place.is_packed ? 1 : type_alignment(place.type);
    return instruction;
}

void lvalue_copy(FunctionBuilder *builder, Lvalue to, Lvalue from, Span span)
{
    if (!type_data_size(to.type))
        return;
    Instruction copy = block_operation(builder, OP_COPY, to, span);
    if (from.is_packed)
        copy.alignment = 1;
    copy.operands[1] = lvalue_address(builder, from, span);
    copy.accesses[1].site =
        describe_site(builder->lowering, builder->side, from.node, builder->destination);
    copy.accesses[0].site = describe_site(builder->lowering, builder->side, to.node, NULL);
    copy.is_volatile = (to.type->qualifiers | from.type->qualifiers) & QUALIFIER_VOLATILE;
    emit(builder, copy);
}

void lvalue_clear(FunctionBuilder *builder, Lvalue place, Span span)
{
    if (type_data_size(place.type))
        emit(builder, block_operation(builder, OP_CLEAR, place, span));
}
