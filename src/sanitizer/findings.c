/* The list of findings. One bug is one finding, however many threads and launches meet it. */
#include "sanitizer/findings.h"

#include "sanitizer/state.h"

enum { MAX_FINDINGS = 100 }; /* Nobody reads more, and each new one is compared with all. */

const char *finding_kind_name(FindingKind kind)
{
    static const char *const names[] = {
#define X(name, word) word,
        FINDING_KINDS(X)
#undef X
    };
    return names[kind];
}

int sanitizer_finding_count(const Sanitizer *sanitizer)
{
    return sanitizer->findings.count;
}

const Finding *sanitizer_finding(const Sanitizer *sanitizer, int index)
{
    return &sanitizer->findings.items[index];
}

static bool names_line(const FindingKey *key, Span span)
{
    return (key->span.source == span.source && key->span.line == span.line) ||
           (span.source && key->other.source == span.source && key->other.line == span.line);
}

static bool lies_between(Span span, const FindingKey *key)
{
    return span.source == key->span.source && span.source == key->other.source &&
           span.line >= MINIMUM(key->span.line, key->other.line) &&
           span.line <= MAXIMUM(key->span.line, key->other.line);
}

/* A read that comes too early finds nothing written, and threads that skip a barrier race. Which
 * races are one mistake is for race_report.c to say. */
static bool explains(const FindingKey *cause, const FindingKey *finding)
{
    if (cause->is_note && !finding->is_note)
        return false;
    if (finding->kind == FINDING_RACE)
        return cause->kind == FINDING_BARRIER && !cause->is_note &&
               lies_between(cause->span, finding);
    bool is_related = cause->kind == finding->kind ||
                      (cause->kind == FINDING_RACE && finding->kind == FINDING_UNINITIALIZED);
    return is_related && names_line(cause, finding->span) &&
           (!finding->other.source || names_line(cause, finding->other));
}

static FindingKey key_of(const Finding *finding)
{
    return (FindingKey){.kind = finding->kind,
                        .is_note = finding->is_note,
                        .span = finding->span,
                        .other = finding->other};
}

bool finding_is_new(const Sanitizer *sanitizer, const FindingKey *key)
{
    array_each (finding, &sanitizer->findings) {
        FindingKey known = key_of(finding);
        if (finding->reason != FOUND_UNCHECKED && explains(&known, key))
            return false;
    }
    array_each (known, &sanitizer->symptoms)
        if (explains(known, key))
            return false;
    return true;
}

void finding_key_assign(FindingKey *to, const FindingKey *from)
{
    memset(to, 0, sizeof *to);
    to->kind = from->kind;
    to->is_note = from->is_note;
    span_assign(&to->span, from->span);
    span_assign(&to->other, from->other);
}

void finding_begin(Finding *finding, const FindingKey *key, FindingReason reason)
{
    memset(finding, 0, sizeof *finding);
    finding->kind = key->kind;
    finding->reason = reason;
    finding->is_note = key->is_note;
    span_assign(&finding->span, key->span);
    span_assign(&finding->other, key->other);
    finding->launch = finding->sm = NONE;
}

void finding_locate(Finding *finding, const Executor *executor, const Warp *warp, int lane)
{
    const Launch *launch = warp->block->launch;
    finding->device = executor->device;
    finding->launch = launch->id;
    finding->sm = warp->block->sm;
    finding->cycle = executor->now;
    finding->block = dim3_position(launch->grid, warp->block->index);
    finding->thread = dim3_position(launch->block, warp_thread(executor, warp, lane));
    finding->shape = (LaunchShape){.grid = launch->grid, .block = launch->block};
}

static Finding *append(Sanitizer *sanitizer, const FindingKey *key, FindingReason reason)
{
    heap_push(sanitizer->heap, &sanitizer->findings, (Finding){0});
    finding_begin(array_last(&sanitizer->findings), key, reason);
    return array_last(&sanitizer->findings);
}

void finding_add_unchecked(Sanitizer *sanitizer, Unchecked bound, Span span, int amount)
{
    array_each (finding, &sanitizer->findings)
        if (finding->reason == FOUND_UNCHECKED && finding->unchecked.bound == bound)
            return;
    FindingKey key = {
        .kind = FINDING_LIMIT, .is_note = true, .span = span_is_users(span) ? span : (Span){0}};
    Finding *note = append(sanitizer, &key, FOUND_UNCHECKED);
    note->unchecked.bound = bound;
    note->unchecked.amount = amount;
}

static void drop_explained(Sanitizer *sanitizer, const FindingKey *key)
{
    for (int i = sanitizer->findings.count - 1; i >= 0; i--) {
        FindingKey known = key_of(&sanitizer->findings.items[i]);
        if (sanitizer->findings.items[i].reason != FOUND_UNCHECKED && explains(key, &known))
            array_remove(&sanitizer->findings, i);
    }
}

void finding_add_symptom(Sanitizer *sanitizer, const FindingKey *key)
{
    drop_explained(sanitizer, key);
    heap_push(sanitizer->heap, &sanitizer->symptoms, (FindingKey){0});
    finding_key_assign(array_last(&sanitizer->symptoms), key);
}

/* An unrolled reduction gives each of its shuffles the same wrong mask. */
static bool follows_bad_mask(const Sanitizer *sanitizer, const FindingKey *key)
{
    enum { MAX_LINES_APART = 2 };
    for (int back = 1; key->kind == FINDING_BAD_MASK && back <= MAX_LINES_APART; back++) {
        FindingKey above = {.kind = key->kind, .span = key->span};
        above.span.line -= back;
        if (!finding_is_new(sanitizer, &above))
            return true;
    }
    return false;
}

/* Notes are counted apart, so that they never crowd out a bug. */
static bool is_list_full(const Sanitizer *sanitizer, bool of_notes)
{
    int count = 0;
    array_each (finding, &sanitizer->findings)
        count += finding->is_note == of_notes;
    return count >= MAX_FINDINGS;
}

/* A new finding takes the place of those that were only its symptoms. */
Finding *finding_add(Sanitizer *sanitizer, const FindingKey *key, FindingReason reason)
{
    if (!finding_is_new(sanitizer, key))
        return NULL;
    if (follows_bad_mask(sanitizer, key)) {
        finding_add_symptom(sanitizer, key);
        return NULL;
    }
    drop_explained(sanitizer, key);
    if (reason == FOUND_FAULT || !is_list_full(sanitizer, key->is_note))
        return append(sanitizer, key, reason);
    if (!key->is_note)
        finding_add_unchecked(sanitizer, UNCHECKED_FINDINGS, key->span, MAX_FINDINGS);
    return NULL;
}

Finding *finding_add_at(const Executor *executor, const Warp *warp, int lane, const FindingKey *key,
                        FindingReason reason)
{
    Finding *finding = finding_add(sanitizer_of(executor), key, reason);
    if (finding)
        finding_locate(finding, executor, warp, lane);
    return finding;
}

static FindingKey key_of_fault(const Fault *fault, bool on_host)
{
    static const FindingKind kinds[] = {
        [FAULT_OUT_OF_BOUNDS] = FINDING_OUT_OF_BOUNDS,
        [FAULT_MISALIGNED] = FINDING_MISALIGNED,
        [FAULT_WRONG_SIDE] = FINDING_HOST_POINTER,
        [FAULT_USE_AFTER_FREE] = FINDING_USE_AFTER_FREE,
        [FAULT_TRAP] = FINDING_ASSERTION,
        [FAULT_ASSERTION] = FINDING_ASSERTION,
        [FAULT_DIVIDE_BY_ZERO] = FINDING_DIVIDE_BY_ZERO,
        [FAULT_STACK_OVERFLOW] = FINDING_STACK_OVERFLOW,
        [FAULT_DEADLOCK] = FINDING_DEADLOCK,
        [FAULT_ENDLESS] = FINDING_ENDLESS,
        [FAULT_LIMIT] = FINDING_LIMIT,
    };
    assert(fault->kind != FAULT_NONE && fault->kind < COUNT_OF(kinds));
    bool is_device_pointer = on_host && fault->kind == FAULT_WRONG_SIDE;
    return (FindingKey){.kind = is_device_pointer ? FINDING_DEVICE_POINTER : kinds[fault->kind],
                        .span = fault->span};
}

static void take_fault(Finding *finding, const Fault *fault)
{
    finding->sm = fault->sm;
    finding->cycle = fault->cycle;
    finding->block = fault->block;
    finding->thread = fault->thread;
    finding->shape = fault->shape;
    memcpy(&finding->fault, fault, sizeof *fault);
}

Finding finding_from_fault(const Fault *fault, bool on_host)
{
    FindingKey key = key_of_fault(fault, on_host);
    Finding finding;
    finding_begin(&finding, &key, FOUND_FAULT);
    take_fault(&finding, fault);
    return finding;
}

void sanitizer_note_lost_work(Sanitizer *sanitizer)
{
    sanitizer->origins.has_lost_work = true;
}

void check_fault(Executor *executor, const ThreadBlock *block)
{
    sanitizer_note_lost_work(sanitizer_of(executor));
    FindingKey key = key_of_fault(&executor->fault, false);
    Finding *finding = finding_add(sanitizer_of(executor), &key, FOUND_FAULT);
    if (!finding)
        return;
    take_fault(finding, &executor->fault);
    finding->device = executor->device;
    finding->launch = block->launch->id;
}

void describe_thread_access(const Executor *executor, const ThreadBlock *block,
                            const Instruction *instruction, bool is_write, Address address,
                            AccessFacts *facts)
{
    AccessAttempt access = block_attempt(executor, block);
    access.instruction = instruction;
    access.address = address;
    access.size = instruction_access_bytes(instruction);
    access.is_write = is_write;
    describe_access(&access, facts);
}
