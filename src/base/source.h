/* Source text, and places in it. */
#pragma once

#include "base/arena.h"

typedef struct Source {
    const char *path; /* As messages show it. */
    const char *text; /* UTF-8 with '\n' line ends and a closing zero byte. */
    int length;
    /* Lines of the file that precede this text. CUDA inside a lesson counts its own lines from 1,
     * while messages name the line of the lesson's file. */
    int lines_before;
    bool is_system; /* One of our own headers: messages and views prefer the user's line. */
    ARRAY(int) line_starts;
} Source;

typedef struct Span {
    const Source *source; /* NULL for no place. */
    int line, column;     /* From 1. The column counts bytes, and is 0 for a whole line. */
    int length;           /* In bytes. */
} Span;

/* Copies `path` and `text`. */
Source *source_new(Arena *arena, const char *path, const char *text) NEVER_NULL;
int source_line_count(const Source *source);
/* The line without its '\n' (so not zero-terminated); empty outside the text. */
const char *source_line(const Source *source, int line, int *length);
