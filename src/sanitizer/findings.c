/* The list of findings. One bug is one finding, however many threads and launches meet it. */
#include "memory/bad_access.h"
#include "sanitizer/checks.h"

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

Finding finding_from_fault(const Fault *fault, bool on_host)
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
    bool is_device_pointer = on_host && fault->kind == FAULT_WRONG_SIDE;
    return (Finding){.kind = is_device_pointer ? FINDING_DEVICE_POINTER : kinds[fault->kind],
                     .span = fault->span,
                     .message = fault->message,
                     .launch = NONE,
                     .sm = fault->sm,
                     .cycle = fault->cycle,
                     .block = fault->block,
                     .thread = fault->thread};
}

Finding finding_at(const Executor *executor, const Warp *warp, int lane, FindingKind kind,
                   Span span)
{
    const Block *block = warp->block;
    return (Finding){
        .kind = kind,
        .span = span,
        .device = executor->device,
        .launch = block->launch->id,
        .sm = block->sm,
        .cycle = executor->now,
        .block = dim3_position(block->launch->grid, block->index),
        .thread = dim3_position(block->launch->block, warp_thread(executor, warp, lane)),
    };
}

int span_line(Span span)
{
    return span.source ? span.line : 0;
}

static bool names_line(const Finding *finding, Span span)
{
    return (finding->span.source == span.source && finding->span.line == span.line) ||
           (span.source && finding->other.source == span.source &&
            finding->other.line == span.line);
}

/* A read that comes too early finds nothing written: the race or the barrier is the bug. */
static bool explains(const Finding *cause, const Finding *finding)
{
    if (cause->is_note && !finding->is_note)
        return false;
    bool is_related = cause->kind == finding->kind ||
                      (cause->kind == FINDING_RACE && finding->kind == FINDING_UNINITIALIZED);
    return is_related && names_line(cause, finding->span) &&
           (!finding->other.source || names_line(cause, finding->other));
}

bool finding_is_new(const Sanitizer *sanitizer, const Finding *finding)
{
    array_each (known, &sanitizer->findings)
        if (explains(known, finding))
            return false;
    return sanitizer->findings.count < MAX_FINDINGS;
}

void finding_keep(Sanitizer *sanitizer, Finding *to, const Finding *from, const char *message)
{
    memset(to, 0, sizeof *to);
    to->kind = from->kind;
    to->is_note = from->is_note;
    span_assign(&to->span, from->span);
    span_assign(&to->other, from->other);
    to->message = heap_string(sanitizer->heap, message);
    to->device = from->device;
    to->launch = from->launch;
    to->sm = from->sm;
    to->cycle = from->cycle;
    to->block = from->block;
    to->thread = from->thread;
}

void finding_add(Sanitizer *sanitizer, const Finding *finding, Text *message)
{
    if (finding_is_new(sanitizer, finding)) {
        for (int i = sanitizer->findings.count - 1; i >= 0; i--)
            if (explains(finding, &sanitizer->findings.items[i]))
                array_remove(&sanitizer->findings, i);
        heap_push(sanitizer->heap, &sanitizer->findings, *finding);
        finding_keep(sanitizer, array_last(&sanitizer->findings), finding, text_string(message));
    }
    text_free(message);
}

void check_fault(Executor *executor, const Block *block)
{
    Finding finding = finding_from_fault(&executor->fault, false);
    finding.device = executor->device;
    finding.launch = block->launch->id;
    Text message = {0};
    text_append(&message, finding.message);
    finding_add(executor->sanitizer, &finding, &message);
}

void describe_thread_access(const Executor *executor, const Block *here, uint64_t block, int thread,
                            const Instruction *instruction, bool is_write, Address address,
                            Text *out)
{
    BadAccess access = {.program = executor->program,
                        .memory = executor->memory,
                        .instruction = instruction,
                        .address = address,
                        .size = instruction_access_bytes(instruction),
                        .is_write = is_write,
                        .device = executor->device,
                        .launch = here->launch,
                        .shared_bytes = here->shared_bytes};
    launch_name_thread(here->launch, block, thread, out);
    text_append(out, " ");
    describe_access(&access, out);
}
