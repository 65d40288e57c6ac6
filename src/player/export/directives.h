/* The preprocessor's lines in a lesson's code, for a program that must stand alone. */
#pragma once

#include "base/diagnostics.h"
#include "isa/program.h"

/* Appends the program's code with each header of the lesson's in place of its #include. */
bool directives_inline(const Program *program, Text *out, Diagnostics *diagnostics);
/* Appends an #include for each of the system's headers that `code` uses. */
void directives_repeat_includes(const Program *program, const char *code, Text *out);
/* Appends an #undef for each macro that `code` defines. */
void directives_undefine(const char *code, Text *out);
