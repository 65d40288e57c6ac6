/* Reads a translation unit: its declarations, then the bodies that they turned out to need. Last
 * it builds the function that starts the program. */
#include "compiler/frontend/frontend.h"

#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/call.h"
#include "compiler/frontend/sema/convert.h"
#include "compiler/frontend/sema/declare.h"
#include "compiler/frontend/sema/exceptions.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/sema/operators.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"
#include "compiler/frontend/syntax/keywords.h"
#include "compiler/frontend/syntax/skipped.h"

/* A lesson may ask for `reduce<float, 256>` though no launch in the file names it. */
static void instantiate_requested(Parser *parser, Preprocessor *preprocessor, const char *text)
{
    Tokens tokens = {0};
    if (!preprocess_fragment(preprocessor, text, &tokens))
        parser_fail(parser, NO_SPAN, "'%s' does not name a kernel", text);
    parser->at.token = tokens.list.items;
    Node *name = parse_primary(parser);
    Routine *kernel = name->kind == NODE_OVERLOADS ? overload_pick(parser, name, NULL) : NULL;
    if (!kernel || !kernel->attributes.is_global || !at(parser, ""))
        parser_fail(parser, NO_SPAN,
                    "'%s' does not name one kernel with all its template arguments", text);
    routine_reference(parser, kernel, NO_SPAN);
}

static Routine *find_main(Parser *parser)
{
    const Entity *entity = scope_own(parser->global, "main");

    if (parser->options->kernels_only)
        return NULL;
    if (!entity)
        skipped_check_name(parser, "main");
    return entity && entity->kind == ENTITY_ROUTINE ? entity->routine : NULL;
}

/* The entry always takes argc and argv, and passes on as many as main declares. */
static Node *call_main(Parser *parser, Routine *entry, Routine *main_routine)
{
    Span span = main_routine->span;
    Type *type = main_routine->type;
    Type *strings = type_pointer(parser->arena, type_pointer(parser->arena, type_basic(TYPE_CHAR)));
    if (type->target->kind != TYPE_INT)
        parser_fail(parser, span, "'main' must return 'int'");
    if (type->list.count > 2)
        parser_unsupported(parser, span, "a third parameter of 'main' is not supported");
    Nodes arguments = {0};
    for (int i = 0; i < 2; i++) {
        Object *object = object_new(parser, NULL, i ? strings : type_basic(TYPE_INT), span);
        arena_push(parser->arena, &entry->parameters, object);
        if (i < type->list.count)
            arena_push(parser->arena, &arguments,
                       build_cast(parser, NULL, type->list.items[i],
                                  node_object(parser, object, span), span));
    }
    return build_routine_call(parser, main_routine, NULL, &arguments, span);
}

/* Dynamic initialisation [basic.start.dynamic], and then exit(main(...)). */
static void fill_entry(Parser *parser, Routine *entry, Node *call)
{
    parser->at.routine = entry;
    Node *body = entry->body = node_statement(parser, NODE_BLOCK, entry->span);
    array_each (start, &parser->startup)
        if (start->object->is_referenced || !start->is_optional)
            node_append(parser, body, start->initialisation);

    node_append(parser, body,
                build_library_call(parser, "exit", nodes_of(parser, call, NULL), entry->span));
}

/* Reading one body may reference more. */
static void define_referenced(Parser *parser)
{
    while (parser->defined_count < parser->referenced.count)
        routine_check(parser, parser->referenced.items[parser->defined_count++]);
}

/* main's bodies are read first, since they decide which optional variables must start. */
static void build_entry(Parser *parser, Routine *main_routine)
{
    Routine *entry = parser->unit->entry = routine_for_host(parser, "(start)", main_routine->span);
    parser->at.routine = entry;
    Node *call = call_main(parser, entry, main_routine);
    define_referenced(parser);
    fill_entry(parser, entry, call);
    define_referenced(parser);
    exceptions_finish(parser);
}

static void read_unit(Parser *parser, void *preprocessor)
{
    parser->at.token = parser->file->list.items;
    parse_declarations_until(parser, "");
    replace_allocators(parser);
    array_each (instance, &parser->options->instances)
        instantiate_requested(parser, preprocessor, *instance);
    define_referenced(parser);
    Routine *main_routine = find_main(parser);
    if (main_routine) {
        skipped_check_start(parser);
        build_entry(parser, main_routine);
    }
    assert(parser->defined_count == parser->referenced.count);
}

TranslationUnit *parse_unit(Arena *arena, Preprocessor *preprocessor, const Tokens *tokens,
                            const CompileOptions *options, Diagnostics *diagnostics)
{
    Parser parser = {
        .arena = arena,
        .options = options,
        .diagnostics = diagnostics,
        .file = tokens,
        .at.pack_index = NONE,
        .unit = arena_new(arena, TranslationUnit),
        .stack_start = (uintptr_t)__builtin_frame_address(0),
    };
    parser.global = parser.at.scope = scope_new(&parser, SCOPE_NAMESPACE, NULL);
    keywords_install(preprocessor);
    if (parser_try(&parser, read_unit, preprocessor))
        return diagnostics->error_count ? NULL : parser.unit;
    /* A bad literal reports itself. */
    if (!diagnostics->error_count)
        failure_report(parser.failure, diagnostics);
    return NULL;
}
