/* The sentences for each reason of a fault. Most say what happened, and then ask about its
 * likely cause: a question, since the cause is a guess. */
#include "system/report/phrases.h"

static const Message *with_hint(Arena *arena, const Message *what, const Message *hint)
{
    return hint ? arena_message(arena, "%p. %p", what, hint) : what;
}

static const Message *overrun_hint(Arena *arena, const BadAccess *bad)
{
    switch (bad->cause) {
    case OVERRUN_UNEXPLAINED: break;
    case OVERRUN_NO_DYNAMIC_SHARED:
        return arena_message(
            arena, "Does the launch lack its third number, <<<blocks, threads, bytes>>>?");
    case OVERRUN_NEGATIVE_INDEX:
        return arena_message(arena, "The index is negative: is a check at the lower edge missing?");
    case OVERRUN_OVERFLOWED_INDEX:
        return arena_message(arena, "The index is far below zero: did an int overflow while it was "
                                    "computed? Compute it as a size_t.");
    case OVERRUN_WIDE_ACCESS:
        return arena_message(arena,
                             "Its %llu bytes are no multiple of this access's %llu: should the "
                             "last few elements be taken one by one?",
                             bad->array_bytes, bad->facts.bytes);
    case OVERRUN_POINTER_VARIABLE:
        return arena_message(arena, "That is the pointer itself, and not what it points to: is "
                                    "there an & too many?");
    case OVERRUN_MISSING_SIZEOF:
        return arena_message(arena, "%llu bytes were allocated for %p: is a sizeof missing?",
                             bad->array_bytes, name_count(arena, bad->array_bytes, bad->element));
    case OVERRUN_OFF_BY_ONE:
        return arena_message(arena, "That is one past the end: should a <= be a <, or is a check "
                                    "at the upper edge missing?");
    case OVERRUN_LARGE_GRID:
        return arena_message(arena,
                             "The grid has %llu threads: is a check such as `if (i < n)` missing?",
                             bad->threads);
    case OVERRUN_LARGE_BLOCK:
        return arena_message(arena,
                             "The block has %llu threads: is a check such as `if (i < n)` missing?",
                             bad->threads);
    }
    return NULL;
}

/* So that a student does not take a run on a real GPU as proof that nothing is wrong. */
static const Message *overrun_advice(Arena *arena, const BadAccess *bad)
{
    const Message *hint = overrun_hint(arena, bad), *lenience = NULL;
    switch (bad->lenience) {
    case LENIENCE_NONE: return hint;
    case LENIENCE_ROUNDED_SIZE:
        lenience = arena_message(arena, "A real GPU would probably let this access pass, since "
                                        "CUDA rounds sizes up");
        break;
    case LENIENCE_NEIGHBOUR:
        lenience = arena_message(
            arena,
            "Real hardware would probably let this access pass, and use whatever lies there");
        break;
    case LENIENCE_SHARED_MEMORY:
        lenience = arena_message(arena, "A real GPU would probably let this access pass, and use "
                                        "another part of the block's shared memory");
        break;
    }
    return hint ? arena_message(arena, "%p %p", hint, lenience) : lenience;
}

static const Message *tell_bad_index(Arena *arena, const Message *who, const Fault *fault)
{
    const BadIndex *bad = &fault->index;
    if (bad->count == 0)
        return arena_message(arena,
                             "%p uses index %lld of a container that is empty: is a resize() or a "
                             "push_back() missing?",
                             who, bad->index);
    const Message *what =
        arena_message(arena,
                      bad->bound == BOUND_SIZE
                          ? "%p uses index %lld of a container whose last index is %llu"
                          : "%p uses index %lld of a row or an array whose last index is %llu",
                      who, bad->index, bad->count - 1);
    BadAccess like = {.lenience = LENIENCE_NEIGHBOUR,
                      .cause = bad->index < 0                       ? OVERRUN_NEGATIVE_INDEX
                               : (uint64_t)bad->index == bad->count ? OVERRUN_OFF_BY_ONE
                                                                    : OVERRUN_UNEXPLAINED};
    return with_hint(arena, what, overrun_advice(arena, &like));
}

static const Message *tell_overrun(Arena *arena, const Message *access, const BadAccess *bad)
{
    const Message *room =
        name_count(arena, bad->array_bytes / (bad->element ? bad->element->size : 1), bad->element);
    if (bad->is_variable)
        return arena_message(arena, "%p, but %s holds only %p", access, bad->name, room);
    if (bad->made_line)
        return arena_message(arena, "%p, but the memory allocated on line %d holds only %p", access,
                             bad->made_line, room);
    return arena_message(arena, "%p, but the memory holds only %p", access, room);
}

static const Message *tell_freed(Arena *arena, const Message *access, const BadAccess *bad)
{
    if (bad->freed_line && bad->made_line)
        return arena_message(
            arena, "%p, but that memory was freed on line %d, having been allocated on line %d",
            access, bad->freed_line, bad->made_line);
    if (bad->freed_line)
        return arena_message(arena, "%p, but that memory was freed on line %d", access,
                             bad->freed_line);
    if (bad->made_line)
        return arena_message(arena,
                             "%p, but that memory was freed, having been allocated on line %d",
                             access, bad->made_line);
    return arena_message(arena, "%p, but that memory was freed", access);
}

/* Says whose the memory is, and where it came from. */
static const Message *tell_foreign(Arena *arena, const Message *access, const BadAccess *bad,
                                   const Message *memory)
{
    if (!bad->made_line)
        return arena_message(arena, "%p, which is %p", access, memory);
    return arena_message(arena,
                         bad->is_variable ? "%p, which is %p, declared on line %d"
                                          : "%p, which is %p, allocated on line %d",
                         access, memory, bad->made_line);
}

static const Message *tell_bad_access(Arena *arena, const Message *who, const Fault *fault)
{
    const BadAccess *bad = &fault->access;
    const Message *access = tell_access(arena, who, &bad->facts);
    switch (bad->problem) {
    case PROBLEM_OUT_OF_BOUNDS:
        return with_hint(arena, tell_overrun(arena, access, bad), overrun_advice(arena, bad));
    case PROBLEM_FREED:
        return arena_message(arena,
                             "%p. Was it freed too early, or is this an old copy of the pointer?",
                             tell_freed(arena, access, bad));
    case PROBLEM_READ_ONLY: return arena_message(arena, "%p, which can only be read", access);
    case PROBLEM_HOST_VTABLE:
        return arena_message(arena,
                             "%p, a virtual function of an object that the host made. Those work "
                             "only on the side that constructed the object",
                             access);
    case PROBLEM_DEVICE_VTABLE:
        return arena_message(arena,
                             "%p, a virtual function of an object that a kernel made. Those work "
                             "only on the side that constructed the object",
                             access);
    case PROBLEM_HOST_MEMORY:
        return arena_message(
            arena,
            "%p. A kernel cannot reach it: was it given the host's pointer instead of the one from "
            "cudaMalloc?",
            tell_foreign(arena, access, bad, arena_message(arena, "the host's memory")));
    case PROBLEM_STAND_IN:
        return arena_message(arena,
                             "%p, through the address that %s has in host code. A kernel cannot "
                             "reach that: let it use %s by name, or pass what cudaGetSymbolAddress "
                             "gives",
                             access, bad->name, bad->name);
    case PROBLEM_DEVICE_MEMORY:
        return arena_message(
            arena,
            bad->is_variable ? "%p. The host cannot reach it: copy with cudaMemcpyToSymbol or "
                               "cudaMemcpyFromSymbol"
                             : "%p. The host cannot reach it: copy with cudaMemcpy, or allocate "
                               "with cudaMallocManaged",
            tell_foreign(arena, access, bad, arena_message(arena, "the GPU's memory")));
    case PROBLEM_PEER_MEMORY:
        return arena_message(
            arena, "%p. Is cudaSetDevice or cudaDeviceEnablePeerAccess missing?",
            tell_foreign(arena, access, bad,
                         arena_message(arena, "the memory of GPU %d", bad->owner)));
    case PROBLEM_MISALIGNED:
        return arena_message(
            arena,
            "%p, but an access of %llu bytes needs an address that is a multiple of %llu, and this "
            "one is %llu past one. Was the pointer moved on before it was cast to a wider type?",
            access, bad->facts.bytes, bad->facts.bytes, bad->address % bad->facts.bytes);
    case PROBLEM_MEMORY_FULL:
        return arena_message(arena,
                             "%p, but the program's memory has reached the limit of %zu MiB that "
                             "warpstep can simulate on this computer",
                             access, fault->limit_mib);
    case PROBLEM_NULL_POINTER:
        return arena_message(arena, "%p through a null pointer: was the memory ever allocated?",
                             access);
    case PROBLEM_OUTSIDE_FRAME:
        return arena_message(arena,
                             "%p, which lies outside the thread's local variables: is an index too "
                             "large or negative, or has the variable's function returned?",
                             access);
    case PROBLEM_ENDED_CALL:
        return arena_message(arena,
                             "%p, which is no local variable of a running function: has the "
                             "variable's function returned, or is an index far too large?",
                             access);
    case PROBLEM_SHARED_FROM_HOST:
        return arena_message(
            arena, "%p, which is a block's shared memory: only its threads can reach that", access);
    case PROBLEM_WRAPPED_INDEX:
        return arena_message(arena,
                             "%p, about 4 billion elements past its array: did an unsigned index, "
                             "such as threadIdx.x - 1, go below zero?",
                             access);
    case PROBLEM_WILD_POINTER: break;
    }
    return arena_message(arena,
                         "%p at address 0x%llx, which lies in no allocation: is the index far too "
                         "large, or the pointer never set?",
                         access, bad->address);
}

const Message *fault_message(Arena *arena, const Fault *fault)
{
    assert(fault->kind != FAULT_NONE);
    const Message *who = name_thread(arena, fault->shape, fault->block, fault->thread);
    bool is_host = dim3_volume(fault->shape.block) == 0;
    const Function *function = fault->function;
    switch (fault->reason) {
    case REASON_TOLD: break;
    case REASON_BAD_ACCESS: return tell_bad_access(arena, who, fault);
    case REASON_BAD_INDEX: return tell_bad_index(arena, who, fault);
    case REASON_TEXTURE_UNKNOWN:
        return arena_message(
            arena, "%p reads a texture that was never created: did cudaCreateTextureObject fail?",
            who);
    case REASON_TEXTURE_DESTROYED:
        return arena_message(arena, "%p reads a texture that has been destroyed", who);
    case REASON_TEXTURE_MEMORY:
        return arena_message(
            arena, "%p reads a texture whose memory has been freed, or is too small", who);
    case REASON_BAD_FUNCTION_POINTER:
        if (is_host)
            return arena_message(arena,
                                 "the host calls through a pointer that holds no host function");
        return arena_message(arena,
                             "%p calls through a pointer that holds no device function. Only "
                             "device code can take the address of one",
                             who);
    case REASON_DIVIDE_BY_ZERO: return arena_message(arena, "the host divides an integer by zero");
    case REASON_QUOTIENT_TOO_LARGE:
        return arena_message(
            arena, "the host divides the lowest integer by -1, and the result does not fit");
    case REASON_DEEP_RECURSION:
        if (is_host)
            return arena_message(arena,
                                 "the host runs out of its %d MiB of stack in calling %s: does the "
                                 "recursion ever end?",
                                 HOST_STACK_BYTES >> 20, function->name);
        return arena_message(arena,
                             "%p runs out of stack in calling %s, %d calls deep (a thread has room "
                             "for %d calls and %d KiB): does the recursion ever end?",
                             who, function->name, fault->depth, MAX_CALL_DEPTH,
                             MAX_LOCAL_BYTES >> 10);
    case REASON_LARGE_FRAME:
        return arena_message(arena,
                             "the host runs out of its %d MiB of stack in calling %s: its local "
                             "arrays are too large. Allocate them with malloc or new",
                             HOST_STACK_BYTES >> 20, function->name);
    case REASON_NO_ROOM_FOR_CALL:
        return arena_message(arena,
                             "%p calls %s, %d calls deep, but the program's memory has reached the "
                             "limit of %zu MiB that warpstep can simulate on this computer",
                             who, function->name, fault->depth, fault->limit_mib);
    case REASON_NO_ROOM_FOR_BLOCK:
        return arena_message(arena,
                             "with the running threads of %s, which have %d bytes of local "
                             "variables each, the program's memory passes the limit of %zu MiB "
                             "that warpstep can simulate on this computer",
                             function->name, function->frame_bytes, fault->limit_mib);
    case REASON_IDLE_LOOP:
        return arena_message(arena,
                             "%p can never leave this loop: each trip round it changes nothing. Is "
                             "the step that should end it missing?",
                             who);
    case REASON_SIMT_DEADLOCK:
        return arena_message(
            arena,
            "%p waits in this loop for another lane of its own warp, which cannot run until the "
            "loop ends: this GPU keeps one program counter for a whole warp",
            who);
    case REASON_ALL_WAITING:
        return arena_message(arena,
                             "%p waits in this loop for memory that nothing will change: every "
                             "running thread is waiting too. Is a lock never released, or does it "
                             "wait for a block that cannot start until this one ends?",
                             who);
    case REASON_LONG_LOOP:
        if (is_host)
            return arena_message(
                arena,
                "the host is still running here after a very long time: does this loop ever end?");
        return arena_message(
            arena, "%p is still going round this loop after a very long time: does it ever end?",
            who);
    case REASON_LONG_THREAD:
        return arena_message(arena, "%p is still running, and the launch has gone on too long",
                             who);
    case REASON_LONG_LAUNCH:
        return arena_message(arena, "%p is part of a launch that has run too long", who);
    case REASON_LATE_LAUNCH:
        return arena_message(arena, "the program has run too long to start this launch");
    }
    return arena_copy_message(arena, fault->text);
}
