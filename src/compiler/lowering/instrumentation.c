/* Instrumentation: instructions that compute nothing, and tell the sanitizer what only the source
 * knows. `undef` says that a variable holds no value yet, and `bound` checks an index:
 *
 *     float sum;      =>   undef sum, 4
 *     tile[y][x]      =>   bound x, 16; ... */
#include "compiler/lowering/instrumentation.h"

#include "compiler/lowering/debug_info.h"

enum { SMALLEST_RED_ZONE = 32 }; /* A shorter step cannot jump over one. */

static bool is_instrumenting(const FunctionBuilder *builder)
{
    return builder->lowering->program->is_instrumented;
}

static void emit_undefine(FunctionBuilder *builder, Lvalue place, Span span)
{
    Instruction mark = instruction_new(OP_UNDEFINE, VALUE_U64, span);
    mark.operands[0] = lvalue_address(builder, place, span);
    mark.operands[1] = operand_immediate(type_data_size(place.type));
    if (mark.operands[1].bits)
        emit(builder, mark);
}

/* A constructor may leave members out. Those of our own headers leave out none that matters. */
static bool may_leave_unset(const Node *initialiser)
{
    while (initialiser && initialiser->kind == NODE_REPEAT)
        initialiser = initialiser->left;
    if (!initialiser || initialiser->zeroes_first)
        return !initialiser;
    if (initialiser->kind == NODE_CONSTRUCT)
        return initialiser->routine->is_generated || !span_is_system(initialiser->routine->span);
    return initialiser->kind == NODE_AGGREGATE && initialiser->list.count == 0;
}

void instrument_declaration(FunctionBuilder *builder, const Object *object, Lvalue place)
{
    if (is_instrumenting(builder) && !object->is_static && may_leave_unset(object->initialiser))
        emit_undefine(builder, place, object->span);
}

/* C++ asks for 0 from main, and leaves the others undefined. They give 0 too, but read from a
 * place that the sanitizer takes to be unwritten. */
Operand lower_missing_result(FunctionBuilder *builder, Span span)
{
    const Routine *routine = builder->routine;
    Type *type = routine->type->target;
    Operand zero = builder->function.result == VALUE_NONE ? (Operand){0} : operand_immediate(0);
    if (!is_instrumenting(builder) || type->kind == TYPE_VOID || routine->is_generated ||
        span_is_system(routine->span) || string_equal(routine->full_name, "main"))
        return zero;
    if (!type_is_scalar(type)) {
        if (!routine->result_object)
            emit_undefine(builder, (Lvalue){.base = builder->result_address, .type = type}, span);
        return zero;
    }
    Lvalue result = scratch_lvalue(builder, type);
    lvalue_store(builder, result, zero, span);
    emit_undefine(builder, result, span);
    Operand value = lvalue_load(builder, result, span);
    array_last(&builder->function.code)->site =
        describe_missing_result(builder->lowering, routine, span);
    return value;
}

/* Whether the source has an operator, such as & or *, in front of the node's operand. */
static bool has_written_prefix(const Node *node, const Node *operand)
{
    return node->span.line != operand->span.line || node->span.column < operand->span.column;
}

/* `&a[n]` and a row that becomes a pointer access nothing, and may well point at the end. A
 * reference is also an address here, but it must refer to an element. */
void note_address_taken(FunctionBuilder *builder, const Node *address)
{
    const Node *place = address->left;
    if (address == builder->accessed_address ||
        (place->type->kind != TYPE_ARRAY && !has_written_prefix(address, place)))
        return;
    while (place->kind == NODE_MEMBER)
        place = place->left;
    builder->unaccessed = place;
}

bool wants_only_address(const FunctionBuilder *builder, const Node *call)
{
    const Node *place = builder->unaccessed;
    return is_instrumenting(builder) && place && place->kind == NODE_DEREFERENCE &&
           place->left == call;
}

static bool holds_numbers(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type->kind < TYPE_ENUM;
}

/* The machine itself keeps an access within the variable that it names: see memory/bounds.h. */
static bool needs_check(const Node *array)
{
    if (array->kind == NODE_OBJECT)
        return !array->object->is_static && !holds_numbers(array->type);
    /* A struct may end in an array of one that stands for more, as C had it before 1999. */
    return array->type->count > (array->kind == NODE_MEMBER);
}

/* Arithmetic that is written out, as in `*(a[0] + i)`, may be meant to run through all rows. */
const Node *array_to_check(const FunctionBuilder *builder, const Node *element)
{
    const Node *offset = element->left;
    if (!is_instrumenting(builder) || element == builder->unaccessed ||
        offset->kind != NODE_OFFSET || offset->left->kind != NODE_ADDRESS ||
        span_is_system(element->span))
        return NULL;
    const Node *array = offset->left->left, *index = offset->right;
    if (array->type->kind != TYPE_ARRAY || offset->bits != type_size(array->type->target) ||
        has_written_prefix(element, array) || !needs_check(array))
        return NULL;
    bool is_known_fine = index->kind == NODE_CONSTANT &&
                         (uint64_t)constant_integer(index) < (uint64_t)array->type->count;
    return is_known_fine ? NULL : array;
}

void emit_bound_check(FunctionBuilder *builder, const Node *element, Operand index)
{
    const Node *offset = element->left;
    Instruction check = instruction_new(OP_BOUND, type_held_as(offset->right->type), element->span);
    check.bound = BOUND_ARRAY;
    check.operands[0] = index;
    check.operands[1] = operand_immediate((uint64_t)offset->left->left->type->count);
    emit(builder, check);
}

/* Those point to allocations, which lie far apart. */
static bool is_kernel_parameter(const FunctionBuilder *builder, const Node *pointer)
{
    while (pointer->kind != NODE_OBJECT && pointer->kind != NODE_CALL && pointer->left &&
           !pointer->right)
        pointer = pointer->left;
    if (pointer->kind == NODE_OBJECT && builder->routine->attributes.is_global)
        array_each (parameter, &builder->routine->parameters)
            if (*parameter == pointer->object)
                return true;
    return false;
}

bool needs_reach_check(const FunctionBuilder *builder, const Node *element)
{
    const Node *offset = element->left;
    if (!is_instrumenting(builder) || element == builder->unaccessed ||
        offset->kind != NODE_OFFSET || offset->left->kind == NODE_ADDRESS || !offset->bits ||
        span_is_system(element->span) || is_kernel_parameter(builder, offset->left))
        return false;
    return offset->right->kind != NODE_CONSTANT ||
           (uint64_t)constant_integer(offset->right) * offset->bits > SMALLEST_RED_ZONE;
}

void emit_reach_check(FunctionBuilder *builder, const Node *element, Operand pointer,
                      Operand address)
{
    Instruction check = instruction_new(OP_REACH, VALUE_U64, element->span);
    check.operands[0] = pointer;
    check.operands[1] = address;
    check.operands[2] = operand_immediate(element->left->bits);
    emit(builder, check);
}

/* The type tells the sanitizer which of the bytes that fwrite or memcmp reads are only padding. */
int describe_library_call(FunctionBuilder *builder, const Node *call)
{
    if (!is_instrumenting(builder) || builder->side != SIDE_HOST || !call->list.count)
        return NONE;
    return describe_buffer(builder->lowering, call->list.items[0]);
}
