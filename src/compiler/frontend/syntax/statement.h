/* The grammar of statements [stmt.stmt]. A statement that does nothing is NULL. */
#pragma once

#include "compiler/frontend/parser.h"

/* What is declared between these two calls belongs to the block. */
Node *block_open(Parser *parser);
Node *block_close(Parser *parser, Node *block);

Node *parse_block(Parser *parser);
/* A function's outermost block, which shares the scope of the parameters. */
Node *parse_function_block(Parser *parser);
/* At the end of a function, since a label may come after its goto. */
void resolve_gotos(Parser *parser);
/* try-block = "try" body handler {handler}. With `rethrows`, a handler that reaches its end
 * throws the exception on. */
Node *parse_try_block(Parser *parser, Node *parse_body(Parser *), bool rethrows);
Node *parse_substatement(Parser *parser);
/* A declaration, or an expression and its ";". */
Node *parse_simple_statement(Parser *parser);
Node *parse_statement_expression(Parser *parser);
/* A variable that the condition declares is added to `block`. */
Node *parse_condition(Parser *parser, Node *block);
/* NULL where no loop starts here. */
Node *parse_loop(Parser *parser, int unrolling);
/* `#pragma unroll` and the loop after it. */
Node *parse_unrolled(Parser *parser);
