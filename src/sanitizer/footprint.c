/* A footprint is a set of bytes for each use, and a table says which uses clash. */
#include "sanitizer/footprint.h"

#include "sanitizer/race_report.h"
#include "sanitizer/state.h"

Footprint *footprint_new(Heap *heap, const Actor *actor)
{
    Footprint *footprint = heap_allocate(heap, sizeof *footprint);
    footprint->actor.kind = actor->kind;
    footprint->actor.function = actor->function;
    span_assign(&footprint->actor.span, actor->span);
    footprint->actor.device = actor->device;
    footprint->actor.stream = actor->stream;
    footprint->actor.chain = actor->chain;
    footprint->actor.time = actor->time;
    footprint->actor.past = actor->past;
    return footprint;
}

void footprint_free(Heap *heap, Footprint *footprint)
{
    if (footprint->released)
        footprint_free(heap, footprint->released);
    for (Use use = 0; use < USE_COUNT; use++)
        byte_set_release(heap, &footprint->uses[use]);
    heap_release_array(heap, &footprint->own_past);
    heap_release(heap, footprint, sizeof *footprint);
}

void footprint_add(Sanitizer *sanitizer, Footprint *footprint, Use use, Address start,
                   uint64_t size)
{
    if (size > 0)
        byte_set_add(sanitizer->heap, &footprint->uses[use],
                     (AddressRange){.start = start, .end = start + size});
}

void footprint_fence(Sanitizer *sanitizer, Footprint *footprint)
{
    if (!footprint->released) {
        footprint->released = footprint_new(sanitizer->heap, &footprint->actor);
        footprint->released->actor.time--;
    }
    for (Use use = 0; use < USE_POLL; use++)
        byte_set_absorb(sanitizer->heap, &footprint->released->uses[use], &footprint->uses[use]);
}

static const ByteSet *sealed(Heap *heap, Footprint *footprint, Use use)
{
    byte_set_seal(heap, &footprint->uses[use]);
    return &footprint->uses[use];
}

static AddressRange overlap(Heap *heap, Footprint *a, Use a_use, Footprint *b, Use b_use,
                            Address from)
{
    if (byte_set_is_empty(&a->uses[a_use]) || byte_set_is_empty(&b->uses[b_use]))
        return (AddressRange){0};
    return byte_set_overlap(sealed(heap, a, a_use), sealed(heap, b, b_use), from);
}

bool footprint_repeats(Heap *heap, Footprint *newer, Footprint *older)
{
    if (!newer || !older)
        return newer == older;
    if (newer->actor.span.line != older->actor.span.line ||
        newer->actor.function != older->actor.function)
        return false;
    for (Use use = 0; use < USE_COUNT; use++)
        if (use != USE_CHANGE &&
            !byte_set_equal(sealed(heap, newer, use), sealed(heap, older, use)))
            return false;
    return footprint_repeats(heap, newer->released, older->released);
}

/* Whether the reader polls a word that the writer writes plainly. Of a kernel's writes, only one of
 * a flag's size counts. */
static bool polls_plain_flag(Heap *heap, Footprint *reader, Footprint *writer)
{
    AddressRange both = overlap(heap, reader, USE_POLL, writer, USE_WRITE, 0);
    return both.end &&
           (writer->actor.kind != ACTOR_LAUNCH || both.end - both.start <= sizeof(uint64_t));
}

static bool polls_flag(Heap *heap, Footprint *reader, Footprint *writer)
{
    for (Use use = USE_FLAG; use <= USE_SYSTEM_ATOMIC; use++)
        if (overlap(heap, reader, USE_POLL, writer, use, 0).end)
            return true;
    return polls_plain_flag(heap, reader, writer);
}

/* __threadfence() orders a kernel's writes only for its own GPU. */
static bool fence_reaches(const Footprint *writer, const Footprint *reader)
{
    return writer->actor.kind != ACTOR_LAUNCH || writer->handover.has_system_fence ||
           writer->actor.device == reader->actor.device;
}

/* Only a kernel needs a fence. Without one, its flag still shows that it has begun, and so that all
 * before it has ended. */
LogicalTime footprint_hears(Heap *heap, Footprint *reader, Footprint *writer)
{
    LogicalTime time = writer->actor.time;
    bool is_released = overlap(heap, reader, USE_POLL, writer, USE_RELEASE, 0).end ||
                       overlap(heap, reader, USE_ACQUIRE, writer, USE_RELEASE, 0).end;
    if (is_released && fence_reaches(writer, reader))
        return writer->released ? writer->released->actor.time : time;
    if (!is_released && !polls_flag(heap, reader, writer))
        return 0;
    writer->lacks_fence = writer->actor.kind == ACTOR_LAUNCH;
    return writer->lacks_fence ? time - TICKS_AN_OPERATION : time;
}

typedef enum {
    ALWAYS,
    UNLESS_HEARD,    /* The poll is no race if that write is the flag that it waits for. */
    UNLESS_RELEASED, /* One look is no race if the write is a flag that follows a fence. */
    BETWEEN_KERNELS, /* The host may watch, or steer, a kernel through volatile words. */
    BETWEEN_GPUS,
    IN_TURN, /* The one that writes had ended before the other began. */
} ClashCondition;

typedef struct {
    Use one, other;
    ClashCondition condition;
} Clash;

/* Writing the same value twice does no harm, so two writes clash only if the second changes the
 * bytes. Where it is unknown which came second, both must. */
static const Clash clashes[] = {
    {USE_WRITE, USE_READ, ALWAYS},
    {USE_WRITE, USE_PEEK, ALWAYS},
    {USE_WRITE, USE_POLL, UNLESS_HEARD},
    {USE_WRITE, USE_TEST, UNLESS_RELEASED},
    {USE_WRITE, USE_FLAG, ALWAYS},
    {USE_WRITE, USE_CHANGE, IN_TURN},
    {USE_CHANGE, USE_CHANGE, ALWAYS},
    {USE_FLAG, USE_READ, ALWAYS},
    {USE_FLAG, USE_TEST, UNLESS_RELEASED},
    {USE_FLAG, USE_PEEK, BETWEEN_KERNELS},
    {USE_FLAG, USE_FLAG, BETWEEN_KERNELS},
    {USE_BLOCK_ATOMIC, USE_READ, ALWAYS},
    {USE_BLOCK_ATOMIC, USE_TEST, UNLESS_RELEASED},
    {USE_BLOCK_ATOMIC, USE_WRITE, ALWAYS},
    {USE_BLOCK_ATOMIC, USE_FLAG, ALWAYS},
    {USE_BLOCK_ATOMIC, USE_BLOCK_ATOMIC, ALWAYS},
    {USE_BLOCK_ATOMIC, USE_DEVICE_ATOMIC, ALWAYS},
    {USE_BLOCK_ATOMIC, USE_SYSTEM_ATOMIC, ALWAYS},
    {USE_DEVICE_ATOMIC, USE_READ, ALWAYS},
    {USE_DEVICE_ATOMIC, USE_TEST, UNLESS_RELEASED},
    {USE_DEVICE_ATOMIC, USE_WRITE, ALWAYS},
    {USE_DEVICE_ATOMIC, USE_FLAG, ALWAYS},
    {USE_DEVICE_ATOMIC, USE_DEVICE_ATOMIC, BETWEEN_GPUS},
    {USE_DEVICE_ATOMIC, USE_SYSTEM_ATOMIC, BETWEEN_GPUS},
    {USE_SYSTEM_ATOMIC, USE_READ, ALWAYS},
    {USE_SYSTEM_ATOMIC, USE_TEST, UNLESS_RELEASED},
    {USE_SYSTEM_ATOMIC, USE_WRITE, ALWAYS},
    {USE_SYSTEM_ATOMIC, USE_FLAG, ALWAYS},
};

/* One of the two that are compared: all of it, and the part whose turn it is. */
typedef struct {
    Footprint *whole, *part;
} ComparedSide;

static bool applies(Heap *heap, ClashCondition condition, Footprint *one, Footprint *other)
{
    switch (condition) {
    case UNLESS_HEARD:
        return !polls_plain_flag(heap, other, one) &&
               !overlap(heap, other, USE_POLL, one, USE_RELEASE, 0).end;
    case UNLESS_RELEASED: return !overlap(heap, other, USE_TEST, one, USE_RELEASE, 0).end;
    case BETWEEN_KERNELS:
        return one->actor.kind == ACTOR_LAUNCH && other->actor.kind == ACTOR_LAUNCH;
    case BETWEEN_GPUS: return one->actor.device != other->actor.device;
    case IN_TURN: return one->ended < other->began;
    case ALWAYS: break;
    }
    return true;
}

/* Each GPU has its own copy of a __device__ variable, and all lie at one address. */
static AddressRange find_clash(Sanitizer *sanitizer, const Clash *clash, ComparedSide one,
                               ComparedSide other)
{
    Heap *heap = sanitizer->heap;
    AddressRange both = overlap(heap, one.part, clash->one, other.part, clash->other, 0);
    if (!both.end || !applies(heap, clash->condition, one.whole, other.whole))
        return (AddressRange){0};
    while (both.end && one.part->actor.device != other.part->actor.device) {
        const Region *region = region_find(sanitizer->memory, both.start);
        if (!region || !region->device_stride)
            break;
        both = overlap(heap, one.part, clash->one, other.part, clash->other,
                       region->address + region->allocation.size);
    }
    return both;
}

static bool is_atomic(Use use)
{
    return use >= USE_BLOCK_ATOMIC && use <= USE_SYSTEM_ATOMIC;
}

static AccessMode mode_of(Use use)
{
    bool is_read = use == USE_READ || use == USE_PEEK || use == USE_POLL || use == USE_TEST;
    return is_read ? MODE_READ : is_atomic(use) ? MODE_UPDATE : MODE_WRITE;
}

/* Whether the reader waits for a flag that the writer raises with no fence after its data. */
static bool lacks_fence(Heap *heap, Footprint *reader, Footprint *writer)
{
    return writer->actor.kind == ACTOR_LAUNCH &&
           (writer->lacks_fence || polls_flag(heap, reader, writer));
}

static StreamCause cause_of(Heap *heap, const Clash *clash, Footprint *one, Footprint *other)
{
    if (is_atomic(clash->one) && is_atomic(clash->other))
        return clash->one == USE_BLOCK_ATOMIC ? STREAM_BLOCK_ATOMIC : STREAM_DEVICE_ATOMIC;
    if (lacks_fence(heap, one, other) || lacks_fence(heap, other, one))
        return STREAM_NO_FENCE;
    return one->actor.kind == ACTOR_HOST || other->actor.kind == ACTOR_HOST ? STREAM_NO_HOST_WAIT
                                                                            : STREAM_NO_WAIT;
}

static bool report_clash(Sanitizer *sanitizer, const Clash *clash, ComparedSide one,
                         ComparedSide other)
{
    AddressRange both = find_clash(sanitizer, clash, one, other);
    if (both.end)
        report_stream_race(sanitizer, (ActorUse){&one.whole->actor, mode_of(clash->one)},
                           (ActorUse){&other.whole->actor, mode_of(clash->other)}, both,
                           cause_of(sanitizer->heap, clash, one.whole, other.whole));
    return both.end;
}

static bool happens_before(const Actor *earlier, const Actor *later)
{
    return clock_time(later->past, earlier->chain) >= earlier->time;
}

/* If nothing but a flag of `giver`'s keeps the two from clashing, and that may hand over too much.
 */
static void note_rough_handover(Sanitizer *sanitizer, ComparedSide giver, ComparedSide taker)
{
    if (!giver.whole->handover.gives_roughly ||
        happens_before(&giver.whole->actor, &taker.part->actor))
        return;
    for (const Clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++)
        if (find_clash(sanitizer, clash, giver, taker).end ||
            find_clash(sanitizer, clash, taker, giver).end)
            finding_add_unchecked(sanitizer, UNCHECKED_HANDOVER, giver.whole->actor.span, 0);
}

static bool report_any_clash(Sanitizer *sanitizer, ComparedSide a, ComparedSide b)
{
    bool is_a_first = happens_before(&a.part->actor, &b.part->actor);
    if (is_a_first || happens_before(&b.part->actor, &a.part->actor)) {
        note_rough_handover(sanitizer, is_a_first ? a : b, is_a_first ? b : a);
        return false;
    }
    unsigned a_uses = 0, b_uses = 0;
    for (Use use = 0; use < USE_COUNT; use++) {
        a_uses |= (unsigned)!byte_set_is_empty(&a.part->uses[use]) << use;
        b_uses |= (unsigned)!byte_set_is_empty(&b.part->uses[use]) << use;
    }
    for (const Clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++)
        if ((a_uses >> clash->one & b_uses >> clash->other & 1 &&
             report_clash(sanitizer, clash, a, b)) ||
            (b_uses >> clash->one & a_uses >> clash->other & 1 &&
             report_clash(sanitizer, clash, b, a)))
            return true;
    return false;
}

void footprint_compare(Sanitizer *sanitizer, Footprint *first, Footprint *second)
{
    for (Footprint *a = first; a; a = a->released)
        for (Footprint *b = second; b; b = b->released)
            if (report_any_clash(sanitizer, (ComparedSide){.whole = first, .part = a},
                                 (ComparedSide){.whole = second, .part = b}))
                return;
}
