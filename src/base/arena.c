/* Hands out memory by moving a pointer through chunks, which are only ever freed together. */
#include "base/arena.h"

#include "base/text.h"

#include <stdalign.h>

/* AddressSanitizer sees only whole chunks, unless it is told where each allocation ends. */
#ifdef HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { GUARD_BYTES = 1 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
enum { GUARD_BYTES = 0 };
#endif

/* An arena that has grown takes large chunks, which the system gives already cleared. */
enum { CHUNK_BYTES = 64 << 10, LARGE_CHUNK_BYTES = 256 << 10 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    void *adopted;
    size_t charged; /* To the budget. */
    alignas(max_align_t) char bytes[];
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaBudget *budget = arena->budget;
    if (budget && size > budget->bytes_left)
        longjmp(budget->escape, 1);
    ArenaChunk *chunk = allocate(sizeof *chunk + size);
    if (budget)
        budget->bytes_left -= chunk->charged = size;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

static char *cut(Arena *arena, size_t size)
{
    arena->total += size;
    /* A large request gets its own chunk, so that the rest of the current one is not wasted. */
    if (size > CHUNK_BYTES / 4)
        return add_chunk(arena, size);
    if (size > arena->left) {
        size_t bytes = arena->total > LARGE_CHUNK_BYTES ? LARGE_CHUNK_BYTES : CHUNK_BYTES;
        arena->next = add_chunk(arena, bytes);
        arena->left = bytes;
    }
    char *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_allocate(Arena *arena, size_t size)
{
    size_t rounded = ROUND_UP(MAXIMUM(size + GUARD_BYTES, 1), alignof(max_align_t));
    char *memory = cut(arena, rounded);
    ASAN_POISON_MEMORY_REGION(memory + size, rounded - size);
    return memory;
}

void *arena_grow(Arena *arena, const void *old, size_t old_size, size_t new_size)
{
    void *memory = arena_allocate(arena, new_size);
    if (old && old_size)
        memcpy(memory, old, old_size);
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    return arena_grow(arena, bytes, size, size);
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_substring(arena, string, strlen(string));
}

char *arena_substring(Arena *arena, const char *start, size_t length)
{
    return arena_grow(arena, start, length, length + 1);
}

char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    char *string = arena_substring(arena, text_string(&text), text.length);
    text_free(&text);
    return string;
}

void arena_adopt(Arena *arena, void *memory, size_t size)
{
    add_chunk(arena, 0);
    arena->chunks->adopted = memory;
    arena->total += size;
}

void arena_free(Arena *arena)
{
    for (ArenaChunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        if (arena->budget)
            arena->budget->bytes_left += chunk->charged;
        free(chunk->adopted);
        free(chunk);
    }
    *arena = (Arena){.budget = arena->budget};
}
