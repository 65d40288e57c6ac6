/* Passing over a declaration that is unsupported.
 *
 * A file may hold a function that uses half precision, say, and never call it. Such a
 * declaration is skipped and its failure is kept. The rule is that skipping never changes what a
 * program does: wherever the declaration could have mattered, the failure is raised after all.
 * The checks at the end are those places. */
#pragma once

#include "compiler/frontend/sema/call.h"

/* Moves past the declaration that starts here, which has just failed as unsupported. */
void skip_unsupported_declaration(Parser *parser);
/* For a variable whose initialiser, which starts here, has just failed. */
void skipped_note_variable(Parser *parser, const Object *object);

/* Lookup did not find the name: a skipped declaration may have declared it. */
void skipped_check_name(Parser *parser, const char *name);
/* Nor was it qualified: a skipped `using namespace` may have brought it. */
void skipped_check_using_directive(Parser *parser);
/* An overload was chosen: a skipped one may have fitted better. */
void skipped_check_call(Parser *parser, const OverloadCall *call, const Routine *chosen);
/* A class is about to be instantiated: a skipped specialisation may have fitted. */
void skipped_check_instance(Parser *parser, const Record *record);
/* The program is about to start: a skipped variable may have run the user's code before main. */
void skipped_check_start(Parser *parser);
