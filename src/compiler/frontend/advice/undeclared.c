/* What to say of a name that is not declared. It is either the student's slip, or real and merely
 * missing from our headers, and the message must not take one for the other. */
#include "base/suggest.h"
#include "compiler/ast/span.h"
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/scope.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/skipped.h"

/* Names that start with "(" are the keys of constructors and the like, which nobody can type. */
static void offer_names(Suggestion *suggestion, const Scope *scope)
{
    array_each (entity, &scope->entities)
        if ((*entity)->name[0] != '(')
            suggestion_offer(suggestion, (*entity)->name);
    if (scope->kind == SCOPE_CLASS && scope->record->base)
        offer_names(suggestion, scope->record->base->record->scope);
}

/* A misspelt keyword reaches here as an unknown name, so the common ones are offered too. */
static Suggestion similar_name(Parser *parser, const QualifiedName *name)
{
    static const char *const keywords[] = {
        "__global__", "__device__", "__shared__", "__constant__", "__host__", "return", "float",
        "double",     "unsigned",   "while",      "sizeof",       "const",    "void",   "struct",
        "int",        "true",       "false",      "else",         "break",    "bool",   "char",
    };
    Suggestion suggestion = {.typed = name->text};
    if (name->qualifier) {
        offer_names(&suggestion, name->qualifier);
        return suggestion;
    }
    for (const Scope *scope = parser->at.scope; scope; scope = scope->parent) {
        offer_names(&suggestion, scope);
        array_each (used, &scope->used)
            offer_names(&suggestion, *used);
    }
    for (int i = 0; i < COUNT_OF(keywords); i++)
        suggestion_offer(&suggestion, keywords[i]);
    return suggestion;
}

static const LibraryEntry *listed(Parser *parser, EntryKind kind, const char *name)
{
    return libraries_find_name(parser->file->libraries, kind, name);
}

/* The line of a function of this name that the file defines further down, or 0. */
static int line_of_later_definition(Parser *parser, const char *name)
{
    for (const Token *token = parser->at.token; token->kind != TOKEN_END; token++) {
        if (!token_is(token, name) || !token_is(token + 1, "("))
            continue;
        while (token->kind != TOKEN_END && !token_is(token, ";") && !token_is(token, "{"))
            token++;
        if (token->kind == TOKEN_END)
            break;
        const Token *start = token;
        while (!token_is(start, name))
            start--;
        if (token_is(token, "{") && (start[-1].kind == TOKEN_NAME || token_is(start - 1, "*")))
            return start->span.line + start->span.source->lines_before;
    }
    return 0;
}

/* NULL unless the user's own file explains it. */
static const Message *explain_by_file(Parser *parser, const QualifiedName *name)
{
    if (span_is_system(name->span) || name->qualifier)
        return NULL;
    int line = line_of_later_definition(parser, name->text);
    if (line)
        return arena_message(
            parser->arena, "'%s' is not declared yet; move its definition (line %d) above this use",
            name->text, line);
    const Object *ended = parser->at.body ? map_get(&parser->at.body->ended, name->text) : NULL;
    if (!ended)
        return NULL;
    return arena_message(
        parser->arena, "'%s' is not declared here; the one on line %d ended with its block or loop",
        name->text, ended->span.line + ended->span.source->lines_before);
}

/* NULL unless one of our headers has it. */
static const Message *hint_from_headers(Parser *parser, const QualifiedName *name)
{
    const Entity *std = scope_own(parser->global, "std");
    if (!name->qualifier && std && std->scope && scope_own(std->scope, name->text))
        return arena_message(parser->arena, "; did you mean 'std::%s'?", name->text);
    const LibraryEntry *header = listed(parser, ENTRY_HEADER, name->text);
    return header ? arena_message(parser->arena, "; is '#include <%s>' missing?", header->text)
                  : NULL;
}

static const char *written_name(Parser *parser, const QualifiedName *name)
{
    return arena_format(parser->arena, "%s%s", name->qualifier ? name->qualifier->prefix : "",
                        name->text);
}

/* `list` or `y1`, standing alone, is far more likely a variable than a library's. */
static bool may_be_variable(const QualifiedName *name)
{
    return !name->qualifier && !name->is_applied &&
           !name->text[strspn(name->text, "abcdefghijklmnopqrstuvwxyz0123456789")];
}

void name_check_library(Parser *parser, const QualifiedName *name)
{
    if (explain_by_file(parser, name))
        return;
    array_each (missing, &parser->file->missing)
        if (words_include(missing->library->names, name->text))
            parser_unsupported(parser, name->span, "'%s' comes from <%s>, and %p", name->text,
                               missing->name, parser_sentence(parser, missing->library->text));
    if (string_starts_with(name->text, "operator new") ||
        string_starts_with(name->text, "operator delete"))
        parser_unsupported(parser, name->span, "calling '%s' by name is not supported", name->text);
    if (may_be_variable(name) || listed(parser, ENTRY_HEADER, name->text))
        return;
    const LibraryEntry *feature = listed(parser, ENTRY_FEATURE, name->text);
    if (feature)
        parser_unsupported(parser, name->span, "'%s' cannot be used, since %p", name->text,
                           parser_sentence(parser, feature->text));
    if (listed(parser, ENTRY_LACKING, name->text))
        parser_unsupported(parser, name->span, "'%s' is not supported", written_name(parser, name));
}

static _Noreturn void fail_no_member(Parser *parser, const QualifiedName *name)
{
    const Record *record = name->qualifier->record;
    if (!type_is_users_class(record->type) && listed(parser, ENTRY_MEMBERS, name->text))
        parser_unsupported(parser, name->span, "the member '%s' of '%s' is not supported",
                           name->text, record->full_name);
    Suggestion similar = similar_name(parser, name);
    parser_fail(parser, name->span, "'%s' has no member named '%s'%p", record->full_name,
                name->text, suggestion_hint(parser->arena, &similar));
}

/* No list of what the libraries have is whole, so their names are also told by their looks. */
static void check_looks(Parser *parser, const QualifiedName *name, Suggestion similar)
{
    enum { SLIP_OF_THE_FINGER = 2 }; /* Letters. */
    bool looks_real = name->qualifier && *name->qualifier->prefix
                          ? listed(parser, ENTRY_NAMESPACES, name->qualifier->prefix)
                          : listed(parser, ENTRY_PREFIXES, name->text);
    /* gcc has many of these that differ in a digit or two. */
    bool is_builtin = string_starts_with(name->text, "__builtin_");
    if (!looks_real || (!is_builtin && similar.best && similar.distance <= SLIP_OF_THE_FINGER))
        return;
    parser_unsupported(parser, name->span, "'%s' is misspelt or not supported%p",
                       written_name(parser, name), suggestion_hint(parser->arena, &similar));
}

/* The explanations are tried from the surest to the least sure. */
void name_fail_undeclared(Parser *parser, const QualifiedName *name)
{
    bool is_member = name->qualifier && name->qualifier->record;
    if (!is_member)
        name_check_library(parser, name);
    skipped_check_name(parser, name->text);
    if (!name->qualifier)
        skipped_check_using_directive(parser);
    if (is_member)
        fail_no_member(parser, name);

    const Message *explanation = explain_by_file(parser, name);
    if (explanation)
        parser_fail(parser, name->span, "%p", explanation);
    const Message *hint = hint_from_headers(parser, name);
    if (!hint) {
        Suggestion similar = similar_name(parser, name);
        check_looks(parser, name, similar);
        hint = suggestion_hint(parser->arena, &similar);
    }
    const MissingHeader *missing = parser->file->missing.items;
    if (!hint && missing)
        parser_unsupported(parser, name->span,
                           "'%s' is not declared; it may come from <%s>, and %p", name->text,
                           missing->name, parser_sentence(parser, missing->library->text));
    parser_fail(parser, name->span, "'%s' is not declared%p", written_name(parser, name), hint);
}
