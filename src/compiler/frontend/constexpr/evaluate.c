/* The constant evaluator [expr.const]: an interpreter of the tree, for array sizes, template
 * arguments, constexpr functions and the initial bytes of static variables.
 *
 * Objects are blocks of bytes, and a pointer is a block's number above an offset. So every
 * access can be checked, and the linker can find the pointers in an initial value. Anything that
 * needs the running program makes the evaluation give up, which is an error only where a
 * constant is demanded. */
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/syntax/cursor.h"

/* About a second for all the evaluations of one file. */
enum { MAX_EVALUATION_STEPS = 20 * 1000 * 1000 };

typedef struct ObjectAddress {
    const Object *object;
    uint64_t address;
} ObjectAddress;

/* How a statement ended. Blocks stop at any but the first, until a loop or a call takes it. */
typedef enum {
    COMPLETION_NORMAL,
    COMPLETION_BREAK,
    COMPLETION_CONTINUE,
    COMPLETION_RETURN
} Completion;

/* One call, or the outermost expression. */
typedef struct CallFrame {
    Parser *parser;
    ARRAY(ObjectAddress) bindings;
    Completion completion;
    const Node *sought;    /* The label that a switch is heading for. */
    uint64_t result;       /* The value returned; for a class, where it goes. */
    uint64_t old, operand; /* For NODE_OLD and NODE_OPERAND. */
    /* Nothing runs before a kernel does, so a GPU variable's constructor must run here. */
    bool runs_any_constructor;
} CallFrame;

static uint64_t value_of(CallFrame *frame, const Node *node);
static uint64_t place_of(CallFrame *frame, const Node *node);
static void initialise(CallFrame *frame, uint64_t address, const Member *member, const Node *value);
static void run(CallFrame *frame, const Node *node);

static _Noreturn void give_up(CallFrame *frame)
{
    static const Failure not_constant; /* With no place, so require_constant() words it. */
    parser_raise(frame->parser, &not_constant);
}

static void descend(CallFrame *frame, const Node *node)
{
    Parser *parser = frame->parser;
    if (++parser->evaluation_depth > MAX_EVALUATION_DEPTH ||
        ++parser->evaluation_steps > MAX_EVALUATION_STEPS ||
        parser->arena->total > MAX_TREE_BYTES / 2)
        parser_fail(parser, node->span, "it takes too long or recurses too deeply");
}

static void ascend(CallFrame *frame)
{
    assert(frame->parser->evaluation_depth > 0);
    frame->parser->evaluation_depth--;
}

static uint64_t add_storage(Parser *parser, Storage storage)
{
    arena_push(parser->arena, &parser->unit->storages,
               arena_copy(parser->arena, &storage, sizeof storage));
    return (uint64_t)(FIRST_STORAGE + parser->unit->storages.count - 1) << 32;
}

/* One byte more, so that an empty object has bytes too. */
static uint64_t allocate_for(CallFrame *frame, Type *type)
{
    uint64_t size = type_size(type);
    if (size > MAX_EVALUATED_BYTES)
        give_up(frame);
    return add_storage(frame->parser,
                       (Storage){.bytes = arena_allocate(frame->parser->arena, size + 1),
                                 .size = size,
                                 .is_writable = true});
}

/* Every access is checked, since undefined behaviour is no constant. */
static uint8_t *bytes_at(CallFrame *frame, uint64_t address, uint64_t size, bool writes)
{
    const Storage *storage = storage_at(frame->parser->unit, address);
    uint64_t offset = (uint32_t)address;
    if (!storage || !storage->bytes || offset + size > storage->size ||
        (writes && !storage->is_writable))
        give_up(frame);
    return storage->bytes + offset;
}

/* `member` may be NULL; it matters for a bit-field. */
static uint64_t load(CallFrame *frame, uint64_t address, Type *type, const Member *member)
{
    uint64_t bits = 0;
    int width = member && member->bit_count ? member->bit_count : 8 * (int)type_size(type);
    memcpy(&bits, bytes_at(frame, address, type_size(type), false), type_size(type));
    bits = (bits >> (member ? member->first_bit : 0)) & low_bits(width);
    bool is_signed =
        member && member->bit_count ? member->is_signed : value_is_signed(type_stored_as(type));
    if (is_signed && bits >> (width - 1))
        bits |= ~low_bits(width);
    return bits & low_bits(8 * value_bytes(type_held_as(type)));
}

static void store(CallFrame *frame, uint64_t address, Type *type, const Member *member,
                  uint64_t bits)
{
    uint8_t *bytes = bytes_at(frame, address, type_size(type), true);
    if (member && member->bit_count) {
        uint64_t unit = 0, mask = low_bits(member->bit_count) << member->first_bit;
        memcpy(&unit, bytes, type_size(type));
        bits = (unit & ~mask) | ((bits << member->first_bit) & mask);
    }
    memcpy(bytes, &bits, type_size(type));
}

/* The member that a place is, for its bit-field; or NULL. */
static const Member *member_of(const Node *place)
{
    while (place->kind == NODE_ASSIGN || place->kind == NODE_UPDATE)
        place = place->left;
    return place->kind == NODE_MEMBER ? place->member : NULL;
}

static uint64_t bind_object(CallFrame *frame, const Object *object, uint64_t address)
{
    arena_push(frame->parser->arena, &frame->bindings,
               (ObjectAddress){.object = object, .address = address});
    return address;
}

/* A variable from outside the evaluation: its bytes are known only if it is constant. */
static uint64_t outer_address(CallFrame *frame, Object *object)
{
    if (object->address)
        return object->address;

    Storage storage = {.size = type_size(object->type),
                       .object = object->is_static ? object : NULL};
    if (object->constant)
        storage.bytes = (uint8_t *)&object->constant->bits;
    return object->address = add_storage(frame->parser, storage);
}

/* `is_declared` makes room for the object if it has none in this call. */
static uint64_t address_of(CallFrame *frame, Object *object, bool is_declared)
{
    array_each (binding, &frame->bindings)
        if (binding->object == object)
            return binding->address;
    if (is_declared ||
        (!object->name && !object->is_static && object->owner != frame->parser->at.routine))
        return bind_object(frame, object, allocate_for(frame, object->type));
    return outer_address(frame, object);
}

/* `destination` is where a class is built. Index -1 stands for `this`. */
static uint64_t call(CallFrame *frame, const Node *node, uint64_t destination)
{
    Parser *parser = frame->parser;
    Routine *routine = node->routine;
    if (!routine) {
        const Storage *target = storage_at(parser->unit, value_of(frame, node->left));
        routine = target ? target->routine : NULL;
    }
    bool constructs = node->kind == NODE_CONSTRUCT;
    if (!routine || routine->type->is_variadic ||
        (!routine->is_constexpr && !(constructs && frame->runs_any_constructor)))
        give_up(frame);
    routine_define(parser, routine);
    if (!routine->body ||
        node->list.count + constructs != routine->parameters.count + routine->has_this)
        give_up(frame);
    CallFrame callee = {.parser = parser,
                        .result = destination,
                        .runs_any_constructor = frame->runs_any_constructor};
    for (int i = -routine->has_this, next = 0; i < routine->parameters.count; i++) {
        Object *parameter = i < 0 ? routine->this_object : routine->parameters.items[i];
        uint64_t value =
            i < 0 && constructs ? destination : value_of(frame, node->list.items[next++]);
        /* A class is passed as the address of the caller's copy. */
        if (parameter->type->kind == TYPE_RECORD)
            bind_object(&callee, parameter, value);
        else
            store(&callee, address_of(&callee, parameter, true), parameter->type, NULL, value);
    }
    run(&callee, routine->body);
    return callee.result;
}

static uint64_t update(CallFrame *frame, const Node *node, uint64_t *old)
{
    uint64_t operand = value_of(frame, node->operand), address = place_of(frame, node->left);
    frame->operand = operand;
    frame->old = *old = load(frame, address, node->type, member_of(node));
    store(frame, address, node->type, member_of(node), value_of(frame, node->right));
    return address;
}

static uint64_t find_place(CallFrame *frame, const Node *node)
{
    uint64_t address, old;
    switch (node->kind) {
    case NODE_OBJECT: return address_of(frame, node->object, false);
    case NODE_TEMPORARY:
        /* No destructor runs in a constant expression of C++17. */
        if (node->object->cleanup)
            give_up(frame);
        address = address_of(frame, node->object, true);
        initialise(frame, address, NULL, node->object->initialiser);
        return address;
    case NODE_STRING:
        return add_storage(frame->parser, (Storage){.bytes = (uint8_t *)node->text,
                                                    .size = type_size(node->type),
                                                    .string = node});
    case NODE_ROUTINE:
        if (!node->routine->address)
            node->routine->address =
                add_storage(frame->parser, (Storage){.routine = node->routine});
        return node->routine->address;
    case NODE_MEMBER: return place_of(frame, node->left) + node->member->offset;
    case NODE_DEREFERENCE: return value_of(frame, node->left);
    case NODE_ASSIGN:
        /* The right side is evaluated first [expr.ass]. */
        old = type_is_scalar(node->type) ? value_of(frame, node->right)
                                         : allocate_for(frame, node->type);
        if (!type_is_scalar(node->type))
            initialise(frame, old, NULL, node->right);
        address = place_of(frame, node->left);
        if (type_is_scalar(node->type))
            store(frame, address, node->type, member_of(node), old);
        else
            memcpy(bytes_at(frame, address, type_size(node->type), true),
                   bytes_at(frame, old, 0, false), type_data_size(node->type));
        return address;
    case NODE_UPDATE: return update(frame, node, &old);
    case NODE_CONDITIONAL:
        return place_of(frame, value_of(frame, node->condition) ? node->left : node->right);
    case NODE_COMMA: run(frame, node->left); return place_of(frame, node->right);
    default: give_up(frame);
    }
}

static uint64_t place_of(CallFrame *frame, const Node *node)
{
    descend(frame, node);
    uint64_t address = find_place(frame, node);
    ascend(frame);
    return address;
}

static uint64_t compute(CallFrame *frame, const Node *node)
{
    uint64_t left, right;
    switch (node->kind) {
    case NODE_CONSTANT: return node->bits;
    case NODE_OLD: return frame->old;
    case NODE_OPERAND: return frame->operand;
    case NODE_LOAD:
        if (node->left->type->qualifiers & QUALIFIER_VOLATILE)
            give_up(frame);
        return load(frame, place_of(frame, node->left), node->type, member_of(node->left));
    case NODE_ADDRESS: return place_of(frame, node->left);
    case NODE_UPDATE: update(frame, node, &left); return left;
    case NODE_CONVERT:
        left = value_of(frame, node->left);
        /* A pointer's bits here are not its real address, so they may not become a number. */
        if (node->left->type->kind == TYPE_POINTER && node->type->kind != TYPE_BOOL &&
            type_is_integer(node->type) && storage_at(frame->parser->unit, left))
            give_up(frame);
        return evaluate_conversion(node->left->type, node->type, left);
    case NODE_ARITHMETIC:
        left = value_of(frame, node->left);
        right = node->right ? value_of(frame, node->right) : 0;
        if (!evaluate_arithmetic(node, left, right, &left))
            give_up(frame);
        return left;
    case NODE_OFFSET:
        left = value_of(frame, node->left);
        return left + node->bits * evaluate_conversion(node->right->type, type_basic(TYPE_LONG),
                                                       value_of(frame, node->right));
    case NODE_AND: return value_of(frame, node->left) && value_of(frame, node->right);
    case NODE_OR: return value_of(frame, node->left) || value_of(frame, node->right);
    case NODE_CALL: return call(frame, node, 0);
    case NODE_CONDITIONAL:
        return value_of(frame, value_of(frame, node->condition) ? node->left : node->right);
    case NODE_COMMA: run(frame, node->left); return value_of(frame, node->right);
    default: give_up(frame);
    }
}

static uint64_t value_of(CallFrame *frame, const Node *node)
{
    descend(frame, node);
    uint64_t value = compute(frame, node);
    ascend(frame);
    return value;
}

/* Makes a class or an array in place. */
static void build(CallFrame *frame, uint64_t address, const Node *value)
{
    switch (value->kind) {
    case NODE_LOAD: {
        uint64_t size = type_size(value->type);
        const uint8_t *source = bytes_at(frame, place_of(frame, value->left), size, false);
        memmove(bytes_at(frame, address, size, true), source, size);
        break;
    }
    case NODE_AGGREGATE:
        if (value->object)
            store(frame, address_of(frame, value->object, true), value->object->type, NULL,
                  address);
        array_each (element, &value->list)
            initialise(frame, address + (*element)->bits, (*element)->member, (*element)->left);
        break;
    case NODE_REPEAT: {
        uint64_t count = value_of(frame, value->right),
                 index = address_of(frame, value->object, true);
        for (uint64_t i = 0; i < count; i++) {
            store(frame, index, value->object->type, NULL, i);
            initialise(frame, address + i * type_size(value->type->target), NULL, value->left);
        }
        break;
    }
    case NODE_CONDITIONAL:
        initialise(frame, address, NULL,
                   value_of(frame, value->condition) ? value->left : value->right);
        break;
    case NODE_CALL:
    case NODE_CONSTRUCT: call(frame, value, address); break;
    default: give_up(frame);
    }
}

static void initialise(CallFrame *frame, uint64_t address, const Member *member, const Node *value)
{
    uint64_t size = type_size(value->type);
    descend(frame, value);
    if (value->zeroes_first)
        memset(bytes_at(frame, address, size, true), 0, size);
    if (type_is_scalar(value->type))
        store(frame, address, member ? member->type : value->type, member, value_of(frame, value));
    else
        build(frame, address, value);
    ascend(frame);
}

static void run_loop(CallFrame *frame, const Node *loop)
{
    for (bool tests = !loop->tests_last;; tests = true) {
        if (tests && loop->condition && !value_of(frame, loop->condition))
            return;
        run(frame, loop->left);
        Completion completion = frame->completion;
        frame->completion = completion == COMPLETION_RETURN ? COMPLETION_RETURN : COMPLETION_NORMAL;
        if (completion == COMPLETION_BREAK || completion == COMPLETION_RETURN)
            return;
        run(frame, loop->step);
    }
}

/* The body is walked from its start, and nothing runs until the label is met. */
static void run_switch(CallFrame *frame, const Node *node)
{
    uint64_t value = value_of(frame, node->condition);
    array_each (label, &node->list)
        if ((*label)->right ? (*label)->right->bits == value : !frame->sought)
            frame->sought = *label;
    if (frame->sought)
        run(frame, node->left);
    if (frame->sought)
        give_up(frame);
    if (frame->completion == COMPLETION_BREAK)
        frame->completion = COMPLETION_NORMAL;
}

static void run_one(CallFrame *frame, const Node *node)
{
    switch (node->kind) {
    case NODE_EXPRESSION:
    case NODE_GUARD:
    case NODE_CONVERT: run(frame, node->left); break;
    case NODE_COMMA:
        run(frame, node->left);
        run(frame, node->right);
        break;
    case NODE_INITIALISE:
        initialise(frame, place_of(frame, node->left), member_of(node->left), node->right);
        break;
    case NODE_DECLARE: {
        uint64_t address = address_of(frame, node->object, true);
        if (node->object->cleanup)
            give_up(frame);
        if (node->object->initialiser)
            initialise(frame, address, NULL, node->object->initialiser);
        break;
    }
    case NODE_CONDITIONAL:
    case NODE_IF: run(frame, value_of(frame, node->condition) ? node->left : node->right); break;
    case NODE_LOOP: run_loop(frame, node); break;
    case NODE_SWITCH: run_switch(frame, node); break;
    case NODE_LABEL: break;
    case NODE_BREAK: frame->completion = COMPLETION_BREAK; break;
    case NODE_CONTINUE: frame->completion = COMPLETION_CONTINUE; break;
    case NODE_RETURN:
        if (node->left && type_is_scalar(node->left->type))
            frame->result = value_of(frame, node->left);
        else if (node->left && node->left->type->kind == TYPE_RECORD)
            initialise(frame, frame->result, NULL, node->left);
        else
            run(frame, node->left);
        frame->completion = COMPLETION_RETURN;
        break;
    default:
        if (node->category != CATEGORY_VALUE)
            place_of(frame, node);
        else if (node->type->kind == TYPE_RECORD)
            initialise(frame, allocate_for(frame, node->type), NULL, node);
        else
            value_of(frame, node);
    }
}

/* A statement, or an expression whose value is not wanted. Accepts NULL. */
static void run(CallFrame *frame, const Node *node)
{
    if (!node)
        return;
    descend(frame, node);
    if (node == frame->sought)
        frame->sought = NULL;
    if (node->kind == NODE_BLOCK || node->kind == NODE_SEQUENCE)
        for (int i = 0; i < node->list.count && frame->completion == COMPLETION_NORMAL; i++)
            run(frame, node->list.items[i]);
    else if (!frame->sought)
        run_one(frame, node);
    ascend(frame);
}

typedef struct Evaluation {
    const Node *value;
    Object *object;
    uint64_t result;
} Evaluation;

static void evaluate_value(Parser *parser, void *data)
{
    Evaluation *evaluation = data;
    evaluation->result = value_of(&(CallFrame){.parser = parser}, evaluation->value);
}

Node *evaluate_constant(Parser *parser, Node *value)
{
    if (value->kind == NODE_CONSTANT)
        return value;
    Evaluation evaluation = {.value = value};
    if (!type_is_scalar(value->type) || !parser_try(parser, evaluate_value, &evaluation))
        return NULL;
    Node *constant = node_new(parser, NODE_CONSTANT, value->type, value->span);
    constant->bits = evaluation.result;
    return constant;
}

/* A pointer into a block that only existed during the evaluation cannot be kept. */
static void check_lasting(CallFrame *frame, const Storage *value)
{
    for (uint64_t offset = 0; offset + sizeof offset <= value->size; offset += sizeof offset) {
        uint64_t pointer;
        memcpy(&pointer, value->bytes + offset, sizeof pointer);
        const Storage *target = storage_at(frame->parser->unit, pointer);
        if (target && !target->object && !target->routine && !target->string)
            give_up(frame);
    }
}

/* Later evaluations may read the bytes only if nothing can change them. */
static void evaluate_object(Parser *parser, void *data)
{
    Object *object = data;
    CallFrame frame = {.parser = parser, .runs_any_constructor = object->space != SPACE_GENERIC};
    uint64_t address = address_of(&frame, object, true);
    Storage *storage = storage_at(parser->unit, address);
    storage->object = object->is_static ? object : NULL;
    initialise(&frame, address, NULL, object->initialiser);
    if (object->is_static)
        check_lasting(&frame, storage);
    storage->is_writable = false;
    object->value = storage;
    if (type_is_const(object->type) || object->is_constexpr)
        object->address = address;
}

static bool is_all_zeros(const Node *value)
{
    if (value->kind == NODE_CONSTANT)
        return !value->bits;
    array_each (element, &value->list)
        if (value->kind != NODE_AGGREGATE || !is_all_zeros((*element)->left))
            return false;
    return value->kind == NODE_AGGREGATE;
}

/* An array of zeros needs no bytes while compiling, however large it is. */
bool evaluate_initialiser(Parser *parser, Object *object)
{
    assert(object->initialiser);
    if (object->is_static && !type_is_const(object->type) && is_all_zeros(object->initialiser)) {
        object->value = arena_new(parser->arena, Storage);
        return true;
    }
    return parser_try(parser, evaluate_object, object);
}

typedef struct PartTrial {
    uint64_t address;
    const Node *element;
} PartTrial;

static void evaluate_part(Parser *parser, void *data)
{
    const PartTrial *trial = data;
    CallFrame frame = {.parser = parser};
    const Node *value = trial->element->left;
    uint64_t size = type_size(value->type);
    initialise(&frame, trial->address, trial->element->member, value);
    if (size >= sizeof(uint64_t))
        check_lasting(&frame, &(Storage){.bytes = bytes_at(&frame, trial->address, size, false),
                                         .size = size});
}

/* A class may be half built when its trial fails, so only scalars and text are tried. */
static void take_constant_parts(Parser *parser, uint64_t address, Node *aggregate)
{
    if (aggregate->kind != NODE_AGGREGATE)
        return;
    int kept = 0;
    array_each (element, &aggregate->list) {
        PartTrial trial = {.address = address + (*element)->bits, .element = *element};
        Node *value = (*element)->left;
        take_constant_parts(parser, trial.address, value);
        bool is_simple = type_is_scalar(value->type) || value->kind == NODE_LOAD;
        if (!is_simple || !parser_try(parser, evaluate_part, &trial))
            aggregate->list.items[kept++] = *element;
    }
    aggregate->list.count = kept;
}

/* g++ does this too, so the initialiser of an earlier global finds those parts in place. */
void evaluate_constant_parts(Parser *parser, Object *object)
{
    if (object->initialiser->kind != NODE_AGGREGATE ||
        type_size(object->type) > MAX_EVALUATED_BYTES)
        return;
    uint64_t address = allocate_for(&(CallFrame){.parser = parser}, object->type);
    take_constant_parts(parser, address, object->initialiser);
    object->value = storage_at(parser->unit, address);
}
