/* The sentences for each reason of a finding. */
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
    case RACE_ACROSS_BLOCKS:
        return arena_message(
            arena, "No barrier spans blocks: split the work into two launches, or use atomics");
    case RACE_WITHIN_WARP:
        return arena_message(arena,
                             "Is a __syncthreads() missing between them? Even the lanes of one "
                             "warp need a __syncwarp(), since they need not run in step");
    case RACE_ACROSS_WARPS: break;
    }
    return arena_message(arena, "Is a __syncthreads() missing between them?");
}

static const Message *tell_race(Arena *arena, const Message *who, const Finding *finding)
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

static const Message *name_side(Arena *arena, const StreamSide *side)
{
    const Message *name = NULL;
    switch (side->kind) {
    case ACTOR_HOST: name = arena_message(arena, "the host"); break;
    case ACTOR_LAUNCH: name = arena_message(arena, "the launch of %s", side->kernel->name); break;
    case ACTOR_COPY: name = arena_message(arena, "the copy"); break;
    case ACTOR_MEMSET: name = arena_message(arena, "the memset"); break;
    }
    if (side->line)
        name = arena_message(arena, "%p on line %d", name, side->line);
    if (side->stream == NONE)
        return name;
    return side->stream ? arena_message(arena, "%p in stream %d", name, side->stream)
                        : arena_message(arena, "%p in the default stream", name);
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

static const Message *tell_stream_race(Arena *arena, const StreamRace *race)
{
    const Message *later =
        tell_use(arena, name_side(arena, &race->later), race->later.mode, name_range(arena, race));
    const Message *earlier = tell_use(arena, name_side(arena, &race->earlier), race->earlier.mode,
                                      arena_message(arena, "it"));
    const Message *advice =
        race->later.kind == ACTOR_HOST
            ? arena_message(arena, "The call returns before its work is done: is a "
                                   "cudaDeviceSynchronize() missing between them?")
            : arena_message(arena, "Should each stream have a part of its own, or one wait for the "
                                   "other with cudaStreamWaitEvent?");
    return arena_message(arena, "%p, and %p, with nothing to put the two in order. %p", later,
                         earlier, advice);
}

/* Adds where the value came to matter, unless that is the line where it arose. */
static const Message *with_use(Arena *arena, const Finding *finding, const Message *origin)
{
    int line = finding->value.use_line;
    if (line == span_line(finding->span))
        return origin;
    switch (finding->value.use) {
    case VALUE_IS_PRINTED:
        return arena_message(arena, "%p (The value is printed on line %d.)", origin, line);
    case VALUE_REACHES_HOST:
        return arena_message(arena,
                             "%p (The kernel copies the value, and the host uses it on line %d.)",
                             origin, line);
    case VALUE_MATTERS: break;
    }
    return arena_message(arena, "%p (The value matters on line %d.)", origin, line);
}

static const Message *name_collective(Arena *arena, Opcode op)
{
    return arena_message(arena, op == OP_SHUFFLE ? "this shuffle"
                                : op == OP_VOTE  ? "this vote"
                                                 : "this __syncwarp");
}

const Message *finding_message(Arena *arena, const Finding *finding)
{
    const Message *who = name_thread(arena, finding->shape, finding->block, finding->thread);
    const MaskMistake *mask = &finding->mask;
    switch (finding->reason) {
    case FOUND_FAULT: break;
    case FOUND_THREAD_RACE: return tell_race(arena, who, finding);
    case FOUND_STREAM_RACE: return tell_stream_race(arena, &finding->stream_race);
    case FOUND_SHADOW_FULL:
        return arena_message(arena,
                             "races are looked for in the first %d MiB that kernels touch, and "
                             "this access lies beyond: try a smaller input",
                             finding->watched_mib);
    case FOUND_UNWRITTEN_SHARED:
        return with_use(
            arena, finding,
            arena_message(arena,
                          "%p, which nothing has written. Shared memory does not start as zeros: "
                          "does every element that is read get a value first?",
                          tell_access(arena, who, &finding->value.read)));
    case FOUND_UNWRITTEN_MEMORY:
        return with_use(
            arena, finding,
            arena_message(arena,
                          "%p, which nothing has written. New memory does not start as zeros: is a "
                          "cudaMemset or a cudaMemcpy missing, or too short?",
                          tell_access(arena, who, &finding->value.read)));
    case FOUND_ABSENT_SOURCE:
        return with_use(
            arena, finding,
            arena_message(
                arena,
                "%p shuffles a value from lane %d, which takes no part, so the value is undefined. "
                "Let every lane reach the shuffle, with a neutral value where it has no data.",
                who, finding->value.source_lane));
    case FOUND_EARLY_EXIT:
        return arena_message(
            arena,
            "%p ends without reaching this __syncthreads(). That is allowed, since a thread that "
            "has ended counts as arrived, but it does none of the work that follows",
            who);
    case FOUND_SKIPPED_BARRIER:
        return arena_message(arena,
                             "%p skips this __syncthreads() and carries on to line %d, while %d "
                             "threads wait here. Every thread of a block must reach it: move it "
                             "out of the branch or loop that only some of them take",
                             who, finding->skip.work_line, finding->skip.waiting);
    case FOUND_TWO_BARRIERS:
        return arena_message(arena,
                             "%p waits at the __syncthreads() on line %d, while others of its "
                             "block wait at another, on line %d. All must reach the same one: is a "
                             "barrier inside a branch or loop that only some threads take?",
                             who, span_line(finding->span), span_line(finding->other));
    case FOUND_MASK_OMITS_CALLER:
        return arena_message(
            arena,
            "%p takes part in %p, but the mask 0x%08llx leaves out its own lane, %d. Only the "
            "lanes in the mask may call it: is an `if` around it missing?",
            who, name_collective(arena, mask->op), mask->mask, mask->lane);
    case FOUND_MASK_NAMES_ABSENT:
        return arena_message(
            arena,
            "%p waits in %p for lane %d, which the mask 0x%08llx names but which goes another way. "
            "Move it out of the branch, or make the mask with __ballot_sync before it",
            who, name_collective(arena, mask->op), mask->lane, mask->mask);
    case FOUND_MASKS_DIFFER:
        return arena_message(arena,
                             "%p gives %p the mask 0x%08llx, but lane %d, which that names, gives "
                             "0x%08llx. All of them must give the same",
                             who, name_collective(arena, mask->op), mask->mask, mask->lane,
                             mask->other_mask);
    }
    return fault_message(arena, &finding->fault);
}
