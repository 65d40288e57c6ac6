/* The sentences for races, and for what the search for them had to leave out. */
#include "system/report/races.h"

#include "system/report/phrases.h"

static const Message *race_advice(Arena *arena, RaceCause cause)
{
    switch (cause) {
    case RACE_SAME_VALUE:
        return arena_message(
            arena, "Both write the same value, so the result does not depend on their order");
    case RACE_LOST_UPDATE:
        return arena_message(arena,
                             "Each reads, changes and writes it back, so updates get lost: use an "
                             "atomic such as atomicAdd, or give each thread an element of its own");
    case RACE_SAME_STORE:
        return arena_message(
            arena, "Whichever comes last wins: should each thread have an element of its own?");
    case RACE_BLOCK_ATOMIC:
        return arena_message(arena, "An atomic whose name ends in _block is atomic only within one "
                                    "block: leave that ending out");
    case RACE_NO_FENCE:
        return arena_message(arena,
                             "If a lock, a flag or a counter is meant to order them, is a "
                             "__threadfence() missing between the first access and the atomic or "
                             "volatile store that signals it? No barrier spans blocks");
    case RACE_VOLATILE_WARP:
        return arena_message(
            arena, "volatile does not put threads in order, and the lanes of one warp need not run "
                   "in step: put a __syncwarp() between each step's reads and its writes, and "
                   "after them, or use __shfl_down_sync. Several warps need a __syncthreads()");
    case RACE_ACROSS_BLOCKS:
        return arena_message(arena, "No barrier spans blocks: write to a second array, split the "
                                    "work into two launches, or use atomics");
    case RACE_WITHIN_WARP:
        return arena_message(arena,
                             "Is a __syncthreads() missing between them? Even the lanes of one "
                             "warp need a __syncwarp(), since they need not run in step");
    case RACE_ACROSS_WARPS: break;
    }
    return arena_message(arena, "Is a __syncthreads() missing between them?");
}

const Message *tell_race(Arena *arena, const Message *who, const Finding *finding)
{
    const ThreadRace *race = &finding->race;
    const Message *other =
        name_thread(arena, finding->shape, race->other_block, race->other_thread);
    return arena_message(
        arena, "%p on line %d, and %p on line %d, with nothing to put the two in order. %p",
        tell_access(arena, who, &race->access), span_line(finding->span),
        tell_access(arena, other, &race->other_access), span_line(finding->other),
        race_advice(arena, race->cause));
}

static const Message *name_side(Arena *arena, const StreamSide *side, bool names_gpu)
{
    const Message *name = NULL;
    switch (side->kind) {
    case ACTOR_HOST: name = arena_message(arena, "the host"); break;
    case ACTOR_LAUNCH: name = arena_message(arena, "the launch of %s", side->function->name); break;
    case ACTOR_CALLBACK:
        name = arena_message(arena, "the callback %s", side->function->name);
        break;
    case ACTOR_COPY: name = arena_message(arena, "the copy"); break;
    case ACTOR_MEMSET: name = arena_message(arena, "the memset"); break;
    }
    if (side->line)
        name = arena_message(arena, "%p on line %d", name, side->line);
    if (side->stream == NONE)
        return name;
    name = side->stream ? arena_message(arena, "%p in stream %d", name, side->stream)
                        : arena_message(arena, "%p in the default stream", name);
    return names_gpu ? arena_message(arena, "%p of GPU %d", name, side->device) : name;
}

static const Message *name_range(Arena *arena, const StreamRace *race)
{
    const Message *array =
        race->name        ? arena_message(arena, "%s", race->name)
        : race->made_line ? arena_message(arena, "the memory allocated on line %d", race->made_line)
                          : arena_message(arena, "memory");
    if (race->indexing == INDEXED_NOT)
        return array;
    bool by_element = race->indexing == INDEXED_BY_ELEMENT;
    if (race->first < race->last)
        return arena_message(
            arena, by_element ? "%p from index %llu to %llu" : "%p from byte %llu to %llu", array,
            race->first, race->last);
    return arena_message(arena, by_element ? "%p at index %llu" : "%p at byte %llu", array,
                         race->first);
}

static const Message *stream_advice(Arena *arena, StreamCause cause)
{
    switch (cause) {
    case STREAM_NO_HOST_WAIT:
        return arena_message(arena, "The call returns before its work is done: is a "
                                    "cudaDeviceSynchronize() missing between them?");
    case STREAM_NO_FENCE:
        return arena_message(
            arena,
            "A flag hands over only what was done before a fence: is a __threadfence() missing "
            "before the flag is raised, or a __threadfence_system() for the host or another GPU?");
    case STREAM_BLOCK_ATOMIC: return race_advice(arena, RACE_BLOCK_ATOMIC);
    case STREAM_DEVICE_ATOMIC:
        return arena_message(arena, "An atomic is atomic only within one GPU, unless its name ends "
                                    "in _system, as in atomicAdd_system");
    case STREAM_NO_WAIT: break;
    }
    return arena_message(arena, "Should each stream have a part of its own, or one wait for the "
                                "other with cudaStreamWaitEvent?");
}

const Message *tell_stream_race(Arena *arena, const StreamRace *race)
{
    bool has_two_gpus = race->earlier.device != race->later.device &&
                        race->earlier.device != NONE && race->later.device != NONE;
    const Message *later = tell_use(arena, name_side(arena, &race->later, has_two_gpus),
                                    race->later.mode, name_range(arena, race));
    const Message *earlier = tell_use(arena, name_side(arena, &race->earlier, has_two_gpus),
                                      race->earlier.mode, arena_message(arena, "it"));
    return arena_message(arena, "%p, and %p, with nothing to put the two in order. %p", later,
                         earlier, stream_advice(arena, race->cause));
}

const Message *tell_unchecked(Arena *arena, Unchecked bound, int amount)
{
    switch (bound) {
    case UNCHECKED_MEMORY:
        return arena_message(arena,
                             "races were looked for only in the first %d MiB that a launch "
                             "touches, and this access lies beyond: try a smaller input",
                             amount);
    case UNCHECKED_SMALL_ACCESSES:
        return arena_message(arena,
                             "a launch made more than %d accesses of one or two bytes, and not all "
                             "of the later ones were checked for races: try a smaller input",
                             amount);
    case UNCHECKED_READERS:
        return arena_message(arena,
                             "a launch that uses fences made more than %d reads, so this write was "
                             "not compared with every reader: try a smaller input",
                             amount);
    case UNCHECKED_FENCES:
        return arena_message(arena, "there were too many fences to follow, so it was not checked "
                                    "that they put this access in order: try a smaller input");
    case UNCHECKED_OLD_OPERATIONS:
        return arena_message(arena,
                             "a stream or the host did more than %d things without a wait, and the "
                             "oldest were not checked for races with later work: try fewer rounds",
                             amount);
    case UNCHECKED_HANDOVER:
        return arena_message(
            arena, "a flag was taken to put this launch in order as a whole, so it was "
                   "not checked that each of its threads is on the right side of that flag");
    case UNCHECKED_JUMP:
        return arena_message(
            arena, "this index leads out of the variable that its pointer is in, and into another. "
                   "It was not checked which of the two is meant: is the index too large?");
    case UNCHECKED_BITS:
        return arena_message(arena,
                             "there were more than %d kinds of partly written byte, so it was not "
                             "checked that the rest of this one is written before it is used",
                             amount);
    case UNCHECKED_FINDINGS: break;
    }
    return arena_message(arena, "there are more than %d findings, and the rest are not listed",
                         amount);
}
