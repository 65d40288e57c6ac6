/* Enumerations [dcl.enum]. One borrows a Record for its name and its scope, and is stored as an
 * integer type. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

/* Without a declared type, an enumeration takes the first that holds all its values [dcl.enum]. */
static Type *widened_for(Type *type, int64_t value, bool *has_negative)
{
    *has_negative |= value < 0;
    if (type->kind == TYPE_UNSIGNED_LONG)
        return type;
    if (type->kind == TYPE_LONG || value < INT32_MIN || value > UINT32_MAX)
        return type_basic(TYPE_LONG);
    if (type->kind == TYPE_UNSIGNED || value > INT32_MAX)
        return type_basic(*has_negative ? TYPE_LONG : TYPE_UNSIGNED);
    return type;
}

/* enumerators = "{" [identifier ["=" constant] {"," ...} [","]] "}" */
static void parse_enumerators(Parser *parser, struct Type *type, bool is_fixed, bool is_scoped)
{
    Scope *outer = parser->at.scope, *scope = type->record->scope;
    bool has_negative = false;
    Type *written = type->target; /* Until the closing brace, a name has the type of its value. */
    parser->at.scope = scope;
    for (uint64_t value = 0; !take(parser, "}"); value++) {
        const Token *name = parser_expect_identifier(parser);
        parse_attributes(parser, &(Attributes){0});
        if (take(parser, "=")) {
            const Node *given = parse_integer_node(parser, NEEDED_FOR_ENUMERATOR);
            value = (uint64_t)constant_integer(given);
            written = given->type;
        }
        if (!is_fixed)
            type->target = widened_for(type->target, (int64_t)value, &has_negative);
        if (!is_fixed && (int64_t)value < 0 && type_stored_as(written) == VALUE_U64)
            type->target = type_basic(TYPE_UNSIGNED_LONG);
        if (is_fixed || constant_integer(node_integer(parser, written, (int64_t)value,
                                                      name->span)) != (int64_t)value)
            written = type->target;
        struct Type number = {.kind = TYPE_VALUE, .target = written, .count = (int64_t)value};
        Entity entity = {.kind = ENTITY_VALUE,
                         .name = name->text,
                         .span = name->span,
                         .type = type_new(parser->arena, number)};
        scope_declare(parser, scope, entity);
        if (!is_scoped)
            scope_declare(parser, outer, entity);
        if (!at(parser, "}"))
            parser_expect(parser, ",");
    }
    array_each (entity, &scope->entities)
        if ((*entity)->kind == ENTITY_VALUE)
            ((struct Type *)(*entity)->type)->target = type;
    type->record->is_unsigned = !is_fixed && !has_negative;
    parser->at.scope = outer;
}

/* What gcc's attribute `packed` asks for. */
static Type *narrowest_for(const Record *record)
{
    int64_t magnitude = 0;
    array_each (entity, &record->scope->entities) {
        int64_t value = (*entity)->type->count;
        magnitude |= (value < 0 ? ~value : value) << !record->is_unsigned;
    }
    if (magnitude <= UINT8_MAX)
        return type_basic(record->is_unsigned ? TYPE_UNSIGNED_CHAR : TYPE_SIGNED_CHAR);
    if (magnitude <= UINT16_MAX)
        return type_basic(record->is_unsigned ? TYPE_UNSIGNED_SHORT : TYPE_SHORT);
    return record->type->target;
}

static Record *declare_enum(Parser *parser, const QualifiedName *name)
{
    Record *record = record_new(parser, name->text, parser->at.scope, name->span);
    struct Type model = {.kind = TYPE_ENUM, .target = type_basic(TYPE_INT), .record = record};
    record->type = type_new(parser->arena, model);
    record->scope->kind = SCOPE_ENUM;
    if (name->text)
        scope_declare(parser, parser->at.scope,
                      (Entity){.kind = ENTITY_TYPE,
                               .name = name->text,
                               .span = name->span,
                               .is_tag = true,
                               .type = record->type});
    return record;
}

/* enum = "enum" ["class"] [name] [":" type] [enumerators] */
Type *parse_enum(Parser *parser, Specifiers *specifiers)
{
    QualifiedName name = {.span = parser_advance(parser)->span};
    bool is_scoped = take(parser, "class") || take(parser, "struct");
    Attributes attributes = {0};
    parse_attributes(parser, &attributes);
    if (!at(parser, "{") && !at(parser, ":"))
        name = parse_name(parser, NULL);
    bool is_declaring = at(parser, "{") || at(parser, ":") || at(parser, ";");
    const Entity *tag = name.text ? find_tag(parser, &name, is_declaring) : NULL;
    if (!is_declaring && !tag)
        name_fail_undeclared(parser, &name);
    if (tag && tag->type->kind != TYPE_ENUM)
        parser_fail(parser, name.span, "'%s' is not an enumeration", name.text);
    if (!is_declaring)
        return tag->type;

    Record *record = tag ? tag->type->record : declare_enum(parser, &name);
    /* The one type that is finished after it is made: its values decide its width. */
    struct Type *type = (struct Type *)record->type;
    bool is_fixed = take(parser, ":");
    if (is_fixed) {
        Type *stored = parse_specifiers(parser).type;
        if (!stored || !type_is_integer(stored) || stored->kind == TYPE_ENUM)
            parser_fail(parser, name.span, "an enumeration must be based on an integer type");
        type->target = type_basic(stored->kind);
    }
    if (take(parser, "{")) {
        specifiers->defines_type = true;
        parse_enumerators(parser, type, is_fixed || is_scoped, is_scoped);
        if (at(parser, "__attribute__"))
            parse_attributes(parser, &attributes);
    }
    if (attributes.is_packed && !is_fixed && !is_scoped && type_size(type) == sizeof(int32_t))
        type->target = narrowest_for(record);
    record->is_scoped = is_scoped;
    return type;
}
