/* The facts about functions on which the front end and lowering must agree. */
#include "compiler/ast/declarations.h"

#include "compiler/ast/span.h"

/* A user's declaration that repeats one of ours counts only where it has a body for that side. */
Routine *routine_for_side(Routine *routine, Side side)
{
    int wanted = 1 << side;
    if (routine->hidden && (!routine->source.token || !(routine->sides & wanted)))
        return routine_for_side(routine->hidden, side);
    if (routine->sides & wanted)
        return routine;
    return routine->twin && (routine->twin->sides & wanted) ? routine->twin : NULL;
}

const Message *routine_wrong_side(Arena *arena, const Routine *routine, Side side)
{
    const char *name = routine->full_name;
    bool may_be_changed = !span_is_system(routine->span);
    if (side == SIDE_HOST)
        return arena_message(
            arena, "'%s' is a __device__ function, so host code cannot call it%p", name,
            may_be_changed
                ? arena_message(arena, "; mark it __host__ __device__ to use it on both sides")
                : NULL);
    return arena_message(
        arena, "'%s' is a host function, so GPU code cannot call it%p", name,
        may_be_changed
            ? arena_message(arena, "; mark it __device__, or __host__ __device__ for both sides")
            : NULL);
}

bool name_is_assignment(const char *name)
{
    if (!string_starts_with(name, "operator") || !string_ends_with(name, "="))
        return false;
    const char *symbol = name + strlen("operator");
    bool is_comparison = strlen(symbol) == 2 && strchr("=!<>", symbol[0]);
    return !is_comparison;
}

/* The arguments are laid out like the members of a struct. */
uint64_t kernel_argument_offset(Type *kernel, int index)
{
    assert(kernel->kind == TYPE_FUNCTION);
    uint64_t offset = 0;
    for (int i = 0; i < kernel->list.count; i++) {
        offset = ROUND_UP(offset, (uint64_t)type_alignment(kernel->list.items[i]));
        if (i == index)
            break;
        offset += type_size(kernel->list.items[i]);
    }
    return offset;
}
