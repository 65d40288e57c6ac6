/* Instantiating a template: reading its tokens in a scope where the parameters' names stand for
 * the arguments. */
#include "compiler/ast/span.h"
#include "compiler/frontend/bounds.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/constexpr/constant.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/skipped.h"
#include "compiler/frontend/templates/templates.h"

/* Finding an instance takes time in proportion to their number. Real templates have dozens. */
enum { MAX_INSTANCES = 2000 };

static Context visit_template(Parser *parser, const Token *token, Scope *scope, Span span)
{
    Context outer = parser_visit(parser, (Deferred){.token = token, .scope = scope}, span);
    if (++parser->at.template_depth > MAX_TEMPLATE_DEPTH)
        parser_limit(parser, span,
                     "templates use each other more than %d levels deep; does a "
                     "recursion lack its last case?",
                     MAX_TEMPLATE_DEPTH);
    return outer;
}

static bool any_dependent(const Types *types)
{
    array_each (type, types)
        if (*type && (*type)->is_dependent)
            return true;
    return false;
}

/* A pack takes all the arguments that are left. */
bool template_arrange(Parser *parser, const Template *template, const Types *written, Types *out)
{
    int next = 0;
    *out = (Types){0};
    array_each (parameter, &template->parameters) {
        Type *argument = NULL;
        if (parameter->is_pack && next < written->count) {
            struct Type pack = {.kind = TYPE_PACK};
            while (next < written->count)
                arena_push(parser->arena, &pack.list, written->items[next++]);
            argument = type_new(parser->arena, pack);
        } else if (next < written->count) {
            argument = written->items[next++];
        }
        arena_push(parser->arena, out, argument);
    }
    return next == written->count;
}

static Type *parse_default_argument(Parser *parser, const TemplateParameter *parameter)
{
    parser->at.token = parameter->default_argument;
    parser->at.split = 0;
    return parameter->declaration ? parse_value_argument(parser) : parse_type(parser);
}

/* A number takes the type that its parameter declares. */
static Type *fit_argument(Parser *parser, const TemplateParameter *parameter, Type *argument,
                          Span span)
{
    if (argument->is_dependent)
        return argument;
    if ((argument->kind == TYPE_VALUE) != (parameter->declaration != NULL))
        parser_fail(parser, span,
                    parameter->declaration
                        ? "the template parameter '%s' needs a constant, not a type"
                        : "the template parameter '%s' needs a type, not a value",
                    parameter->name);
    if (!parameter->declaration)
        return argument;
    /* The type is read again, since it may use an earlier parameter: `template <class T, T n>`. */
    parser->at.token = parameter->declaration;
    parser->at.split = 0;
    Specifiers specifiers = parse_specifiers(parser);
    Declarator declarator = {0};
    parse_declarator(parser, &specifiers, &declarator);
    Type *type = type_decayed(parser->arena, declarator.type);
    if (type->kind == TYPE_AUTO || type->is_dependent)
        return argument;
    if (!type_is_scalar(type) || type_is_reference(type) || type_is_floating(type))
        parser_unsupported(parser, span, "a template parameter of such a type is not supported");
    /* A 0 is no null pointer here [temp.arg.nontype], though old code gives one as a default. */
    if (type->kind == TYPE_POINTER && argument->target->kind == TYPE_INT &&
        !parameter->default_argument)
        parser_fail(parser, span, "the template parameter '%s' needs a pointer, not a number",
                    parameter->name);
    Node *value = convert_implicitly(
        parser, node_integer(parser, argument->target, argument->count, span), type);
    value = require_constant(parser, value, NEEDED_FOR_TEMPLATE_ARGUMENT);
    return type_new(
        parser->arena,
        (struct Type){.kind = TYPE_VALUE, .target = type, .count = constant_integer(value)});
}

/* Declares the parameter's name as its argument. Returns the argument as it was converted. */
static Type *bind_parameter(Parser *parser, const TemplateParameter *parameter, Type *argument,
                            Span span)
{
    Entity entity = {.kind = parameter->declaration ? ENTITY_VALUE : ENTITY_TYPE,
                     .name = parameter->name};
    if (!parameter->is_pack) {
        entity.type = fit_argument(parser, parameter, argument, span);
        scope_add(parser, parser->at.scope, entity);
        return entity.type;
    }
    Entity pack = {.kind = ENTITY_PACK, .name = parameter->name};
    struct Type fitted = {.kind = TYPE_PACK};
    for (int i = 0; argument && i < argument->list.count; i++) {
        entity.type = fit_argument(parser, parameter, argument->list.items[i], span);
        arena_push(parser->arena, &fitted.list, entity.type);
        arena_push(parser->arena, &pack.elements,
                   arena_copy(parser->arena, &entity, sizeof entity));
    }
    scope_add(parser, parser->at.scope, pack);
    return type_new(parser->arena, fitted);
}

/* A scope in which the parameters' names stand for `arguments`, whose gaps get their defaults. */
static Scope *template_bind(Parser *parser, Template *template, Types *arguments, Span span)
{
    Scope *scope = scope_new(parser, SCOPE_TEMPLATE, template->source.scope);
    Context outer = visit_template(parser, template->source.token, scope, span);
    parser->at.in_pattern = any_dependent(arguments);
    for (int i = 0; i < template->parameters.count; i++) {
        const TemplateParameter *parameter = &template->parameters.items[i];
        Type *argument = arguments->items[i];
        if (!argument && parameter->default_argument)
            argument = parse_default_argument(parser, parameter);
        if (!argument && !parameter->is_pack) {
            parser->at = outer;
            parser_fail(parser, span, "'%s' needs an argument for its template parameter '%s'",
                        template->name, parameter->name);
        }
        arguments->items[i] =
            type_checked(parser, bind_parameter(parser, parameter, argument, span), span);
    }
    parser->at = outer;
    return scope;
}

/* Equal numbers are the same argument, unless their parameter takes its type from them. */
static bool differ_in_auto(const Template *template, const Types *a, const Types *b)
{
    for (int i = 0; i < a->count; i++) {
        const Token *declaration = template->parameters.items[i].declaration;
        if (declaration && token_is(declaration, "auto") && a->items[i]->kind == TYPE_VALUE &&
            !type_equal(a->items[i]->target, b->items[i]->target))
            return true;
    }
    return false;
}

/* Equal arguments must give the very same class or function [temp.type]. */
static Instance *find_instance(const Template *template, const Types *arguments)
{
    array_each (instance, &template->instances)
        if (types_equal(&instance->arguments, arguments) &&
            !differ_in_auto(template, &instance->arguments, arguments))
            return instance;
    return NULL;
}

static void add_instance(Parser *parser, Template *template, Instance instance, Span span)
{
    if (template->instances.count == MAX_INSTANCES)
        parser_limit(parser, span, "'%s' has more than %d instances", template->name,
                     MAX_INSTANCES);
    arena_push(parser->arena, &template->instances, instance);
}

static Types arranged(Parser *parser, const Template *template, const Types *written, Span span)
{
    Types arguments;
    if (!template_arrange(parser, template, written, &arguments))
        parser_fail(parser, span,
                    template->parameters.count == 1 ? "'%s' takes %d template argument, not %d"
                                                    : "'%s' takes %d template arguments, not %d",
                    template->name, template->parameters.count, written->count);
    return arguments;
}

/* An alias makes no instance: it is just its type, read again. */
static Type *instantiate_alias(Parser *parser, Template *template, const Types *written, Span span)
{
    bool is_dependent = any_dependent(written);
    if (is_dependent && (array_last(&template->parameters)->is_pack ||
                         (*array_last(written))->kind == TYPE_EXPANSION))
        return type_basic(TYPE_DEPENDENT);
    Types arguments = arranged(parser, template, written, span);
    Scope *scope = template_bind(parser, template, &arguments, span);
    Context outer = visit_template(parser, template->source.token, scope, span);
    parser->at.in_pattern = is_dependent;
    Type *type = parse_type(parser);
    parser->at = outer;
    /* Messages say std::set<int>, not what our header builds it from. */
    if (type_known_as(type) == KNOWN_DETAIL && type->record && span_is_system(template->span))
        record_rename(type->record,
                      arena_format(parser->arena, "%s%s<%s>", scope->prefix, template->name,
                                   types_name(parser->arena, written)));
    return is_dependent && !type->is_dependent ? type_basic(TYPE_DEPENDENT) : type;
}

/* Only names the class. Its body is read when something needs its members or its size. */
Type *instantiate_type(Parser *parser, Template *template, const Types *written, Span span)
{
    assert(template->kind == TEMPLATE_CLASS || template->kind == TEMPLATE_ALIAS);
    if (template->kind == TEMPLATE_ALIAS)
        return instantiate_alias(parser, template, written, span);
    if (any_dependent(written))
        return type_new(parser->arena, (struct Type){.kind = TYPE_PATTERN,
                                                     .list = *written,
                                                     .template = template,
                                                     .name = template->name});
    Types arguments = arranged(parser, template, written, span);
    const Instance *instance = find_instance(template, &arguments);
    /* Binding fills in the defaults, after which it may be an instance that exists. */
    if (!instance) {
        template_bind(parser, template, &arguments, span);
        instance = find_instance(template, &arguments);
    }
    if (instance)
        return instance->type;
    Record *record = record_new(parser, template->name, template->source.scope, span);
    /* Messages say std::set<int>, without the defaults that our header adds. */
    const Types *shown = span_is_system(template->span) ? written : &arguments;
    record->full_name =
        arena_format(parser->arena, "%s<%s>", record->full_name, types_name(parser->arena, shown));
    record->template = template;
    record->known = template->known;
    record->arguments = arguments;
    if (span_is_system(span))
        record->span = parser->at.blame;
    add_instance(parser, template, (Instance){.arguments = arguments, .type = record->type}, span);
    return record->type;
}

Types record_written_arguments(Parser *parser, const Record *record)
{
    Types flat = {0};
    array_each (argument, &record->arguments) {
        if ((*argument)->kind != TYPE_PACK)
            arena_push(parser->arena, &flat, *argument);
        else
            array_each (element, &(*argument)->list)
                arena_push(parser->arena, &flat, *element);
    }
    return flat;
}

typedef struct Match {
    Record *record;
    Template *partial;
    Scope *scope; /* Set if it matches. */
} Match;

/* Deduction passes over what is TYPE_DEPENDENT, so the arguments are then read again in full. */
static void match_partial(Parser *parser, void *data)
{
    Match *match = data;
    const Record *record = match->record;
    Types actual = record_written_arguments(parser, record), deduced;
    if (!deduce_list(parser, match->partial, &match->partial->specialised_for, &actual, &deduced))
        return;
    Scope *scope = template_bind(parser, match->partial, &deduced, record->span);
    Context outer = visit_template(parser, match->partial->specialised_at, scope, record->span);
    Types written = parse_template_arguments(parser);
    Types arguments = arranged(parser, record->template, &written, record->span);
    template_bind(parser, record->template, &arguments, record->span);
    parser->at = outer;
    if (types_equal(&arguments, &record->arguments))
        match->scope = scope;
}

/* The most specialised partial specialisation that matches, or else the primary template
 * [temp.class.spec.match]. One that fails to substitute is simply no match (SFINAE). */
static Match choose_definition(Parser *parser, Record *record)
{
    Match best = {.record = record, .partial = record->template->definition};
    for (int i = 0; i < record->template->partials.count; i++) {
        Match match = {.record = record, .partial = record->template->partials.items[i]};
        if (match.partial->definition && parser_try(parser, match_partial, &match) && match.scope &&
            (!best.scope ||
             template_is_more_specialised(parser, match.partial, best.partial, NONE)))
            best = match;
    }
    if (!best.scope && best.partial)
        best.scope = template_bind(parser, best.partial, &record->arguments, record->span);
    return best;
}

void instantiate_class_body(Parser *parser, Record *record)
{
    assert(record->template && record->state == RECORD_DECLARED);
    skipped_check_instance(parser, record);
    Match match = choose_definition(parser, record);
    if (!match.scope)
        return;
    Context outer = visit_template(parser, match.partial->source.token, match.scope, record->span);
    /* The class exists already, so its head is only passed over. */
    const Token *keyword = parser_advance(parser);
    Attributes attributes = {0};
    parse_attributes(parser, &attributes);
    parser_advance(parser);
    if (at(parser, "<"))
        parse_template_arguments(parser);
    record->is_union = token_is(keyword, "union");
    record->partial = match.partial->specialised_at ? match.partial : NULL;
    record->scope->parent = match.scope;
    record->scope->sees_pack = match.scope->sees_pack;
    parse_record_body(parser, record, token_is(keyword, "class"), attributes);
    parser->at = outer;
}

/* `Stack<T>::push` fits a `Stack<int *>` too, but is not for one that `Stack<T *>` defines. */
static bool is_written_for(const Template *member, const Record *record)
{
    if (record->partial)
        return types_equal(&member->specialised_for, &record->partial->specialised_for);
    array_each (partial, &record->template->partials)
        if (types_equal(&member->specialised_for, &(*partial)->specialised_for))
            return false;
    return true;
}

/* Reads the definitions, such as `void Stack<T>::push(T)`, that this class has not seen yet. */
void instantiate_outside_members(Parser *parser, Record *record)
{
    if (!record->template || record->is_specialised)
        return;
    while (record->replayed_members < record->template->outside_members.count) {
        Template *member = record->template->outside_members.items[record->replayed_members++];
        Types actual = record_written_arguments(parser, record), deduced;
        if (!is_written_for(member, record) ||
            !deduce_list(parser, member, &member->specialised_for, &actual, &deduced))
            continue;
        Scope *scope = template_bind(parser, member, &deduced, record->span);
        Context outer = visit_template(parser, member->source.token, scope, record->span);
        parse_declaration(parser);
        parser->at = outer;
    }
}

Object *instantiate_variable(Parser *parser, Template *template, const Types *written, Span span)
{
    assert(template->kind == TEMPLATE_VARIABLE);
    Types arguments = arranged(parser, template, written, span);
    Scope *scope = template_bind(parser, template, &arguments, span);
    const Instance *instance = find_instance(template, &arguments);
    if (instance)
        return instance->object;
    Context outer = visit_template(parser, template->source.token, scope, span);
    parse_declaration(parser);
    parser->at = outer;
    Object *object = scope_own(scope, template->name)->object;
    if (!object)
        parser_fail(parser, span, "'%s' is not a variable", template->name);
    object->full_name = arena_format(parser->arena, "%s<%s>", object->full_name,
                                     types_name(parser->arena, &arguments));
    add_instance(parser, template, (Instance){.arguments = arguments, .object = object}, span);
    return object;
}

typedef struct Substitution {
    Template *template;
    Types arguments;
    Span span;
    Routine *routine;
} Substitution;

static Routine *read_signature(Parser *parser, Template *template, Scope *scope, Span span)
{
    Context outer = visit_template(parser, template->source.token, scope, span);
    Routine *routine = template_read_signature(parser, template);
    parser->at = outer;
    return routine;
}

/* Defaults may fill in the arguments, so the instance is looked for again afterwards. */
static void substitute(Parser *parser, void *data)
{
    Substitution *job = data;
    Scope *scope = template_bind(parser, job->template, &job->arguments, job->span);
    const Instance *instance = find_instance(job->template, &job->arguments);
    if (instance) {
        job->routine = instance->routine;
        return;
    }
    Routine *routine = job->routine = read_signature(parser, job->template, scope, job->span);
    routine->template = job->template;
    routine->arguments = job->arguments;
    routine->full_name = arena_format(parser->arena, "%s<%s>", routine->full_name,
                                      types_name(parser->arena, &job->arguments));
    add_instance(parser, job->template, (Instance){.arguments = job->arguments, .routine = routine},
                 job->span);
}

/* SFINAE, "substitution failure is not an error" [temp.deduct]: a declaration that makes no
 * sense with these arguments is just no candidate. What is unsupported is raised all the same,
 * since a real compiler might have chosen that function. */
Routine *instantiate_function(Parser *parser, Template *template, Types arguments, Span span)
{
    assert(template->kind == TEMPLATE_FUNCTION);
    const Instance *instance = find_instance(template, &arguments);
    if (instance)
        return instance->routine;
    Substitution job = {.template = template, .arguments = arguments, .span = span};
    template->substitution_failure = parser_try(parser, substitute, &job) ? NULL : parser->failure;
    if (template->substitution_failure && template->substitution_failure->is_unsupported)
        parser_raise(parser, template->substitution_failure);
    return job.routine;
}

/* The instance came from a declaration. The definition may name its parameters differently. */
void instantiate_function_body(Parser *parser, Routine *routine)
{
    Template *definition = routine->template->definition;
    if (!definition || definition == routine->template)
        return;
    Scope *scope = template_bind(parser, definition, &routine->arguments, routine->needed_at);
    routine_adopt_definition(routine,
                             read_signature(parser, definition, scope, routine->needed_at));
}
