/* Structs, classes and unions: their definitions, and their layout by the Itanium C++ ABI, as on
 * x86-64 Linux. Programs copy structs to the GPU and to files, so every offset must be the real
 * one. */
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/templates/templates.h"

/* A class inside a function is named without it. */
Record *record_new(Parser *parser, const char *name, Scope *parent, Span span)
{
    Record *record = arena_new(parser->arena, Record);
    *record = (Record){
        .name = name ? name : "(unnamed)", .span = span, .alignment = 1, .is_unnamed = !name};
    const char *prefix = scope_declaring(parent)->kind == SCOPE_BLOCK ? "" : parent->prefix;
    record->full_name = arena_format(parser->arena, "%s%s", prefix, record->name);
    record->type = type_new(parser->arena, (struct Type){.kind = TYPE_RECORD, .record = record});
    record->scope = scope_new(parser, SCOPE_CLASS, parent);
    record->scope->record = record;
    return record;
}

/* An instance's body is read only once its size or its members are needed [temp.inst]. That lets
 * a class template hold a pointer to another instance of itself. */
bool type_is_complete(Parser *parser, Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->count != NONE;
    if (type->kind != TYPE_RECORD)
        return type_is_scalar(type);
    Record *record = type->record;
    if (record->failure)
        parser_raise(parser, record->failure);
    if (record->state == RECORD_DECLARED && record->template && !record->is_specialised)
        instantiate_class_body(parser, record);
    return record->state == RECORD_COMPLETE;
}

void type_require_complete(Parser *parser, Type *type, Span span)
{
    if (type_is_complete(parser, type))
        return;
    if (type->kind == TYPE_RECORD && type->record->state == RECORD_BEING_DEFINED)
        parser_fail(parser, span, "'%s' cannot contain itself; use a pointer", spell(parser, type));
    if (type->kind == TYPE_RECORD)
        parser_fail(parser, span, "'%s' is declared but not defined", spell(parser, type));
    parser_fail(parser, span, "'%s' has no size", spell(parser, type));
}

/* Two objects of one class may not share an address, not even empty ones. */
static bool starts_with_base_of(Type *type, Type *derived)
{
    type = type_innermost(type);
    if (type->kind != TYPE_RECORD)
        return false;
    const Record *record = type->record;
    const Member *first = record->members.count ? record->members.items[0] : NULL;
    return type_base_distance(derived, type) != NONE ||
           (record->base && starts_with_base_of(record->base, derived)) ||
           (first && !first->offset && starts_with_base_of(first->type, derived));
}

/* See Record.lends_padding. */
static void note_use_of_padding(const Record *record, uint64_t offset)
{
    for (Type *base = record->base; base; base = base->record->base)
        base->record->lends_padding |= offset < base->record->size;
}

/* A bit-field goes into the next bits, unless it would straddle a unit of its own type. */
Member *record_add_member(Parser *parser, Record *record, Member model, int alignment)
{
    uint64_t unit = 8 * type_size(model.type);
    uint64_t start = record->is_union ? 0 : record->used_bits;
    if (!start && record->base && starts_with_base_of(model.type, record->base))
        start = 8;
    if (!model.bit_count || start % unit + (uint64_t)model.bit_count > unit)
        start = ROUND_UP(start, 8 * (uint64_t)alignment);
    if (model.bit_count) {
        model.first_bit = (int)(start % unit);
        model.is_signed = value_is_signed(type_stored_as(model.type)) &&
                          !(model.type->record && model.type->record->is_unsigned);
    }
    model.offset = (start - (uint64_t)model.first_bit) / 8;
    uint64_t end = start + (model.bit_count ? (uint64_t)model.bit_count : unit);
    if (end / 8 > MAX_OBJECT_BYTES)
        parser_fail(parser, model.span, "'%s' takes 2 GiB or more", record->name);
    note_use_of_padding(record, start / 8);
    record->used_bits = MAXIMUM(record->used_bits, end);
    Member *member = arena_copy(parser->arena, &model, sizeof model);
    /* An unnamed bit-field is only padding. */
    if (model.name || !model.bit_count) {
        record->alignment = MAXIMUM(record->alignment, alignment);
        arena_push(parser->arena, &record->members, member);
    }
    return member;
}

/* As g++ judges it for the Itanium C++ ABI, by the rules of C++03. */
static bool is_plain_old_data(const Record *record)
{
    if (record->base || record->has_hidden_members || !type_is_plain(record->type))
        return false;
    for (const Entity *entity = scope_own(record->scope, CONSTRUCTOR_NAME); entity;
         entity = entity->next)
        if (!entity->routine || entity->routine->is_explicit ||
            !(entity->routine->is_generated || entity->routine->is_deleted))
            return false;
    array_each (member, &record->members) {
        Type *type = type_innermost((*member)->type);
        if ((*member)->initialiser.token || type_is_reference(type) ||
            (type->kind == TYPE_RECORD && !type->record->is_plain_old_data))
            return false;
    }
    return true;
}

void record_finish(Parser *parser, Record *record)
{
    assert(record->alignment > 0);
    uint64_t bytes = MAXIMUM(DIVIDE_UP(record->used_bits, 8), 1);
    record->size = ROUND_UP(bytes, (uint64_t)record->alignment);
    record->state = RECORD_COMPLETE;
    record->scope->access = ACCESS_PUBLIC;
    record_note_special_members(parser, record);
    record_fill_vtable(parser, record);
    record->is_plain_old_data = is_plain_old_data(record);
}

static int parse_bit_count(Parser *parser, Type *type)
{
    Span span = here(parser);
    int64_t count = parse_integer_constant(parser, NEEDED_FOR_BIT_FIELD_WIDTH);
    if ((!type_is_integer(type) && type->kind != TYPE_ENUM) || count < 0)
        parser_fail(parser, span, "a '%s' cannot be a bit-field of this width",
                    spell(parser, type));
    if ((uint64_t)count > 8 * type_size(type))
        parser_unsupported(parser, span,
                           "a bit-field that is wider than its type is not supported");
    return (int)count;
}

static int member_alignment(const Record *record, Type *type)
{
    return record->packing ? MINIMUM(record->packing, type_alignment(type)) : type_alignment(type);
}

void declare_member(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    assert(parser->at.scope->kind == SCOPE_CLASS);
    Scope *scope = parser->at.scope;
    Record *record = scope->record;
    Member model = {.name = declarator->name.text,
                    .span = declarator->name.span,
                    .type = declarator->type,
                    .is_mutable = specifiers->storage & IS_MUTABLE,
                    .known = declarator->attributes.known};
    if (declarator->attributes.is_shared || declarator->attributes.is_constant)
        parser_fail(parser, model.span, "a member cannot be __shared__ or __constant__");
    if (model.type->kind != TYPE_ARRAY)
        type_require_complete(parser, model.type, model.span);
    int alignment = MAXIMUM(member_alignment(record, model.type), declarator->attributes.alignment);
    if (declarator->attributes.is_packed && member_alignment(record, model.type) > 1)
        parser_unsupported(parser, model.span, "packing a single member is not supported");
    if (alignment < type_alignment(model.type) && at(parser, ":"))
        parser_unsupported(parser, here(parser), "bit-fields in a packed struct are not supported");
    /* A bit-field of width 0 is no member: it moves on to the next unit [class.bit]. */
    if (take(parser, ":") && !(model.bit_count = parse_bit_count(parser, model.type))) {
        record->used_bits = ROUND_UP(record->used_bits, 8 * (uint64_t)alignment);
        return;
    }
    if (at(parser, "=") || at(parser, "{")) {
        model.initialiser = (Deferred){.token = parser->at.token, .scope = scope};
        parser_skip_element(parser, false);
    }
    record->has_hidden_members |= scope->access != ACCESS_PUBLIC;
    Member *member = record_add_member(parser, record, model, alignment);
    if (model.name)
        scope_declare(parser, scope,
                      (Entity){.kind = ENTITY_MEMBER,
                               .name = model.name,
                               .span = model.span,
                               .member = member,
                               .unsupported = declarator->attributes.unsupported});
}

/* The members of an anonymous struct or union are named as if they were the outer class's. */
void declare_anonymous_member(Parser *parser, Type *type, Span span)
{
    Scope *scope = parser->at.scope;
    if (scope->kind != SCOPE_CLASS)
        /* It cannot be skipped, since its members' names would then seem to be mistakes. */
        parser_limit(parser, span,
                     "an anonymous struct or union outside a struct is not supported");
    const Member *whole =
        record_add_member(parser, scope->record, (Member){.name = NULL, .span = span, .type = type},
                          member_alignment(scope->record, type));
    array_each (inner, &type->record->scope->entities) {
        if ((*inner)->kind != ENTITY_MEMBER)
            continue;
        Entity entity = **inner;
        entity.member = arena_copy(parser->arena, entity.member, sizeof(Member));
        entity.member->offset += whole->offset;
        scope_declare(parser, scope, entity);
    }
}

static bool take_access(Parser *parser, MemberAccess *access)
{
    static const char *const words[] = {"public", "protected", "private"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (take(parser, words[i])) {
            *access = (MemberAccess)i;
            return true;
        }
    }
    return false;
}

/* base = ":" [access] type-name
 *
 * An empty base takes no room. */
static void parse_base(Parser *parser, Record *record, bool is_class)
{
    MemberAccess access = is_class ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    take_access(parser, &access);
    record->has_public_base = access == ACCESS_PUBLIC;
    Span span = here(parser);
    if (at(parser, "virtual"))
        parser_unsupported(parser, span, "virtual inheritance is not supported");
    const Token *first = parser->at.token;
    Type *base = parse_simple_type(parser);
    for (const Token *token = first; token < parser->at.token; token++)
        record->has_dependent_base |= scope_has_template_parameter(parser->at.scope, token->text);
    if (base->kind != TYPE_RECORD)
        parser_fail(parser, span, "'%s' is not a class", spell(parser, base));
    type_require_complete(parser, base, span);
    if (at(parser, ","))
        parser_unsupported(parser, here(parser), "multiple inheritance is not supported");
    const Record *inherited = base->record;
    record->base = inherited->type;
    record->alignment = MAXIMUM(record->alignment, inherited->alignment);
    /* The first member may lie in the base's tail padding, unless the base is plain old data. */
    record->used_bits = inherited->is_plain_old_data && inherited->used_bits
                            ? 8 * inherited->size
                            : ROUND_UP(inherited->used_bits, 8);
}

/* Members of a class are built, copied and destroyed by recursion over what it contains. */
static void check_depth(Parser *parser, Record *record)
{
    if (record->base)
        record->depth = record->base->record->depth + 1;
    array_each (member, &record->members) {
        Type *type = type_innermost((*member)->type);
        if (type->kind == TYPE_RECORD)
            record->depth =
                MAXIMUM(record->depth, type->record->depth + (*member)->type->weight + 1);
    }
    if (record->depth > MAX_NESTING)
        parser_limit(parser, record->span, "this is nested more than %d levels deep", MAX_NESTING);
}

/* Methods see every member [class.mem], so they are read when the outermost class is complete. */
static void check_methods(Parser *parser)
{
    __typeof__(parser->methods_to_check) methods = parser->methods_to_check;
    memset(&parser->methods_to_check, 0, sizeof methods);
    array_each (method, &methods)
        routine_check(parser, *method);
}

typedef struct Definition {
    Record *record;
    bool is_class;
    Attributes attributes;
} Definition;

static void read_definition(Parser *parser, void *data)
{
    Definition *definition = data;
    Record *record = definition->record;
    Scope *scope = record->scope, *outer = parser->at.scope;
    scope->prefix = arena_format(parser->arena, "%s::", record->full_name);
    take(parser, "final");
    if (take(parser, ":"))
        parse_base(parser, record, definition->is_class);
    if (!at(parser, "{"))
        fail_expecting_token(parser, "{");

    /* Attributes after the closing brace bear on the layout too. */
    const Token *opening = parser->at.token;
    parser->at.token = token_after_group(parser, opening);
    if (at(parser, "__attribute__") || at(parser, "__align__"))
        parse_attributes(parser, &definition->attributes);
    parser->at.token = opening + 1;
    record->is_packed = definition->attributes.is_packed;
    record->packing = definition->attributes.is_packed ? 1 : opening->packing;
    record->alignment = MAXIMUM(record->alignment, definition->attributes.alignment);
    record_reserve_vtable(parser, record);

    /* The injected-class-name [class]: inside the class, its own name is a member. */
    if (!record->is_unnamed)
        scope_add(parser, scope,
                  (Entity){.kind = ENTITY_TYPE,
                           .name = record->name,
                           .span = record->span,
                           .is_tag = true,
                           .type = record->type});
    scope->access = definition->is_class ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    parser->at.scope = scope;
    parser->class_depth++;
    while (!take(parser, "}")) {
        if (take_access(parser, &scope->access))
            parser_expect(parser, ":");
        else
            parse_declaration(parser);
    }
    assert(parser->at.scope == scope && parser->class_depth > 0);
    parser->class_depth--;
    parser->at.scope = outer;
    check_depth(parser, record);
    record_finish(parser, record);
}

/* record-body = [base] "{" {access ":" | declaration} "}"
 *
 * A class that fails keeps its failure, and raises it again wherever its size is needed. */
void parse_record_body(Parser *parser, Record *record, bool is_class, Attributes attributes)
{
    int waiting = parser->methods_to_check.count;
    record->state = RECORD_BEING_DEFINED;
    if (!parser_try(
            parser, read_definition,
            &(Definition){.record = record, .is_class = is_class, .attributes = attributes})) {
        parser->methods_to_check.count = MINIMUM(waiting, parser->methods_to_check.count);
        record->state = RECORD_DECLARED;
        parser_raise(parser, record->failure = parser->failure);
    }
    if (!parser->class_depth)
        check_methods(parser);
}

/* A definition looks only in its own scope, and hides what our headers call the same. */
Entity *find_tag(Parser *parser, const QualifiedName *name, bool is_declaring)
{
    Scope *scope = name->qualifier ? name->qualifier : parser->at.scope;
    for (; scope; scope = is_declaring ? NULL : scope->parent)
        for (Entity *entity = scope_own(scope, name->text); entity; entity = entity->next)
            if (entity->kind == ENTITY_TYPE && entity->type->record &&
                (!is_declaring || at(parser, ";") || !span_is_system(entity->span) ||
                 span_is_system(name->span)))
                return entity;
    return !is_declaring && name->type && name->type->record ? name->found.items[0] : NULL;
}

static bool at_record_body(const Parser *parser)
{
    return at(parser, "{") || at(parser, ":") || at(parser, "final");
}

/* `struct S *p` may mention a class that is not declared yet. That declares it, in the nearest
 * namespace. */
static Record *named_record(Parser *parser, const Specifiers *specifiers, Attributes *attributes)
{
    QualifiedName name = parse_name(parser, NULL);
    parse_attributes(parser, attributes);
    bool is_declaring =
        at_record_body(parser) || (at(parser, ";") && !(specifiers->storage & IS_FRIEND));
    Entity *tag = find_tag(parser, &name, is_declaring);
    Type *type = name.has_arguments ? name.type : tag ? tag->type : NULL;
    if (type && type->kind != TYPE_RECORD)
        parser_fail(parser, name.span, "'%s' is not a struct, class or union", name.text);
    if (tag && !is_declaring)
        entity_check_use(parser, tag, name.span);
    if (type && at_record_body(parser) && type->record->state != RECORD_DECLARED)
        parser_fail_noting(
            parser, name.span, arena_message(parser->arena, "'%s' is defined twice", name.text),
            type->record->span, arena_message(parser->arena, "the first definition is here"));
    if (type)
        return type->record;
    if (!is_declaring && !span_is_system(name.span))
        name_check_library(parser, &name);
    Scope *home = parser->at.scope;
    while (!is_declaring && home->kind != SCOPE_NAMESPACE)
        home = home->parent;
    Record *record = record_new(parser, name.text, home, name.span);
    scope_declare(parser, home,
                  (Entity){.kind = ENTITY_TYPE,
                           .name = name.text,
                           .span = name.span,
                           .is_tag = true,
                           .unsupported = attributes->unsupported,
                           .type = record->type});
    return record;
}

/* record = ("struct" | "class" | "union") attributes [name] [record-body] */
Type *parse_record(Parser *parser, Specifiers *specifiers)
{
    const Token *keyword = parser_advance(parser);
    Attributes attributes = {0};
    parse_attributes(parser, &attributes);
    if (parser->at.in_pattern && !at_record_body(parser) && parser_at_specifier(parser))
        return parse_simple_type(parser);
    Record *record = at_record_body(parser)
                         ? record_new(parser, NULL, parser->at.scope, keyword->span)
                         : named_record(parser, specifiers, &attributes);
    if (attributes.known)
        record->known = attributes.known;
    if (at_record_body(parser)) {
        record->is_union = token_is(keyword, "union");
        record->is_specialised = true;
        specifiers->defines_type = true;
        parse_record_body(parser, record, token_is(keyword, "class"), attributes);
    }
    return record->type;
}

bool type_is_users_class(Type *type)
{
    const Record *record = type_innermost(type)->record;
    return record && !span_is_system(record->template ? record->template->span : record->span);
}

Known type_known_as(Type *type)
{
    if (type->kind == TYPE_PATTERN)
        return type->template->known;
    return type->kind == TYPE_RECORD ? type->record->known : KNOWN_NOT;
}

void record_rename(Record *record, const char *full_name)
{
    assert(record->known == KNOWN_DETAIL);
    record->full_name = full_name;
    record->known = KNOWN_NOT;
}
