/* The sentences for each reason of a finding. */
#include "system/report/phrases.h"
#include "system/report/races.h"

/* Adds where the value came to matter, unless that is the line where it arose. */
static const Message *with_use(Arena *arena, const Finding *finding, const Message *origin)
{
    int line = finding->value.use_line;
    if (line == span_line(finding->span))
        return origin;
    switch (finding->value.use) {
    case VALUE_IS_PRINTED:
        return arena_message(arena, "%p (The value is printed on line %d.)", origin, line);
    case VALUE_IS_RESULT:
        return arena_message(arena, "%p (The value ends up in the kernel's results.)", origin);
    case VALUE_REACHES_HOST:
        if (finding->launch == NONE)
            break;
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

static const Message *tell_refusal(Arena *arena, const Refusal *refusal)
{
    const Message *what =
        arena_message(arena,
                      refusal->is_ignored ? "%s failed with %s, which the program ignored: %p"
                                          : "%s failed with %s: %p",
                      refusal->call, refusal->error, refusal->cause);
    return refusal->is_launch
               ? arena_message(arena, "the launch of %p. None of its threads ran, or was checked",
                               what)
               : what;
}

const Message *finding_message(Arena *arena, const Finding *finding)
{
    const Message *who = name_thread(arena, finding->shape, finding->block, finding->thread);
    const MaskMistake *mask = &finding->mask;
    switch (finding->reason) {
    case FOUND_FAULT: break;
    case FOUND_REFUSED_CALL: return tell_refusal(arena, &finding->refusal);
    case FOUND_THREAD_RACE: return tell_race(arena, who, finding);
    case FOUND_STREAM_RACE: return tell_stream_race(arena, &finding->stream_race);
    case FOUND_UNCHECKED:
        return tell_unchecked(arena, finding->unchecked.bound, finding->unchecked.amount);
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
    case FOUND_UNWRITTEN_LOCAL:
        return with_use(arena, finding,
                        arena_message(arena,
                                      "%p, which nothing has written. A local variable does not "
                                      "start as zero: is a first value, such as `= 0`, missing?",
                                      tell_access(arena, who, &finding->value.read)));
    case FOUND_UNWRITTEN_HEAP:
        return with_use(
            arena, finding,
            arena_message(
                arena,
                "%p, which nothing has written. Memory from malloc or new does not start "
                "as zeros: is a cudaMemcpy or a loop that fills it missing, or too short?",
                tell_access(arena, who, &finding->value.read)));
    case FOUND_UNWRITTEN_RESULT:
        return with_use(
            arena, finding,
            arena_message(
                arena,
                "%p, which neither a thread nor the host has written. Does the grid cover "
                "every element, or was its size rounded down?",
                tell_access(arena, who, &finding->value.read)));
    case FOUND_MISSING_RESULT:
        return with_use(arena, finding,
                        arena_message(arena,
                                      "%p reaches the end of %s without returning a value, and the "
                                      "caller uses the result: is a return missing?",
                                      who, finding->value.read.quote));
    case FOUND_UNTRACED_VALUE:
        return arena_message(arena, "a value that nothing has written matters here");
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
    case FOUND_MASK_LEFT_OUT:
        return arena_message(
            arena,
            "%p gives this shuffle the mask 0x%08llx, which does not match the lanes that come. Is "
            "the first argument missing? The mask comes before the value, as in "
            "__shfl_down_sync(0xffffffff, value, distance)",
            who, mask->mask);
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
