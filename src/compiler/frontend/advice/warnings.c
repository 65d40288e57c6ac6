/* Warnings about statements that are legal, but almost never what a student means. */
#include "compiler/frontend/advice/advice.h"
#include "compiler/frontend/fail.h"
#include "compiler/frontend/syntax/cursor.h"

/* A read is certainly too early if nothing else ever touches the variable, or if it comes first
 * and no loop or goto could lead back to it. */
void warn_of_unset_variables(Parser *parser)
{
    array_each (item, &parser->at.body->unset) {
        const Object *object = *item;
        bool reads_first = object->is_read_outside_loops && !parser->at.body->has_labels;
        if (object->first_read.source && (reads_first || object->reads == object->mentions))
            parser_warn(parser, object->first_read, "'%s' is used before it is given a value",
                        object->name);
    }
}

void warn_of_empty_body(Parser *parser, const char *keyword)
{
    if (at(parser, ";") && !parser->at.token->starts_line && !parser->at.token->from_macro &&
        token_is(peek(parser), "{"))
        parser_warn(parser, here(parser),
                    "this ';' ends the '%s', so the block after it is not part of it", keyword);
}
