/* Names threads, amounts and accesses. */
#include "system/report/phrases.h"

static const char *position_in(Arena *arena, Dim3 size, Dim3 at)
{
    if (size.z > 1)
        return arena_format(arena, "(%u, %u, %u)", at.x, at.y, at.z);
    return size.y > 1 ? arena_format(arena, "(%u, %u)", at.x, at.y)
                      : arena_format(arena, "%u", at.x);
}

const Message *name_thread(Arena *arena, LaunchShape shape, Dim3 block, Dim3 thread)
{
    if (dim3_volume(shape.block) == 0)
        return arena_message(arena, "the host");
    return arena_message(arena, "thread %s of block %s", position_in(arena, shape.block, thread),
                         position_in(arena, shape.grid, block));
}

const Message *name_count(Arena *arena, unsigned long long count, const DataType *element)
{
    if (!element)
        return arena_message(arena, count == 1 ? "%llu byte" : "%llu bytes", count);
    if (element->kind != DATA_SCALAR)
        return arena_message(arena, count == 1 ? "%llu element" : "%llu elements", count);
    return arena_message(arena, count == 1 ? "%llu %s" : "%llu %ss", count, element->name);
}

const Message *tell_use(Arena *arena, const Message *who, AccessMode mode, const Message *what)
{
    if (mode == MODE_UPDATE)
        return arena_message(arena, "%p updates %p", who, what);
    return arena_message(arena, mode == MODE_WRITE ? "%p writes %p" : "%p reads %p", who, what);
}

/* "[2][33]" for a byte of an array of arrays. */
static const char *subscripts(Arena *arena, const DataType *type, int64_t offset)
{
    const char *text = "";
    for (; type->kind == DATA_ARRAY && type->element->size > 0; type = type->element) {
        long long index = divide_down(offset, (int64_t)type->element->size);
        text = arena_format(arena, "%s[%lld]", text, index);
        offset -= index * (int64_t)type->element->size;
    }
    return text;
}

const Message *tell_access(Arena *arena, const Message *who, const AccessFacts *facts)
{
    const Message *what = facts->quote[0] ? arena_message(arena, "%s", facts->quote)
                                          : name_count(arena, facts->bytes, NULL);
    switch (facts->indexing) {
    case INDEXED_NOT: break;
    case INDEXED_BY_ELEMENT:
        what = arena_message(arena, "%p at index %lld", what, facts->index);
        break;
    case INDEXED_BY_BYTE: what = arena_message(arena, "%p at byte %lld", what, facts->index); break;
    case INDEXED_BY_SUBSCRIPTS:
        what = arena_message(arena, "%p at index %s", what,
                             subscripts(arena, facts->array_type, facts->index));
        break;
    }
    return tell_use(arena, who, facts->mode, what);
}
