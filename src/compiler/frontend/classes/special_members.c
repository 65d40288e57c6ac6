/* Constructors, destructors and assignment: the parts that the compiler writes.
 *
 * Most classes need none of it. Their flags say that copying the bytes, or doing nothing, is
 * enough, and their implicit members are only declared if overloading has to consider them. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

/* The kind of reference by which it takes another of its class, or TYPE_VOID if it does not. */
static TypeKind copied_by(const Routine *routine)
{
    if (routine->type->list.count != 1)
        return TYPE_VOID;
    Type *parameter = routine->type->list.items[0];
    if (type_without_reference(parameter)->record != routine->owner)
        return TYPE_VOID;
    return parameter->kind == TYPE_RVALUE_REFERENCE ? TYPE_RVALUE_REFERENCE : TYPE_REFERENCE;
}

static const Routine *find_copier(const Record *record, const char *name, TypeKind kind)
{
    for (const Entity *entity = scope_own(record->scope, name); entity; entity = entity->next)
        if (entity->kind == ENTITY_ROUTINE && copied_by(entity->routine) == kind)
            return entity->routine;
    return NULL;
}

static bool has_own_copier(const Record *record, const char *name)
{
    const Routine *copy = find_copier(record, name, TYPE_REFERENCE);
    const Routine *move = find_copier(record, name, TYPE_RVALUE_REFERENCE);
    return (copy && !copy->is_generated) || (move && !move->is_generated);
}

static void inherit_needs(Record *record, Type *part)
{
    part = type_innermost(part);
    if (part->kind != TYPE_RECORD)
        return;
    record->needs_construction |= part->record->needs_construction;
    record->needs_copy |= part->record->needs_copy;
    record->needs_assignment |= part->record->needs_assignment;
    record->needs_destruction |= part->record->needs_destruction;
}

/* Declares a member without a body. read_body() writes that, if the member is ever used. */
static Routine *generate(Parser *parser, Record *record, RoutineRole role, Type *parameter)
{
    Arena *arena = parser->arena;
    struct Type type = {.kind = TYPE_FUNCTION, .target = type_basic(TYPE_VOID)};
    Routine *routine = arena_new(arena, Routine);
    *routine = (Routine){.name = record->name,
                         .span = record->span,
                         .role = role,
                         .sides = ON_BOTH,
                         .owner = record,
                         .has_this = true,
                         .is_constexpr = true,
                         .is_generated = true,
                         .source.scope = record->scope};
    if (parameter) {
        arena_push(arena, &type.list, parameter);
        arena_push(arena, &routine->formals, (Formal){.span = record->span, .type = parameter});
    }
    if (role == ROLE_FUNCTION) {
        routine->name = "operator=";
        type.target = type_reference(arena, record->type, TYPE_REFERENCE);
    } else if (role == ROLE_DESTRUCTOR) {
        routine->name = arena_format(arena, "~%s", record->name);
    }
    routine->full_name = arena_format(arena, "%s::%s", record->full_name, routine->name);
    routine->type = type_new(arena, type);
    if (role != ROLE_DESTRUCTOR)
        scope_add(parser, record->scope,
                  (Entity){.kind = ENTITY_ROUTINE,
                           .name = routine_key(routine),
                           .span = record->span,
                           .routine = routine});
    return routine;
}

/* Works out which of them are trivial. None of a class with a vtable is: its pointer must be
 * set, and never copied. */
void record_note_special_members(Parser *parser, Record *record)
{
    assert(record->state == RECORD_COMPLETE);
    record->needs_construction = record->has_constructors || record->vtable;
    record->has_assignment = scope_own(record->scope, "operator=") != NULL;
    record->needs_copy = has_own_copier(record, CONSTRUCTOR_NAME) || record->vtable;
    record->needs_assignment = has_own_copier(record, "operator=") || record->vtable;
    record->needs_destruction =
        record->destructor && (!record->destructor->is_generated || record->destructor->is_virtual);
    if (record->base)
        inherit_needs(record, record->base);
    array_each (member, &record->members) {
        record->needs_construction |= (*member)->initialiser.token != NULL;
        if (!record->is_union)
            inherit_needs(record, (*member)->type);
    }
    if (record->needs_destruction && !record->destructor)
        record->destructor = generate(parser, record, ROLE_DESTRUCTOR, NULL);
}

/* `using Base::Base;` gives a constructor for each of the base's, which passes its arguments on. */
static void inherit_constructors(Parser *parser, Record *record)
{
    Entities inherited = record_constructors(parser, record->base->record);
    array_each (entity, &inherited) {
        Routine *model = (*entity)->routine;
        if (!model || copied_by(model) != TYPE_VOID)
            continue;
        bool is_replaced = false;
        for (const Entity *own = scope_own(record->scope, CONSTRUCTOR_NAME); own; own = own->next)
            is_replaced |= own->routine && type_equal(own->routine->type, model->type);
        if (is_replaced)
            continue;
        Routine *routine = generate(parser, record, ROLE_CONSTRUCTOR, NULL);
        routine->type = model->type;
        routine->formals = model->formals;
        routine->is_explicit = model->is_explicit;
        routine->inherited = model;
    }
}

/* True for a class whose only way to copy takes a `T &`. */
static bool copies_only_mutable(Parser *parser, Type *type, const char *name)
{
    type = type_innermost(type);
    if (type->kind != TYPE_RECORD || !(type->record->needs_copy || type->record->needs_assignment))
        return false;
    record_declare_implicit_members(parser, type->record);
    for (const Entity *own = scope_own(type->record->scope, name); own; own = own->next) {
        if (!own->routine || copied_by(own->routine) != TYPE_REFERENCE)
            continue;
        Type *parameter = own->routine->type->list.items[0];
        if (!type_is_reference(parameter) || type_is_const(parameter->target))
            return false;
    }
    return find_copier(type->record, name, TYPE_REFERENCE);
}

/* An implicit copy takes a `const T &` only if that of each part does [class.copy.ctor]. */
static Type *implicitly_copied(Parser *parser, const Record *record, const char *name)
{
    bool is_mutable = record->base && copies_only_mutable(parser, record->base, name);
    array_each (member, &record->members)
        is_mutable |= copies_only_mutable(parser, (*member)->type, name);
    Type *source = type_qualified(parser->arena, record->type, is_mutable ? 0 : QUALIFIER_CONST);
    return type_reference(parser->arena, source, TYPE_REFERENCE);
}

/* Declaring a move deletes the implicit copies. Declaring a copy or a destructor leaves out the
 * implicit moves [class.copy]. */
void record_declare_implicit_members(Parser *parser, Record *record)
{
    if (record->has_implicit_members || record->state != RECORD_COMPLETE)
        return;
    record->has_implicit_members = true;
    Type *moved = type_reference(parser->arena, record->type, TYPE_RVALUE_REFERENCE);
    bool constructs = find_copier(record, CONSTRUCTOR_NAME, TYPE_REFERENCE);
    bool assigns = find_copier(record, "operator=", TYPE_REFERENCE);
    bool moves = find_copier(record, CONSTRUCTOR_NAME, TYPE_RVALUE_REFERENCE) ||
                 find_copier(record, "operator=", TYPE_RVALUE_REFERENCE);
    if (!record->has_constructors)
        generate(parser, record, ROLE_CONSTRUCTOR, NULL);
    if (record->inherits_constructors && record->base)
        inherit_constructors(parser, record);
    if (!constructs)
        generate(parser, record, ROLE_CONSTRUCTOR,
                 implicitly_copied(parser, record, CONSTRUCTOR_NAME))
            ->is_deleted = moves;
    if (!assigns)
        generate(parser, record, ROLE_FUNCTION, implicitly_copied(parser, record, "operator="))
            ->is_deleted = moves;
    if (!constructs && !assigns && !moves &&
        (!record->destructor || record->destructor->is_generated)) {
        generate(parser, record, ROLE_CONSTRUCTOR, moved);
        generate(parser, record, ROLE_FUNCTION, moved);
    }
}

Entities record_constructors(Parser *parser, Record *record)
{
    record_declare_implicit_members(parser, record);
    return scope_find_inside(parser, record->scope, CONSTRUCTOR_NAME);
}

static Node *self(Parser *parser, const Routine *routine)
{
    return node_dereference(
        parser, node_value(parser, node_object(parser, routine->this_object, routine->span)));
}

/* The base (for a NULL member) or a member of an object. A reference is not followed. */
static Node *part_of(Parser *parser, Node *object, const Member *member)
{
    if (!member)
        return node_retyped(
            parser, object,
            type_qualified(parser->arena, object->type->record->base, object->type->qualifiers));
    Node *part = node_member(parser, object, member);
    return type_is_reference(member->type) ? part->left->left : part;
}

/* The same part of the object that a generated member copies or moves from. */
static Node *source_part(Parser *parser, const Routine *routine, const Member *member)
{
    Node *source = node_object(parser, routine->parameters.items[0], routine->span);
    if (copied_by(routine) == TYPE_RVALUE_REFERENCE)
        source = node_expiring(parser, source);
    return part_of(parser, source, member);
}

typedef struct Written {
    const Member *member; /* NULL for the base. */
    Node *value;
} Written;

typedef ARRAY(Written) WrittenList;

/* member-initialiser = name ("(" arguments ")" | braces) */
static Written parse_member_initialiser(Parser *parser, Record *record)
{
    const Entity *entity = scope_own(record->scope, parser->at.token->text);
    if (entity && entity->kind == ENTITY_MEMBER) {
        parser_advance(parser);
        return (Written){.member = entity->member,
                         .value = parse_initialiser_for(parser, entity->member->type)};
    }
    QualifiedName name = parse_name(parser, NULL);
    int distance = name.type ? type_base_distance(record->type, name.type) : NONE;
    if (distance != 0 && distance != 1) {
        name.qualifier = record->scope;
        name_fail_undeclared(parser, &name);
    }
    return (Written){.member = NULL, .value = parse_initialiser_for(parser, name.type)};
}

/* The base's constructor gets the very arguments, with no copy or move [class.inhctor.init]. */
static Node *forward_to_base(Parser *parser, const Routine *constructor)
{
    Span span = constructor->span;
    if (constructor->type->is_variadic)
        parser_unsupported(parser, span, "inheriting a constructor with '...' is not supported");
    if (constructor->inherited->is_deleted)
        parser_fail(parser, span, "this needs '%s', which is deleted",
                    routine_signature(parser, constructor->inherited));
    Node *call = node_new(parser, NODE_CONSTRUCT, constructor->owner->base, span);
    call->routine = constructor->inherited;
    routine_note_call(parser, call->routine, span);
    array_each (parameter, &constructor->parameters) {
        Node *argument = node_object(parser, *parameter, span);
        bool goes_by_address =
            !type_is_scalar((*parameter)->type) || type_is_reference((*parameter)->type);
        node_append(parser, call,
                    goes_by_address ? node_address(parser, argument)
                                    : node_value(parser, argument));
    }
    return call;
}

/* What the list says, or else a copy, the member's own default, or its type's. NULL where there
 * is nothing to do. */
static Node *value_for_part(Parser *parser, Routine *constructor, const WrittenList *written,
                            const Member *member)
{
    const Record *record = constructor->owner;
    Type *type = member ? member->type : record->base;
    array_each (item, written)
        if (item->member == member)
            return item->value;
    if (constructor->is_generated && copied_by(constructor) != TYPE_VOID)
        return initialise_as_copy(parser, type, source_part(parser, constructor, member));
    if (constructor->inherited && !member)
        return forward_to_base(parser, constructor);
    if (member && member->initialiser.token)
        return record->is_union && written->count
                   ? NULL
                   : initialise_member_by_default(parser, member, constructor->this_object,
                                                  constructor->span);
    if (member && type_is_reference(type))
        parser_fail(parser, constructor->span,
                    "this constructor must initialise the reference '%s'", member->name);
    return record->is_union ? NULL : initialise_by_default(parser, type, constructor->span);
}

static void add_initialisation(Parser *parser, Node *statements, Node *place, Node *value)
{
    if (!value && !type_needs_destruction(place->type))
        return;
    /* A part that needs nothing to start may still need its destructor. */
    if (!value)
        value = node_new(parser, NODE_AGGREGATE, place->type, place->span);
    /* As with g++, what a member is bound to lasts until the constructor ends. */
    extend_temporaries(parser, value, false);
    Node *initialisation = node_initialise(parser, place, value);
    initialisation->is_part = !parser->at.routine->owner->is_union;
    reference_part_destructor(parser, value->type, place->span);
    node_append(parser, statements, node_full_expression(parser, initialisation));
}

static bool is_direct_member(const Record *record, const Member *member)
{
    array_each (own, &record->members)
        if (*own == member)
            return true;
    return false;
}

/* Parts are built in the order of their declarations, whatever the order of the list
 * [class.base.init]. A constructor that names its own class hands all the work to another. */
Node *parse_member_initialisers(Parser *parser, Routine *constructor)
{
    assert(constructor->role == ROLE_CONSTRUCTOR);
    Record *record = constructor->owner;
    Node *statements = node_statement(parser, NODE_SEQUENCE, constructor->span);
    Node *object = self(parser, constructor);
    WrittenList written = {0};
    if (!constructor->is_generated && take(parser, ":")) {
        do
            arena_push(parser->arena, &written, parse_member_initialiser(parser, record));
        while (take(parser, ","));
    }
    /* A delegating constructor. */
    if (written.count && !written.items[0].member &&
        written.items[0].value->type->record == record) {
        add_initialisation(parser, statements, object, written.items[0].value);
        return statements;
    }
    if (record->base)
        add_initialisation(parser, statements, part_of(parser, object, NULL),
                           value_for_part(parser, constructor, &written, NULL));
    /* After the base, which set it to its own vtable, and before the members, which may use it. */
    node_append(parser, statements, point_at_own_vtable(parser, constructor));
    /* Members of an anonymous union are not in the class's own list. */
    array_each (item, &written)
        if (item->member && !is_direct_member(record, item->member))
            add_initialisation(parser, statements, part_of(parser, object, item->member),
                               item->value);
    array_each (member, &record->members)
        add_initialisation(parser, statements, part_of(parser, object, *member),
                           value_for_part(parser, constructor, &written, *member));
    return statements;
}

/* A loop that runs `body` with `index` going down to 0, from one less than it holds. */
static Node *count_down(Parser *parser, Node *index, Node *body)
{
    Node *loop = node_statement(parser, NODE_LOOP, body->span);
    loop->condition =
        convert_to_condition(parser, build_increment(parser, "--", index, true, body->span));
    loop->left = body;
    return loop;
}

static Node *new_index(Parser *parser, Span span)
{
    return node_object(parser, object_new(parser, NULL, type_basic(TYPE_UNSIGNED_LONG), span),
                       span);
}

/* Arrays cannot be assigned as a whole, so this makes a loop. */
static Node *assign_part(Parser *parser, Node *to, Node *from)
{
    if (to->type->kind != TYPE_ARRAY)
        return node_full_expression(parser, build_assignment(parser, "=", to, from));
    Node *index = new_index(parser, to->span);
    Node *rising = build_binary(parser, "-",
                                node_size(parser, (uint64_t)to->type->count - 1, to->span), index);
    Node *body =
        assign_part(parser, node_element(parser, to, rising), node_element(parser, from, rising));
    Node *count = node_size(parser, (uint64_t)to->type->count, to->span);
    return node_comma(parser, node_initialise(parser, index, count),
                      count_down(parser, index, body));
}

Node *generate_assignment(Parser *parser, Routine *routine)
{
    assert(routine->is_generated);
    if (copied_by(routine) == TYPE_VOID)
        parser_fail(parser, routine->span, "this assignment has no default definition");
    Node *statements = node_statement(parser, NODE_SEQUENCE, routine->span);
    Node *object = self(parser, routine);
    if (routine->owner->base)
        node_append(
            parser, statements,
            assign_part(parser, part_of(parser, object, NULL), source_part(parser, routine, NULL)));
    array_each (member, &routine->owner->members)
        node_append(parser, statements,
                    assign_part(parser, part_of(parser, object, *member),
                                source_part(parser, routine, *member)));
    Node *result = node_statement(parser, NODE_RETURN, routine->span);
    result->left = convert_implicitly(parser, object, routine->type->target);
    node_append(parser, statements, result);
    return statements;
}

/* From the last to the first: things end in the reverse of the order in which they were made. */
Node *destroy_elements(Parser *parser, Node *pointer, Node *count)
{
    Node *index = new_index(parser, pointer->span);
    Node *element =
        node_dereference(parser, node_offset(parser, pointer, node_value(parser, index), 1));
    Node *loop = count_down(parser, index, destroy(parser, element));
    /* If one destructor throws, the same loop goes on with the remaining elements. */
    return node_comma(parser, node_initialise(parser, index, count),
                      node_guard(parser, loop, loop));
}

Node *destroy(Parser *parser, Node *place)
{
    Type *type = place->type;
    if (!type_needs_destruction(type))
        return NULL;
    if (type->kind == TYPE_ARRAY)
        return destroy_elements(parser, node_value(parser, place),
                                node_size(parser, (uint64_t)type->count, place->span));
    return build_routine_call(parser, type->record->destructor, place, &(Nodes){0}, place->span);
}

/* Each part's destruction is the cleanup of a hidden variable, so an early return runs it too. */
Node *destroy_members(Parser *parser, Routine *destructor)
{
    assert(destructor->role == ROLE_DESTRUCTOR);
    const Record *record = destructor->owner;
    Node *statements = node_statement(parser, NODE_SEQUENCE, destructor->span);
    for (int i = record->base ? -1 : 0; i < record->members.count && !record->is_union; i++) {
        const Member *member = i < 0 ? NULL : record->members.items[i];
        Node *declaration = node_statement(parser, NODE_DECLARE, destructor->span);
        declaration->object = object_new(parser, NULL, type_basic(TYPE_BOOL), destructor->span);
        declaration->object->cleanup =
            destroy(parser, part_of(parser, self(parser, destructor), member));
        if (declaration->object->cleanup)
            object_make_live(parser, declaration->object);
        node_append(parser, statements, declaration);
    }
    return statements;
}
