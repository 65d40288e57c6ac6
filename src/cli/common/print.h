/* Standard output, standard error and output files. */
#pragma once

#include "base/diagnostics.h"
#include "base/json.h"
#include "gpu/launch.h"

/* Chooses the language of all later diagnostics; NULL for English. The string is borrowed. */
void print_in_language(const char *language);
/* Prints the diagnostics to standard error, frees them, and returns `status`. */
int print_diagnostics(Diagnostics *diagnostics, int status);
/* Prints "warpstep: error: ..." and returns EXIT_BAD_INPUT. */
int print_error(const char *format, ...) PRINTF_LIKE(1);
/* All that goes to standard output goes through these, which end the process if it fails. */
void output_write(const char *bytes, size_t length);
void output_flush(void);
/* Writes to standard output, frees the text, and returns `status`. */
int print_text(Text *text, int status);
/* Likewise to a file, which is replaced whole or not at all. A failure changes the status. */
int write_text_file(const char *path, Text *text, int status);
/* To the file `path`, or to standard output if that is NULL or "-". */
int print_text_to(const char *path, Text *text, int status);

/* As the array [x, y, z]. */
void json_dim3(Json *json, const char *key, Dim3 value);
