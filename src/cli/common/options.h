/* The command line, parsed. Options may stand before or after the file. */
#pragma once

#include "compiler/compiler.h"
#include "system/description/machine.h"
#include "view/canvas/theme.h"

enum { EXIT_FINE = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2 };

typedef ARRAY(const char *) WordList;

typedef struct Options {
    WordList operands;          /* Files, lessons and folders. */
    WordList program_arguments; /* After "--". */

    const char *gpu; /* NULL where not given, like the other strings. */
    WordList defines, include_folders;
    bool unoptimised;
    int max_registers; /* NONE where not given, like the other numbers. */
    const char *kernel, *grid, *block;
    WordList kernel_arguments;

    bool json, cold, fast, sample;
    const char *trace;
    int threads, registers, shared;

    const char *language, *encoding, *theme;
    bool ascii, present, sanitize;
    int step;
    bool untranslated;
    const char *format, *output, *seeds, *size;

    bool help, version;
    WordList given; /* The name of each option that was given. */
} Options;

/* Groups of options. A command names those that it takes. */
typedef enum {
    TAKES_GPU = 1 << 0,
    TAKES_PROGRAM = 1 << 1,
    TAKES_JSON = 1 << 2,
    TAKES_RUN = 1 << 3,
    TAKES_PROFILE = 1 << 4,
    TAKES_OCCUPANCY = 1 << 5,
    TAKES_LANGUAGE = 1 << 6,
    TAKES_LOOK = 1 << 7,
    TAKES_STEP = 1 << 8,
    TAKES_PLAYER = 1 << 9,
    TAKES_CHECK = 1 << 10,
    TAKES_GRADE = 1 << 11,
    TAKES_EXPORT = 1 << 12,
    TAKES_OPEN = 1 << 13,
} OptionGroup;

/* Fills in all of `options` from the words after the program's name, and borrows them. Release it
 * with options_free() whatever the result. */
bool options_parse(Options *options, int count, char **words, Diagnostics *diagnostics);
void options_free(Options *options);
/* Dark unless told. */
Theme options_theme(const Options *options);
/* The first option given that is in none of `groups`; NULL if there is none. */
const char *options_outside(const Options *options, unsigned groups);
/* Appends a line for each option in `groups`. */
void options_describe(unsigned groups, Text *out);
