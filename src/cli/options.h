/* The command line, parsed. Options may stand before or after the file. */
#pragma once

#include "compiler/compiler.h"
#include "system/machine.h"

enum { EXIT_FINE = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2 };

typedef ARRAY(const char *) Words;

typedef struct Options {
    Words operands;          /* Files, lessons and folders. */
    Words program_arguments; /* After "--". */

    const char *gpu; /* NULL where not given, like the other strings. */
    Words defines, include_folders;
    bool unoptimised;
    int max_registers;
    const char *kernel, *grid, *block;
    Words kernel_arguments;

    bool json, cold, fast, sample;
    const char *trace;
    int threads, registers, shared; /* NONE where not given, like the other numbers. */

    const char *language, *theme;
    bool ascii, present;
    int step;
} Options;
