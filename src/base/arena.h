/* Memory that is released all at once, such as everything one compilation makes.
 * A zeroed Arena is empty and ready for use. */
#pragma once

#include "base/array.h"

#include <setjmp.h>

/* What several arenas may hold together, for work whose size cannot be known beforehand. The
 * allocation that would pass it jumps to `escape`, so that work must keep all it has in arenas. */
typedef struct ArenaBudget {
    size_t bytes_left;
    jmp_buf escape;
} ArenaBudget;

typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
    size_t total;        /* Bytes handed out, for callers that enforce a limit. */
    ArenaBudget *budget; /* May be NULL. It outlasts arena_free(), which pays it back. */
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_allocate(Arena *arena, size_t size) NEVER_NULL;
void *arena_grow(Arena *arena, const void *old, size_t old_size, size_t new_size) NEVER_NULL;
void *arena_copy(Arena *arena, const void *bytes, size_t size) NEVER_NULL;
char *arena_string(Arena *arena, const char *string) NEVER_NULL;
char *arena_substring(Arena *arena, const char *start, size_t length) NEVER_NULL;
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2) NEVER_NULL;
/* Takes over `size` bytes that came from malloc. */
void arena_adopt(Arena *arena, void *memory, size_t size);
void arena_free(Arena *arena);

#define arena_new(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define arena_array(arena, Type, count) \
    ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))
#define arena_push(arena, array, ...) \
    ARRAY_PUSH_WITH(arena_grow(arena, (array)->items, old_size, new_size), array, __VA_ARGS__)
