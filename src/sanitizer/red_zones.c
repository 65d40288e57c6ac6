/* The machine keeps an access inside the variable that it names. A pointer names none, so
 * instrumented code has unused bytes between variables, as with AddressSanitizer (Serebryany and
 * others, 2012). A pointer that runs over its variable comes to such a red zone first. */
#include "sanitizer/red_zones.h"

#include "sanitizer/findings.h"
#include "sanitizer/state.h"

void mark_red_zones(const Executor *executor, const ThreadBlock *block)
{
    const Function *kernel = block->launch->kernel;
    if (!executor->program->is_instrumented)
        return;
    array_each (index, &kernel->shared_symbols) {
        uint32_t start = (uint32_t)executor->program->symbols.items[*index].address;
        if (start >= SHARED_RED_ZONE)
            memset(checks_of(block)->states + start - SHARED_RED_ZONE, BYTE_IN_RED_ZONE,
                   SHARED_RED_ZONE);
    }
}

/* Sets `frame` to the address of the frame that holds it. NULL outside local memory. */
static const FrameObject *object_near(const WarpCall *call, Address address, Address *frame)
{
    if (space_of(address) != SPACE_LOCAL)
        return NULL;
    int64_t offset = (int64_t)(address - WINDOW_LOCAL);
    while (call->caller && call->frame > offset)
        call = call->caller;
    *frame = WINDOW_LOCAL + call->frame;
    const Function *function = call->decoded->function;
    return offset < call->frame + function->frame_bytes
               ? frame_object_near(function, offset - call->frame)
               : NULL;
}

AccessAttempt lane_attempt(const WarpStep *step, const Op *op, Address address)
{
    AccessAttempt access = block_attempt(step->executor, step->warp->block);
    access.instruction = op->instruction;
    access.address = address;
    access.size = op->access_bytes;
    access.is_write = op->mode & MODE_WRITE;
    access.object = object_near(step->call, address, &access.frame);
    return access;
}

void report_red_zone(const WarpStep *step, const Op *op, const Effect *effect, int lane)
{
    const Executor *executor = step->executor;
    FindingKey key = {.kind = FINDING_OUT_OF_BOUNDS,
                      .span = call_span(executor->program, step->call, op->instruction)};
    if (!finding_is_new(sanitizer_of(executor), &key))
        return;
    const Address *addresses = effect->accesses[op->access].addresses;
    AccessAttempt access = lane_attempt(step, op, addresses[lane]);
    each_lane (other, effect->executed)
        access.furthest = MAXIMUM(access.furthest, addresses[other]);
    Fault fault;
    fault_raise_access(&fault, &access, key.span);
    Finding *finding = finding_add_at(executor, step->warp, lane, &key, FOUND_FAULT);
    if (!finding)
        return;
    fault.shape = finding->shape;
    fault.block = finding->block;
    fault.thread = finding->thread;
    memcpy(&finding->fault, &fault, sizeof fault);
    /* What it writes here is missing where it was meant to go. */
    sanitizer_note_lost_work(sanitizer_of(executor));
}

void check_frame_access(const WarpStep *step, const Op *op, const Effect *effect)
{
    const FrameObject *object = NULL;
    Address frame = 0;
    each_lane (lane, effect->executed) {
        Address address = effect->accesses[op->access].addresses[lane];
        if (space_of(address) != SPACE_LOCAL ||
            (object && frame_object_holds(object, (int64_t)(address - frame), op->access_bytes)))
            continue;
        object = object_near(step->call, address, &frame);
        if (object && !frame_object_holds(object, (int64_t)(address - frame), op->access_bytes)) {
            report_red_zone(step, op, effect, (int)lane);
            return;
        }
    }
}
