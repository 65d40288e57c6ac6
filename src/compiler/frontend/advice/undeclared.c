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

static void offer_names(Suggestion *suggestion, const Scope *scope)
{
    array_each (entity, &scope->entities)
        if ((*entity)->name[0] != '(')
            suggestion_offer(suggestion, (*entity)->name);
    if (scope->kind == SCOPE_CLASS && scope->record->base)
        offer_names(suggestion, scope->record->base->record->scope);
}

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

/* The header for names that students often use without including it. */
static const char *header_declaring(const char *name)
{
    static const char *const headers[][2] = {
        {"iostream", "cout cerr cin endl"},
        {"fstream", "ifstream ofstream fstream"},
        {"sstream", "stringstream istringstream ostringstream"},
        {"vector", "vector"},
        {"map", "map"},
        {"optional", "optional nullopt"},
        {"string", "string to_string stoi"},
        {"algorithm", "sort fill generate transform max_element min_element reverse"},
        {"numeric", "accumulate iota"},
        {"limits", "numeric_limits"},
        {"memory", "unique_ptr shared_ptr make_unique"},
        {"stdexcept", "runtime_error"},
        {"chrono", "chrono"},
        {"iomanip", "setw setprecision setfill"},
        {"random", "mt19937 random_device uniform_real_distribution uniform_int_distribution"},
        {"float.h", "FLT_MAX FLT_MIN DBL_MAX DBL_MIN FLT_EPSILON DBL_EPSILON"},
        {"stdint.h", "uint8_t uint16_t uint32_t uint64_t"},
        {"sys/time.h", "gettimeofday"},
        {"unistd.h", "sleep usleep getopt optarg"},
        {"helper_cuda.h", "checkCudaErrors"},
        {"cooperative_groups.h", "cooperative_groups"},
        {"curand_kernel.h", "curandState curandState_t"},
    };
    for (int i = 0; i < COUNT_OF(headers); i++)
        if (words_include(headers[i][1], name))
            return headers[i][0];
    return NULL;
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
static const char *advice_from_file(Parser *parser, const QualifiedName *name)
{
    if (span_is_system(name->span) || name->qualifier)
        return NULL;
    int line = line_of_later_definition(parser, name->text);
    if (line)
        return arena_format(parser->arena, " yet; move its definition (line %d) above this use",
                            line);
    const Object *ended = parser->at.body ? map_get(&parser->at.body->ended, name->text) : NULL;
    return ended ? arena_format(parser->arena,
                                " here; the one on line %d ended with its block or loop",
                                ended->span.line + ended->span.source->lines_before)
                 : NULL;
}

/* NULL unless one of our headers has it. */
static const char *advice_from_headers(Parser *parser, const QualifiedName *name)
{
    const Entity *std = scope_own(parser->global, "std");
    if (!name->qualifier && std && std->scope && scope_own(std->scope, name->text))
        return arena_format(parser->arena, "; did you mean 'std::%s'?", name->text);
    const char *header = header_declaring(name->text);
    return header ? arena_format(parser->arena, "; is '#include <%s>' missing?", header) : NULL;
}

static const char *written_name(Parser *parser, const QualifiedName *name)
{
    return arena_format(parser->arena, "%s%s", name->qualifier ? name->qualifier->prefix : "",
                        name->text);
}

static const char *did_you_mean(Parser *parser, Suggestion similar)
{
    return similar.best ? arena_format(parser->arena, "; did you mean '%s'?", similar.best) : "";
}

/* `list` or `y1`, standing alone, is far more likely a variable than a library's. */
static bool may_be_variable(const QualifiedName *name)
{
    return !name->qualifier && !name->is_applied &&
           !name->text[strspn(name->text, "abcdefghijklmnopqrstuvwxyz0123456789")];
}

void name_check_library(Parser *parser, const QualifiedName *name)
{
    if (advice_from_file(parser, name))
        return;
    array_each (missing, &parser->file->missing)
        if (words_include(missing->library->names, name->text))
            parser_unsupported(parser, name->span,
                               arena_format(parser->arena, "'%s' comes from <%s>, and %s is",
                                            name->text, missing->name, missing->library->title));
    if (string_starts_with(name->text, "operator new") ||
        string_starts_with(name->text, "operator delete"))
        parser_unsupported(parser, name->span,
                           arena_format(parser->arena, "calling '%s' by name is", name->text));
    const Gap *gap =
        may_be_variable(name) || header_declaring(name->text) ? NULL : gap_with_name(name->text);
    if (gap)
        parser_unsupported(
            parser, name->span,
            gap->title ? arena_format(parser->arena, "'%s' cannot be used, since %s is", name->text,
                                      gap->title)
                       : arena_format(parser->arena, "'%s' is", written_name(parser, name)));
}

static _Noreturn void fail_no_member(Parser *parser, const QualifiedName *name)
{
    const Record *record = name->qualifier->record;
    if (!type_is_users_class(record->type) && gap_has_member(name->text))
        parser_unsupported(parser, name->span,
                           arena_format(parser->arena, "the member '%s' of '%s' is", name->text,
                                        record->full_name));
    parser_fail(parser, name->span, "'%s' has no member named '%s'%s", record->full_name,
                name->text, did_you_mean(parser, similar_name(parser, name)));
}

/* No list of what the libraries have is whole, so their names are also told by their looks. */
static void check_looks(Parser *parser, const QualifiedName *name, Suggestion similar)
{
    enum { SLIP_OF_THE_FINGER = 2 }; /* Letters. */
    bool looks_real = name->qualifier && *name->qualifier->prefix
                          ? words_include("std::* cooperative_groups::*", name->qualifier->prefix)
                          : words_include("cuda* __* nvtx* omp_* pthread_* sdk* wb*", name->text);
    if (!looks_real || (similar.best && similar.distance <= SLIP_OF_THE_FINGER))
        return;
    const char *message = arena_format(parser->arena, "'%s' is misspelt or not supported%s",
                                       written_name(parser, name), did_you_mean(parser, similar));
    parser_fail_with(parser,
                     (Failure){.span = name->span, .message = message, .is_unsupported = true});
}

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

    const char *advice = advice_from_file(parser, name);
    advice = advice ? advice : advice_from_headers(parser, name);
    if (!advice) {
        Suggestion similar = similar_name(parser, name);
        check_looks(parser, name, similar);
        advice = did_you_mean(parser, similar);
    }
    const MissingHeader *missing = parser->file->missing.items;
    if (!*advice && missing)
        parser_unsupported(parser, name->span,
                           arena_format(parser->arena,
                                        "'%s' is not declared; it may come from <%s>, and %s is",
                                        name->text, missing->name, missing->library->title));
    parser_fail(parser, name->span, "'%s' is not declared%s", written_name(parser, name), advice);
}
