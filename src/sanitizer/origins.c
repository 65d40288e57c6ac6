/* The origins of uninitialised values, and the table that gives each state its meaning.
 *
 * A run meets few combinations of an origin and undefined bits, so each is numbered as it turns up.
 * That keeps the shadow of memory to a byte for a byte. */
#include "sanitizer/origins.h"

#include "sanitizer/findings.h"
#include "sanitizer/state.h"

/* The undefined bits of a whole value. It keeps only the first of its bytes' origins. */
typedef struct UndefinedBits {
    uint64_t bits;
    int origin; /* NONE where the table had no room for it. */
    bool is_computed;
} UndefinedBits;

/* Once the table is full, a byte loses its origin. One that is partly defined counts as written. */
static int state_of(Sanitizer *sanitizer, StateMeaning wanted, Span where)
{
    Origins *origins = &sanitizer->origins;
    if (!wanted.undefined)
        return BYTE_WRITTEN;
    for (int state = origins->state_count; state > 0; state--) {
        const StateMeaning *known = &origins->meanings[state];
        if (known->origin == wanted.origin && known->undefined == wanted.undefined &&
            known->is_computed == wanted.is_computed)
            return state;
    }
    if (origins->state_count < MAX_STATES) {
        StateMeaning *meaning = &origins->meanings[++origins->state_count];
        meaning->origin = wanted.origin;
        meaning->undefined = wanted.undefined;
        meaning->is_computed = wanted.is_computed;
        return origins->state_count;
    }
    if (wanted.undefined == UINT8_MAX)
        return BYTE_NEVER_WRITTEN;
    finding_add_unchecked(sanitizer, UNCHECKED_BITS, where, MAX_STATES);
    return BYTE_WRITTEN;
}

/* What has been reported counts as written from then on, so that one mistake is one finding. */
static UndefinedBits unpack(const Sanitizer *sanitizer, uint64_t shadow)
{
    const Origins *origins = &sanitizer->origins;
    UndefinedBits all = {.origin = NONE};
    for (int shift = 0; shadow; shift += 8, shadow >>= 8) {
        int state = shadow & 0xff;
        if (state == BYTE_WRITTEN || state == BYTE_IN_RED_ZONE)
            continue;
        StateMeaning byte = is_never_written(state)
                                ? (StateMeaning){.origin = NONE, .undefined = UINT8_MAX}
                                : origins->meanings[state];
        if (byte.origin != NONE && origins->list.items[byte.origin].is_reported)
            continue;
        all.bits |= (uint64_t)byte.undefined << shift;
        all.origin = all.origin == NONE ? byte.origin : all.origin;
        all.is_computed |= byte.is_computed;
    }
    return all;
}

static uint64_t pack(Sanitizer *sanitizer, UndefinedBits all, Span where)
{
    uint64_t shadow = 0;
    StateMeaning byte = {.origin = all.origin, .is_computed = all.is_computed};
    for (int shift = 0, state = BYTE_WRITTEN; all.bits; shift += 8, all.bits >>= 8) {
        if (byte.undefined != (uint8_t)all.bits) {
            byte.undefined = (uint8_t)all.bits;
            state = state_of(sanitizer, byte, where);
        }
        shadow |= (uint64_t)state << shift;
    }
    return shadow;
}

/* One instruction of our headers serves many of the user's lines, and is an origin for each. */
int origin_state(Sanitizer *sanitizer, const Instruction *instruction, Span span)
{
    const Origins *origins = &sanitizer->origins;
    for (int i = origins->list.count - 1; i >= 0; i--) {
        const ValueOrigin *origin = &origins->list.items[i];
        if (origin->instruction != instruction || origin->finding.span.line != span.line)
            continue;
        StateMeaning whole = {.origin = i, .undefined = origin->is_reported ? 0 : UINT8_MAX};
        return state_of(sanitizer, whole, span);
    }
    return origins->state_count < MAX_STATES ? NONE : BYTE_NEVER_WRITTEN;
}

ValueOrigin *origin_add(Sanitizer *sanitizer, const Instruction *instruction, Span span,
                        FindingReason reason)
{
    heap_push(sanitizer->heap, &sanitizer->origins.list, (ValueOrigin){0});
    ValueOrigin *origin = array_last(&sanitizer->origins.list);
    memset(origin, 0, sizeof *origin);
    origin->instruction = instruction;
    FindingKey key = {.kind =
                          reason == FOUND_ABSENT_SOURCE ? FINDING_BAD_MASK : FINDING_UNINITIALIZED,
                      .span = span};
    finding_begin(&origin->finding, &key, reason);
    return origin;
}

static FindingReason reason_of_read(const AccessAttempt *read, const Site *site, int state)
{
    if (site && site->is_missing_result)
        return FOUND_MISSING_RESULT;
    if (space_of(read->address) == SPACE_SHARED)
        return FOUND_UNWRITTEN_SHARED;
    if (!read->kernel && state == BYTE_NEVER_WRITTEN_ON_GPU)
        return FOUND_UNWRITTEN_RESULT;
    if (read->object || space_of(read->address) == SPACE_LOCAL ||
        (read->address & -WINDOW_BYTES) == WINDOW_HOST_STACK)
        return FOUND_UNWRITTEN_LOCAL;
    if (read->kernel)
        return FOUND_UNWRITTEN_MEMORY;
    return memory_find(read->memory, read->address)->kind == MEMORY_PINNED ? FOUND_UNWRITTEN_RESULT
                                                                           : FOUND_UNWRITTEN_HEAP;
}

ValueOrigin *origin_add_read(Sanitizer *sanitizer, const Instruction *instruction, Span span,
                             const AccessAttempt *read, int state)
{
    const Program *program = sanitizer->program;
    const Site *site = instruction->site == NONE ? NULL : &program->sites.items[instruction->site];
    ValueOrigin *origin =
        origin_add(sanitizer, instruction, span, reason_of_read(read, site, state));
    describe_access(read, &origin->finding.value.read);
    const Allocation *allocation = memory_find(read->memory, read->address);
    origin->name = !site ? "" : allocation ? site->text : site->base;
    if (read->object)
        origin->object = (uintptr_t)read->object;
    else if (site && site->symbol != NONE)
        origin->object = program->symbols.items[site->symbol].address;
    else if (allocation && allocation->address >= FIRST_ALLOCATION)
        origin->object = allocation->address;
    return origin;
}

const Instruction *copied_from(const Sanitizer *sanitizer, int state)
{
    UndefinedBits byte = unpack(sanitizer, state);
    return byte.bits == UINT8_MAX && !byte.is_computed && byte.origin != NONE
               ? sanitizer->origins.list.items[byte.origin].instruction
               : NULL;
}

PartialValue partial_value(const Sanitizer *sanitizer, Tracked tracked)
{
    return (PartialValue){.value = tracked.value,
                          .undefined = unpack(sanitizer, tracked.shadow).bits};
}

uint64_t shadow_narrowed(Sanitizer *sanitizer, uint64_t shadow, uint64_t undefined, Span where)
{
    UndefinedBits all = unpack(sanitizer, shadow);
    all.bits &= undefined;
    return pack(sanitizer, all, where);
}

/* A move or a select passes a shadow on as it is. */
uint64_t shadow_of_result(Sanitizer *sanitizer, const Instruction *instruction,
                          const Tracked operands[ARITHMETIC_OPERANDS])
{
    if (instruction->op == OP_MOVE)
        return operands[0].shadow;
    if (instruction->op == OP_SELECT && is_settled(partial_value(sanitizer, operands[2])))
        return operands[!operands[2].value].shadow;
    PartialValue values[ARITHMETIC_OPERANDS];
    UndefinedBits result = {.origin = NONE};
    for (int i = 0; i < ARITHMETIC_OPERANDS; i++) {
        UndefinedBits operand = unpack(sanitizer, operands[i].shadow);
        values[i] = (PartialValue){.value = operands[i].value, .undefined = operand.bits};
        result.bits |= operand.bits;
        result.origin = result.origin == NONE ? operand.origin : result.origin;
        result.is_computed |= operand.is_computed;
    }
    if (!result.bits)
        return 0;
    result.bits = undefined_bits(instruction, values);
    result.is_computed |= !only_moves_bits(instruction, values);
    return pack(sanitizer, result, instruction->span);
}

bool shadow_is_computed(const Sanitizer *sanitizer, uint64_t shadow)
{
    return unpack(sanitizer, shadow).is_computed;
}

/* Several lines that read one unwritten array have met one mistake. In a kernel, one allocation may
 * hold several arrays. */
static bool is_symptom(const Origins *origins, const ValueOrigin *origin)
{
    const Finding *finding = &origin->finding;
    bool is_hosts = finding->launch == NONE;
    if (origins->has_lost_work && finding->kind == FINDING_UNINITIALIZED)
        return true;
    array_each (other, &origins->list)
        if (other->is_reported && other->object && other->object == origin->object &&
            (is_hosts || string_equal(other->name, origin->name)))
            return true;
    return false;
}

void report_use(Sanitizer *sanitizer, uint64_t shadow, ValueUse use, Span where)
{
    UndefinedBits value = unpack(sanitizer, shadow);
    if (!value.bits)
        return;
    if (value.origin == NONE) {
        FindingKey key = {.kind = FINDING_UNINITIALIZED, .span = where};
        finding_add(sanitizer, &key, FOUND_UNTRACED_VALUE);
        return;
    }
    ValueOrigin *origin = &sanitizer->origins.list.items[value.origin];
    FindingKey key = {.kind = origin->finding.kind, .span = origin->finding.span};
    Finding *finding = is_symptom(&sanitizer->origins, origin)
                           ? NULL
                           : finding_add(sanitizer, &key, origin->finding.reason);
    origin->is_reported = true;
    if (!finding)
        return;
    memcpy(finding, &origin->finding, sizeof *finding);
    finding->value.use = use;
    finding->value.use_line = span_line(where);
}
