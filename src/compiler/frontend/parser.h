/* What the parser's files share.
 *
 * The parser descends recursively and types each node as it builds it. It never builds a tree for
 * a template: bodies stay tokens, and are read once for each set of arguments, in a scope where
 * the parameters' names stand for those arguments. The first error jumps out to the nearest
 * parser_try(); everything lives in one arena, so nothing leaks on the way. */
#pragma once

#include "base/suggest.h"
#include "compiler/ast/entity.h"

#include <setjmp.h>

enum {
    /* The parser recurses once for each level; this keeps it far from the end of the stack. */
    MAX_NESTING = 500,
    /* Templates that instantiate templates. Real code stays below a few dozen. */
    MAX_TEMPLATE_DEPTH = 200,
    /* The evaluator recurses once for each level of expressions and calls. */
    MAX_EVALUATION_DEPTH = 2000,
    /* Parts of one type. Printing and comparing types recurse over them. */
    MAX_TYPE_WEIGHT = 500,
    /* Bounds the time and memory of templates that multiply without getting deep. */
    MAX_TREE_BYTES = 256 << 20,
    /* A larger host variable gets its value when the program starts instead. */
    MAX_EVALUATED_BYTES = 32 << 20,
    /* Offsets within an object are ints. */
    MAX_OBJECT_BYTES = 0x7fffffff,
};

/* What the statements of one function share. */
typedef struct Body {
    Map labels;
    Map ended; /* The last variable of each name, to explain a use outside its scope. */
    Nodes gotos;
    ARRAY(Object *) unset;
    Object *returned; /* The variable that every return so far has named, if there is one. */
    bool has_labels, returns_value;
} Body;

/* Where the parser is. It saves this to read something else, and then comes back. */
typedef struct Context {
    const Token *token;
    int split; /* Characters of a ">>" that have closed template arguments. */
    Scope *scope;
    Routine *routine;
    Body *body;
    Node *in_switch;
    Object *live; /* The last variable that needs a cleanup. */
    int loop_depth, nesting, template_depth, pack_index, auto_count;
    bool in_loop;
    bool in_pattern;  /* Template parameters stand for placeholders. */
    bool in_angles;   /* A ">" ends the expression. */
    bool in_launch;   /* A ">> >" ends it. */
    bool unevaluated; /* In sizeof or decltype. */
    Span blame;       /* The user's line that led into our headers. */
} Context;

/* What must happen to a global variable before main. */
typedef struct Startup {
    Object *object;
    Node *initialisation;
    bool is_optional; /* It happens only if something names the variable. */
} Startup;

typedef struct Parser {
    Arena *arena;
    const CompileOptions *options;
    Diagnostics *diagnostics;
    Unit *unit;
    Context at;
    Scope *global;
    const Tokens *file;
    Map keywords;
    ARRAY(Routine *) referenced, methods_to_check;
    int defined_count; /* Of those referenced. */
    ARRAY(Startup) startup;
    Map skipped; /* Names whose declarations are unsupported, to their Failures. */
    const Failure *skipped_namespace; /* A `using namespace` of one that is unsupported. */
    const Failure *unstarted;         /* Skipped, though it would run something before main. */
    Map rivals; /* Names of skipped templates that a call might have chosen, to their Failures. */
    MissingHeaders missing;
    int class_depth, evaluation_depth, search_count;
    int64_t evaluation_steps, comparisons;

    jmp_buf *handler;
    const Failure *failure;

    /* The last name read. Telling types from expressions reads each name twice, which would take
     * exponential time for nested template arguments. */
    struct {
        Context before, after;
        Name name;
    } last_name;

    uintptr_t stack_start;
} Parser;

typedef enum {
    KEYWORD_OTHER,
    KEYWORD_TYPE,      /* int, unsigned... */
    KEYWORD_QUALIFIER, /* const... */
    KEYWORD_STORAGE,   /* static, typedef, inline... */
    KEYWORD_ATTRIBUTE, /* __device__, alignas... */
    KEYWORD_TYPE_FORM, /* struct, decltype... */
    KEYWORD_UNSUPPORTED,
} KeywordKind;

typedef struct Keyword {
    const char *text;
    KeywordKind kind;
    int value;
    const char *feature; /* Of an unsupported one, with its verb. */
} Keyword;

enum {
    IS_TYPEDEF = 1,
    IS_STATIC = 2,
    IS_EXTERN = 4,
    IS_CONSTEXPR = 8,
    IS_FRIEND = 16,
    IS_EXPLICIT = 32,
    IS_MUTABLE = 64,
    IS_INLINE = 128,
    IS_VIRTUAL = 256,
};

typedef struct Specifiers {
    Type *type; /* NULL before a constructor, destructor or conversion. */
    int storage;
    Attributes attributes;
    bool defines_type;
} Specifiers;

typedef struct Declarator {
    Name name; /* Its text is NULL where there is none. */
    Type *type;
    Attributes attributes;
    Scope *scope; /* In which what follows the name is read. */
    Formals formals;
    bool is_pack, is_mutable;
    const char *pack_name;
    int this_qualifiers;
    bool allows_run_time_count;
    bool has_run_time_count;
    Nodes counts; /* Of each dimension, where run-time ones are allowed. */
} Declarator;

/* cursor.c */
typedef void ParserAction(Parser *parser, void *data);
/* False, with the context restored and parser->failure set, if the action fails. */
bool parser_try(Parser *parser, ParserAction *action, void *data);
_Noreturn void parser_raise(Parser *parser, const Failure *failure);
_Noreturn void parser_fail_with(Parser *parser, Failure failure);
_Noreturn void parser_fail(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void parser_fail_noting(Parser *parser, Span span, const char *message, Span note_span,
                                  const char *note);
/* `feature` includes its verb: "exceptions are". */
_Noreturn void parser_unsupported(Parser *parser, Span span, const char *feature);
_Noreturn void parser_limit(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void parser_expected(Parser *parser, const char *what);
void parser_warn(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3);
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);
/* For recursion that reads no tokens, and so passes no parser_descend(). */
void parser_check_stack(Parser *parser, Span span);
/* Counts a search through a list, since a long list searched often takes time but no memory. */
void parser_count_search(Parser *parser, int length);
/* Moves to other tokens, outside any function. Returns the context to come back to. */
Context parser_visit(Parser *parser, Deferred source, Span reason);
bool token_is_identifier(const Parser *parser, const Token *token);
const Token *parser_advance(Parser *parser);
void parser_expect(Parser *parser, const char *text);
const Token *parser_expect_identifier(Parser *parser);
bool parser_at_closing_angle(const Parser *parser);
void parser_close_angle(Parser *parser);
bool token_closes(const Token *token);
/* The token after this one or, if it is an opening bracket, after its partner. */
const Token *token_after_group(Parser *parser, const Token *token);
/* Moves to the next "," or ";" or closing bracket of this level. */
void parser_skip_element(Parser *parser, bool in_angles);
void parser_skip_declaration(Parser *parser);
Span span_join(Span first, Span last);
Span parser_span_from(const Parser *parser, Span first);
/* The source that the span covers. */
const char *parser_quote(Parser *parser, Span span);

static inline bool token_is(const Token *token, const char *text)
{
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

static inline bool at(const Parser *parser, const char *text)
{
    const char *rest = parser->at.token->text + parser->at.split;
    return rest[0] == text[0] && strcmp(rest, text) == 0;
}

static inline bool take(Parser *parser, const char *text)
{
    return at(parser, text) && parser_advance(parser);
}

/* The token after the current one. */
static inline const Token *peek(const Parser *parser)
{
    return parser->at.token + (parser->at.token->kind != TOKEN_END);
}

static inline Span here(const Parser *parser)
{
    return parser->at.token->span;
}

static inline const char *spell(Parser *parser, Type *type)
{
    return type_name(parser->arena, type);
}

/* scope.c */
Scope *scope_new(Parser *parser, ScopeKind kind, Scope *parent);
void scope_enter(Parser *parser);
void scope_leave(Parser *parser);
Entity *scope_add(Parser *parser, Scope *scope, Entity model);
/* Like scope_add, but refuses a second meaning for the name. */
Entity *scope_declare(Parser *parser, Scope *scope, Entity model);
Entity *scope_own(const Scope *scope, const char *name);
/* Inside `scope`, its bases and the namespaces that it uses. */
Entities scope_find_inside(Parser *parser, Scope *scope, const char *name);
/* For `scope::name`: likewise, but as things stood at the current token. */
Entities scope_find_qualified(Parser *parser, Scope *scope, const char *name);
/* From the current scope outwards. */
Entities scope_find(Parser *parser, const char *name);
Entity *scope_find_first(Parser *parser, const char *name);
bool scope_has_template_parameter(const Scope *scope, const char *name);
void scope_find_by_argument(Parser *parser, Type *type, const char *name, Entities *found);
/* The nearest scope that is not one of template parameters. */
Scope *scope_declaring(Scope *scope);
Scope *scope_namespace(Scope *scope);
Record *scope_record(const Scope *scope);
/* `onto`, with the template parameters that surround `scope` still in sight. */
Scope *scope_rebase(Parser *parser, Scope *scope, Scope *onto);
bool entity_is_function(const Entity *entity);
/* After each declaration of a function; `is_new` for its first. */
void entity_note_declaration(Entity *entity, const Routine *declared, bool is_friend, bool is_new);
void entity_check_use(Parser *parser, const Entity *entity, Span span);

/* name.c */
bool parser_at_name(const Parser *parser);
/* `object` is the class whose member is being named, or NULL. */
Name parse_name(Parser *parser, Scope *object);

/* undeclared.c */
/* Refuses an unknown name if it is known to be part of what warpstep lacks. */
void name_check_library(Parser *parser, const Name *name);
_Noreturn void name_fail_undeclared(Parser *parser, const Name *name);

/* keywords.c */
void keywords_install(Parser *parser);
const Keyword *keyword_of(const Parser *parser, const Token *token);
/* `words` is the sum of the values of some KEYWORD_TYPEs. */
Type *type_of_words(Parser *parser, int words, Span span);

/* specifiers.c and attributes.c */
void parse_attributes(Parser *parser, Attributes *attributes);
int parse_qualifiers(Parser *parser);
Specifiers parse_specifiers(Parser *parser);
/* What decltype gives. */
Type *declared_type(Parser *parser, const Node *node);
/* The one word or name that starts `float(x)` or `dim3{1, 2}`. */
Type *parse_simple_type(Parser *parser);
bool parser_at_specifier(Parser *parser);
/* Like parser_at_specifier, but false for `float(x)` and `dim3{1, 2}`. */
bool parser_at_type(Parser *parser);
/* True for `int (x) = 1`, which as a statement is a declaration. */
bool parser_at_parenthesised_declarator(Parser *parser);
bool parser_at_parenthesised_type(Parser *parser);

/* declarator.c */
Type *parse_pointers(Parser *parser, Type *type);
void parse_declarator(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
Type *parse_function_suffix(Parser *parser, Type *result, Declarator *declarator);
Type *parse_array_suffix(Parser *parser, Type *element, Declarator *declarator);
Type *parse_type(Parser *parser);
/* Names a parameter in the current scope, or adds it to `pack`, which may be NULL. */
Object *declare_formal(Parser *parser, const Formal *formal, Entity *pack);
Type *type_checked(Parser *parser, Type *type, Span span);

/* declaration.c */
/* Returns the statement that a declaration inside a function amounts to. */
Node *parse_declaration(Parser *parser);
void parse_declarations_until(Parser *parser, const char *closer);
/* Fails if a template of this name was skipped that might have taken the `argument`. */
void check_for_rival(Parser *parser, const char *name, Type *argument);

/* variable.c */
Object *object_new(Parser *parser, const char *name, Type *type, Span span);
Node *declare_variable(Parser *parser, const Specifiers *specifiers, Declarator *declarator);
/* A local variable with this initialiser. `name` is NULL for a hidden one. */
Node *declare_local(Parser *parser, const char *name, Type *type, Node *value, Span span);
Node *declare_array_copy(Parser *parser, Node *array, Span span);
void warn_of_unset_variables(Parser *parser);

/* bindings.c */
Node *declare_bindings(Parser *parser, Type *type, const Token *names, Node *value);
Node *declare_anonymous_union(Parser *parser, Type *type, Span span);

/* function.c */
Routine *routine_new(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
/* A `void ()` that the compiler writes itself; the caller gives it a body. */
Routine *routine_for_host(Parser *parser, const char *name, Span span);
/* Skips the body or `= default`, if there is one, and notes where it is. */
bool routine_take_body(Parser *parser, Routine *routine);
void routine_adopt_definition(Routine *routine, const Routine *definition);
/* Returns true if the declaration had a body. */
bool declare_function(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
const char *routine_key(const Routine *routine);
bool routine_same_signature(const Routine *a, const Routine *b);
const char *routine_signature(Parser *parser, const Routine *routine);
void routine_reference(Parser *parser, Routine *routine, Span span);
/* Reads the body now, if there is one. */
void routine_define(Parser *parser, Routine *routine);
/* Likewise, but keeps a failure that matters only if the function is reached. */
void routine_check(Parser *parser, Routine *routine);
Type *routine_result(Parser *parser, Routine *routine, Span span);

/* record.c and enum.c */
Record *record_new(Parser *parser, const char *name, Scope *parent, Span span);
Type *parse_record(Parser *parser, Specifiers *specifiers);
void parse_record_body(Parser *parser, Record *record, bool is_class, Attributes attributes);
Member *record_add_member(Parser *parser, Record *record, Member model, int alignment);
void record_finish(Parser *parser, Record *record);
void declare_member(Parser *parser, const Specifiers *specifiers, const Declarator *declarator);
void declare_anonymous_member(Parser *parser, Type *type, Span span);
/* Instantiates the class if need be. */
bool type_is_complete(Parser *parser, Type *type);
void type_require_complete(Parser *parser, Type *type, Span span);
Entity *find_tag(Parser *parser, const Name *name, bool is_declaring);
Type *parse_enum(Parser *parser, Specifiers *specifiers);

/* special_members.c */
void record_note_special_members(Parser *parser, Record *record);
Entities record_constructors(Parser *parser, Record *record);
void record_declare_implicit_members(Parser *parser, Record *record);
Node *parse_member_initialisers(Parser *parser, Routine *constructor);
Node *generate_assignment(Parser *parser, Routine *routine);
Node *destroy_members(Parser *parser, Routine *destructor);
/* NULL where there is nothing to do. */
Node *destroy(Parser *parser, Node *place);
Node *destroy_elements(Parser *parser, Node *pointer, Node *count);
bool type_needs_destruction(Type *type);

/* virtual.c */
/* At the start of a class's body, and at its end. */
void record_reserve_table(Parser *parser, Record *record);
void record_fill_table(Parser *parser, Record *record);
void type_require_concrete(Parser *parser, Type *type, Span span);
/* A statement for a constructor or destructor; NULL where its class has no table. */
Node *point_at_own_table(Parser *parser, const Routine *routine);
/* Makes the call that gives `result` go through the table, if it is of a virtual function. */
Node *dispatch_virtually(Parser *parser, Node *result);

/* template.c */
void parse_template(Parser *parser);
Types parse_template_arguments(Parser *parser);
Type *parse_value_argument(Parser *parser);
Routine *template_read_signature(Parser *parser, Template *template);
Scope *template_placeholders(Parser *parser, Template *template, Scope *parent);
/* In a pattern, moves past an expression that depends on a placeholder and returns what stands
 * for it. Otherwise returns NULL. */
Type *parse_dependent_value(Parser *parser, bool in_angles);

/* instantiate.c */
/* One argument, or NULL, for each parameter. */
bool template_arrange(Parser *parser, const Template *template, const Types *written, Types *out);
Type *instantiate_type(Parser *parser, Template *template, const Types *written, Span span);
Object *instantiate_variable(Parser *parser, Template *template, const Types *written, Span span);
/* NULL where the arguments do not fit the declaration. */
Routine *instantiate_function(Parser *parser, Template *template, Types arguments, Span span);
void instantiate_class_body(Parser *parser, Record *record);
void instantiate_outside_members(Parser *parser, Record *record);
void instantiate_function_body(Parser *parser, Routine *routine);
Types record_written_arguments(Parser *parser, const Record *record);

/* deduce.c */
Routine *deduce_call(Parser *parser, Template *template, const Name *name, const Nodes *arguments);
/* `type` is the function type wanted, or NULL for any. */
Routine *deduce_function(Parser *parser, Template *template, const Name *name, Type *type);
bool deduce_list(Parser *parser, const Template *template, const Types *patterns,
                 const Types *actual, Types *deduced);
bool template_is_more_specialised(Parser *parser, const Template *a, const Template *b);
Type *deduce_auto(Parser *parser, Type *declared, Node *value);

/* guides.c. Looks at the variable or the arguments that follow; NULL where they do not tell. */
Type *deduce_class(Parser *parser, Template *template);

/* pack.c: one element of a list, read once for each member of the pack that it expands.
 *
 *     for (Expansion each = expansion_begin(parser, false); expansion_next(parser, &each);) */
typedef struct Expansion {
    const Token *start, *end; /* `end` is NULL for an ordinary element. */
    int index, count, outer_index;
} Expansion;

Expansion expansion_begin(Parser *parser, bool in_angles);
bool expansion_next(Parser *parser, Expansion *expansion);
/* The fold expression that starts at this "(", or NULL if it is none. */
Node *parse_fold(Parser *parser);

/* node.c */
Node *node_new(Parser *parser, NodeKind kind, Type *type, Span span);
Node *node_wrap(Parser *parser, NodeKind kind, Type *type, Node *left);
Node *node_pair(Parser *parser, NodeKind kind, Type *type, Node *left, Node *right);
Node *node_statement(Parser *parser, NodeKind kind, Span span);
Node *node_copy(Parser *parser, const Node *node);
void node_append(Parser *parser, Node *node, Node *item);
Nodes nodes_of(Parser *parser, Node *first, Node *second);
Node *node_integer(Parser *parser, Type *type, int64_t value, Span span);
Node *node_size(Parser *parser, uint64_t value, Span span);
Node *node_size_of(Parser *parser, Type *type, Span span);
Node *node_object(Parser *parser, Object *object, Span span);
Node *node_string(Parser *parser, const char *bytes, size_t length, Span span);
Node *node_routine(Parser *parser, Routine *routine, Span span);
Node *node_member(Parser *parser, Node *place, const Member *member);
Node *node_address(Parser *parser, Node *place);
Node *node_dereference(Parser *parser, Node *pointer);
/* The place that a value of reference type refers to; any other node itself. */
Node *node_referent(Parser *parser, Node *node);
/* Gives a value a place to live. A place is returned as it is. */
Node *node_materialise(Parser *parser, Node *value);
Node *node_retyped(Parser *parser, Node *place, Type *type);
Node *node_expiring(Parser *parser, Node *place);
/* Loads a scalar, or turns an array or function into a pointer. Classes are left as they are. */
Node *node_value(Parser *parser, Node *node);
Node *node_convert(Parser *parser, Node *value, Type *type);
Node *node_arithmetic(Parser *parser, Opcode op, int variant, Node *left, Node *right);
Node *node_offset(Parser *parser, Node *pointer, Node *index, int direction);
Node *node_element(Parser *parser, Node *array, Node *index);
Node *node_comma(Parser *parser, Node *left, Node *right);
Node *node_if(Parser *parser, Node *condition, Node *then);
Node *node_initialise(Parser *parser, Node *place, Node *value);
Node *node_full_expression(Parser *parser, Node *expression);
/* Evaluates `value` once, as the next statement of `sequence`, and returns a node that reads it. */
Node *node_remember(Parser *parser, Node *sequence, Node *value);
bool node_is_null(const Node *node);
/* An expression whose result nobody uses. */
Node *node_discarded(Parser *parser, Node *node);

/* expression.c, primary.c, postfix.c, allocation.c, lambda.c and launch.c */
Node *parse_expression(Parser *parser);
Node *parse_assignment(Parser *parser);
Node *parse_conditional(Parser *parser);
Node *parse_unary(Parser *parser);
/* An expression or a list in braces. */
Node *parse_initialiser(Parser *parser);
/* Up to and including `closer`. */
Nodes parse_arguments(Parser *parser, const char *closer);
Node *parse_enclosed(Parser *parser, const char *closer);
Node *parse_primary(Parser *parser);
Node *parse_postfix(Parser *parser, Node *node);
Node *parse_builtin(Parser *parser);
Node *parse_new(Parser *parser);
Node *parse_delete(Parser *parser);
Node *parse_lambda(Parser *parser);
Routine *parse_lambda_signature(Parser *parser, Record *closure);
bool parser_at_launch(const Parser *parser);
Node *parse_launch(Parser *parser, Node *callee);
const char *parse_string(Parser *parser, size_t *length);
Node *build_entity(Parser *parser, Entity *entity, Span span);
Node *build_this(Parser *parser, Span span);
Node *build_member(Parser *parser, Node *object, const Name *name);
Node *build_method_call(Parser *parser, Node *object, const char *text, Nodes arguments);

/* operators.c */
Node *build_unary(Parser *parser, const char *symbol, Node *operand, Span span);
Node *build_increment(Parser *parser, const char *symbol, Node *operand, bool is_postfix,
                      Span span);
Node *build_binary(Parser *parser, const char *symbol, Node *left, Node *right);
Node *build_assignment(Parser *parser, const char *symbol, Node *left, Node *right);
Node *build_conditional(Parser *parser, Node *condition, Node *left, Node *right);
Node *build_index(Parser *parser, Node *array, Node *index, Span span);
/* 0 for a token that is no binary operator; higher binds tighter. */
int operator_precedence(const char *symbol);

/* convert.c */
typedef enum {
    RANK_EXACT = 0,
    RANK_PROMOTION = 100,
    RANK_CONVERSION = 200,
    RANK_USER = 1000,
    RANK_ELLIPSIS = 5000,
    RANK_NONE = 10000,
} Rank;

/* How well an argument fits a parameter; lower is better. */
typedef struct Fit {
    int rank;     /* A Rank, plus a little to order conversions of one kind. */
    int binding;  /* Orders two reference bindings of equal rank; 0 for a value. */
    bool is_list; /* Braces that become an initializer_list, which beats all else. */
} Fit;

Fit conversion_fit(Parser *parser, Node *from, Type *to, bool allows_user);
/* As `TYPE x = from;` does. A reference's value is the address that it binds. */
Node *convert_implicitly(Parser *parser, Node *from, Type *to);
Node *convert_to_condition(Parser *parser, Node *from);
/* A scalar value; a class goes through its conversion operator, if it has just one. */
Node *convert_to_operand(Parser *parser, Node *from);
Node *convert_by_operator(Parser *parser, Node *from, Type *to, bool allows_explicit);
Node *build_cast(Parser *parser, const char *keyword, Type *type, Node *from, Span span);
/* Those of `name->found` that a written `operator TYPE` names. */
Entities conversions_named(Parser *parser, const Name *name);
/* T, for std::initializer_list<T>; otherwise NULL. */
Type *initializer_list_element(Type *type);

/* overload.c */
typedef struct Call {
    const Name *name;
    Entities candidates;
    Node *object;
    Nodes arguments;
    bool is_operator; /* The first argument is the object, for those candidates that are methods. */
    bool forbids_explicit, forbids_user_conversions;
    Span span;
    Entity *chosen;
    Routine *rival; /* Set where the choice was ambiguous. */
} Call;

/* NULL where no candidate fits. */
Routine *overload_choose(Parser *parser, Call *call);
/* Fails if the choice was ambiguous, or may not be used. */
void overload_check(Parser *parser, const Call *call, const Routine *routine);
/* Fails unless exactly one is best. */
Routine *overload_resolve(Parser *parser, Call *call);
/* The one function that the name means as a `type`, which may be NULL for any; or NULL. */
Routine *overload_pick(Parser *parser, const Node *overloads, Type *type);

/* call.c */
Nodes convert_arguments(Parser *parser, Type *type, const Routine *routine, const Nodes *arguments,
                        Span span);
Node *build_routine_call(Parser *parser, Routine *routine, Node *object, const Nodes *arguments,
                         Span span);
/* Checks that the current function may call it, and asks for its body. */
void routine_note_call(Parser *parser, Routine *routine, Span span);
Node *build_call(Parser *parser, Node *callee, Nodes arguments, Span span);
Node *build_library_call(Parser *parser, const char *text, Nodes arguments, Span span);
/* NULL where no overloaded operator fits. */
Node *build_operator_call(Parser *parser, const char *symbol, Nodes operands, Span span);

/* mistakes.c */
_Noreturn void fail_conversion(Parser *parser, Node *from, Type *to);
_Noreturn void fail_operands(Parser *parser, const char *symbol, Node *left, Node *right);
_Noreturn void fail_call(Parser *parser, const Call *call);
_Noreturn void fail_argument_count(Parser *parser, Type *type, const Routine *routine, int given,
                                   Span span);
_Noreturn void fail_not_indexable(Parser *parser, const Node *array, Span span);
_Noreturn void fail_index(Parser *parser, const Node *index);
_Noreturn void fail_ellipsis(Parser *parser, const Node *argument);
void check_assignable(Parser *parser, const Node *place);

/* format.c */
void check_format(Parser *parser, const Routine *routine, const Nodes *arguments);

/* initialiser.c. Each gives the value that initialises an object; an array's gives its size. */
/* NULL where there is nothing to do. */
Node *initialise_by_default(Parser *parser, Type *type, Span span);
Node *initialise_directly(Parser *parser, Type *type, Nodes arguments, Span span);
Node *initialise_from_braces(Parser *parser, Type *type, Node *braces, bool is_direct);
Node *initialise_class(Parser *parser, Type *type, Node *from);
Node *initialise_from_string(Parser *parser, Type *type, Node *string);
Node *initialise_as_copy(Parser *parser, Type *type, Node *place);
Node *initialise_elements(Parser *parser, Type *element, Node *value, Node *count);
/* `self` holds the address of the object. */
Node *initialise_member_by_default(Parser *parser, const Member *member, Object *self, Span span);
/* Reads `= value`, `(arguments)` or `{list}`. */
Node *parse_initialiser_for(Parser *parser, Type *type);
void aggregate_add(Parser *parser, Node *aggregate, uint64_t offset, const Member *member,
                   Node *value);
bool type_has_default(Parser *parser, Type *type);

/* statement.c and loop.c */
/* What is declared between these two calls belongs to the block. */
Node *block_open(Parser *parser);
Node *block_close(Parser *parser, Node *block);
Node *parse_substatement(Parser *parser);
Node *parse_simple_statement(Parser *parser);
Node *parse_condition(Parser *parser, Node *block);
bool parser_header_has(Parser *parser, const char *text, const char *stop);
void warn_of_empty_body(Parser *parser, const char *keyword);
/* NULL where no loop starts here. */
Node *parse_loop(Parser *parser, int unrolling);
Node *parse_unrolled(Parser *parser);
/* A function's outermost block, which shares the scope of the parameters. */
Node *parse_function_block(Parser *parser);
Node *parse_statement_expression(Parser *parser);

/* evaluate.c and constant.c */
/* A CONSTANT, or NULL where the value is not known while compiling. */
Node *evaluate_constant(Parser *parser, Node *value);
/* `what` starts the message if it is no constant: "the size of an array". */
Node *require_constant(Parser *parser, Node *value, const char *what);
Node *parse_integer_node(Parser *parser, const char *what);
int64_t parse_integer_constant(Parser *parser, const char *what);
/* Sets object->value if the initialiser is constant. */
bool evaluate_initialiser(Parser *parser, Object *object);
uint64_t evaluate_conversion(Type *from, Type *to, uint64_t bits);
/* False for a division by zero. */
bool evaluate_arithmetic(const Node *node, uint64_t left, uint64_t right, uint64_t *result);
