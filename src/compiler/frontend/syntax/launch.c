/* kernel<<<grid, block>>>(arguments) packs the arguments into a struct and calls the prelude's
 * __launch. Some editors write the brackets as `<< <` and `>> >`, which nvcc accepts too. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/classes/classes.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/sema/initialiser.h"
#include "compiler/frontend/sema/node.h"
#include "compiler/frontend/syntax/cursor.h"
#include "compiler/frontend/syntax/expression.h"

enum { MAX_CONFIGURATION = 4 };

bool parser_at_launch(const Parser *parser)
{
    return at(parser, "<<<") || (at(parser, "<<") && token_is(peek(parser), "<"));
}

/* The closing brackets are looked for first. A missing ">" would otherwise be read as a shift,
 * and get a puzzling message. */
static Nodes parse_configuration(Parser *parser)
{
    Span start = here(parser);
    parser->at.token += at(parser, "<<<") ? 1 : 2;
    Nodes configuration = {0};
    parser->at.in_launch = true;
    const Token *first = parser->at.token;
    for (const Token *token = first;
         !token_is(token, ">>>") && !(token_is(token, ">>") && token_is(token + 1, ">"));
         token = token_after_group(parser, token))
        if (token->kind == TOKEN_END || token_is(token, ";"))
            parser_fail(
                parser, start,
                "this '<<<' needs a '>>>', with three angle brackets, after the block size");
    do
        arena_push(parser->arena, &configuration, parse_initialiser(parser));
    while (take(parser, ","));
    parser->at.in_launch = false;
    parser_expect(parser, take(parser, ">>") ? ">" : ">>>");
    if (configuration.count < 2 || configuration.count > MAX_CONFIGURATION)
        parser_fail(
            parser, parser_span_from(parser, start),
            "a launch takes 2 to 4 values: <<<blocks, threads per block, shared bytes, stream>>>");
    return configuration;
}

/* Builds the block of bytes that the kernel finds its parameters in. A class comes as the
 * address of a copy, and goes in by value. */
static Node *pack_arguments(Parser *parser, Type *type, const Nodes *converted, Span span)
{
    assert(converted->count >= type->list.count);
    Record *block = record_new(parser, "arguments", parser->at.scope, span);
    Node *packed = node_new(parser, NODE_AGGREGATE, block->type, span);
    for (int i = 0; i < type->list.count; i++) {
        Type *parameter = type->list.items[i];
        Node *value = converted->items[i];
        if (parameter->kind == TYPE_RECORD)
            value = node_wrap(parser, NODE_LOAD, parameter, value->left);
        const Member *member = record_add_member(
            parser, block, (Member){.name = NULL, .span = span, .type = parameter},
            type_alignment(parameter));
        aggregate_add(parser, packed, member->offset, NULL, value);
    }
    block->size = ROUND_UP(MAXIMUM(block->used_bits / 8, 1), (uint64_t)block->alignment);
    block->state = RECORD_COMPLETE;
    return node_address(parser, node_materialise(parser, packed));
}

static Routine *choose_kernel(Parser *parser, const Node *overloads, Nodes arguments, Span span)
{
    OverloadCall call = {.name = overloads->name,
                         .candidates = overloads->name->found,
                         .arguments = arguments,
                         .span = span};
    Routine *kernel = overload_resolve(parser, &call);
    if (!kernel->attributes.is_global)
        parser_fail(parser, overloads->span,
                    "'%s' is not a kernel, so it cannot be launched; a "
                    "kernel is declared __global__",
                    kernel->name);
    return kernel;
}

/* launch = kernel "<<<" grid "," block ["," shared ["," stream]] ">>>" "(" arguments ")" */
Node *parse_launch(Parser *parser, Node *callee)
{
    assert(parser_at_launch(parser));
    if (parser->at.routine && parser->at.routine->sides == ON_DEVICE)
        parser_unsupported(
            parser, callee->span,
            "launching a kernel from the GPU (dynamic parallelism) is not supported");
    Nodes configuration = parse_configuration(parser);
    if (!take(parser, "("))
        fail_expecting(parser, EXPECTED_KERNEL_ARGUMENTS);
    Nodes arguments = parse_arguments(parser, ")");
    Span span = parser_span_from(parser, callee->span);

    /* Otherwise it is launched through a pointer. */
    Routine *kernel =
        callee->kind == NODE_OVERLOADS ? choose_kernel(parser, callee, arguments, span) : NULL;
    Node *pointer =
        node_value(parser, kernel ? node_routine(parser, kernel, callee->span) : callee);
    if (pointer->type->kind != TYPE_POINTER || pointer->type->target->kind != TYPE_FUNCTION)
        parser_fail(parser, callee->span, "'%s' is not a kernel",
                    parser_quote(parser, callee->span));
    Type *type = pointer->type->target;
    Nodes converted = convert_arguments(parser, type, kernel, &arguments, span);
    Nodes all = nodes_of(
        parser, node_convert(parser, pointer, type_pointer(parser->arena, type_basic(TYPE_VOID))),
        pack_arguments(parser, type, &converted, span));
    array_each (value, &configuration)
        arena_push(parser->arena, &all, *value);
    return node_convert(parser, build_library_call(parser, "__launch", all, span),
                        type_basic(TYPE_VOID));
}
