/* A section grows as symbols are reached, so that the one which overfills it can be named. At the
 * end each section is put at the start of its window of the address map (isa/address.h). */
#include "compiler/link/sections.h"

enum {
    /* What every CUDA GPU so far offers. */
    MAX_CONSTANT_BYTES = 64 << 10,
    /* Unused bytes after each variable, so that running off its end hits no other. */
    SYMBOL_GAP = 64,
    /* The GPU's globals start on a line of the cache, as cudaMalloc's blocks do. */
    GLOBAL_ALIGNMENT = 256,
};

const Message *sections_append(Arena *arena, Sections *sections, const Symbol *symbol,
                               bool is_instrumented)
{
    uint64_t *size = &sections->sizes[symbol->space];
    bool is_global_variable = symbol->space == SPACE_GLOBAL && !symbol->is_read_only;
    int alignment = MAXIMUM(symbol->alignment, is_global_variable ? GLOBAL_ALIGNMENT : 1);
    uint64_t offset = ROUND_UP(*size, (uint64_t)alignment);
    arena_push(arena, &sections->offsets, offset);
    if (symbol->space == SPACE_SHARED)
        return NULL;
    bool is_constant = symbol->space == SPACE_CONSTANT;
    uint64_t charged = offset + symbol->size - sections->constant_gaps;
    if (is_constant && charged > MAX_CONSTANT_BYTES)
        return arena_message(arena,
                             "with '%s', the __constant__ variables take %llu bytes; a GPU has %d",
                             symbol->name, (unsigned long long)charged, MAX_CONSTANT_BYTES);
    /* Constants get a gap only for the sanitizer, since it would change what shares a cache line.
     */
    int gap = is_constant && !is_instrumented ? 0 : SYMBOL_GAP;
    sections->constant_gaps += is_constant ? gap : 0;
    *size = offset + symbol->size + gap;
    if (*size > WINDOW_BYTES)
        return arena_message(arena,
                             "the global variables take more than 4 GiB; allocate them instead");
    return NULL;
}

static Address window_of(Space space)
{
    assert(space == SPACE_HOST || space == SPACE_GLOBAL || space == SPACE_CONSTANT);
    return space == SPACE_HOST     ? WINDOW_HOST_DATA
           : space == SPACE_GLOBAL ? WINDOW_DEVICE_DATA
                                   : WINDOW_CONSTANT;
}

void sections_assign_addresses(const Sections *sections, Program *program)
{
    assert(sections->offsets.count == program->symbols.count);
    for (int i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = &program->symbols.items[i];
        if (symbol->space != SPACE_SHARED)
            symbol->address = window_of(symbol->space) + sections->offsets.items[i];
    }
}
