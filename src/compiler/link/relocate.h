/* Relocation: making a definition refer to the program's functions and symbols, rather than to its
 * object file's. All that it refers to must have been reached. */
#pragma once

#include "compiler/link/resolve.h"

void relocate_code(Program *program, LinkInput *input, CodeDefinition *code);
/* The symbols must have their addresses. */
void relocate_data(const Program *program, LinkInput *input, const DataDefinition *data);
