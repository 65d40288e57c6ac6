/* What is known of libraries without reading them: above all, what warpstep lacks.
 *
 * The facts are in assets/include/warpstep/libraries.txt, which explains each kind of entry.
 * Only a header or a name that is not found needs them, so the file is read at the first
 * question. */
#pragma once

#include "base/arena.h"
#include "compiler/preprocessor/words.h"

typedef enum {
    ENTRY_LIBRARY,
    ENTRY_FEATURE,
    ENTRY_LACKING,
    ENTRY_MEMBERS,
    ENTRY_DEVICE_RUNTIME,
    ENTRY_NAMESPACES,
    ENTRY_PREFIXES,
    ENTRY_HEADER,
} EntryKind;

typedef struct LibraryEntry {
    EntryKind kind;
    const char *text;            /* A LIBRARY's or a FEATURE's sentence; a HEADER's name. */
    const char *headers, *names; /* For words_include(). */
} LibraryEntry;

typedef struct Libraries Libraries;

/* Lives in `arena`, and borrows `path`. */
Libraries *libraries_new(Arena *arena, const char *path);
/* NULL for any other header, whose absence is a mistake. */
const LibraryEntry *libraries_find_header(Libraries *libraries, const char *header);
/* The first entry of that kind that lists the name, or NULL. */
const LibraryEntry *libraries_find_name(Libraries *libraries, EntryKind kind, const char *name);
