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

static FindingKey key_of_stray(const WarpStep *step, const Op *op)
{
    return (FindingKey){.kind = FINDING_OUT_OF_BOUNDS,
                        .span = call_span(step->executor->program, step->call, op->instruction)};
}

static void report_stray(const WarpStep *step, int lane, const FindingKey *key, Fault *fault)
{
    Finding *finding = finding_add_at(step->executor, step->warp, lane, key, FOUND_FAULT);
    if (!finding)
        return;
    fault->shape = finding->shape;
    fault->block = finding->block;
    fault->thread = finding->thread;
    memcpy(&finding->fault, fault, sizeof *fault);
    /* What it writes here is missing where it was meant to go. */
    sanitizer_note_lost_work(sanitizer_of(step->executor));
}

void report_red_zone(const WarpStep *step, const Op *op, const Effect *effect, int lane)
{
    FindingKey key = key_of_stray(step, op);
    if (!finding_is_new(sanitizer_of(step->executor), &key))
        return;
    const Address *addresses = effect->accesses[op->access].addresses;
    AccessAttempt access = lane_attempt(step, op, addresses[lane]);
    each_lane (other, effect->executed)
        access.furthest = MAXIMUM(access.furthest, addresses[other]);
    Fault fault;
    fault_raise_access(&fault, &access, key.span);
    report_stray(step, lane, &key, &fault);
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

static Extent variable_around(const WarpStep *step, Address address)
{
    Address frame = 0;
    const FrameObject *object = object_near(step->call, address, &frame);
    if (object && frame_object_holds(object, (int64_t)(address - frame), 1))
        return (Extent){.start = frame + object->offset, .size = object->size};
    if (!has_own_window(address))
        return region_extent(step->executor->memory, address);
    const ThreadBlock *block = step->warp->block;
    array_each (index, &block->launch->kernel->shared_symbols) {
        const Symbol *symbol = &step->executor->program->symbols.items[*index];
        Extent extent = {.start = symbol->address,
                         .size = symbol->is_dynamic
                                     ? WINDOW_SHARED + block->shared_bytes - symbol->address
                                     : symbol->size};
        if (space_of(address) == SPACE_SHARED && extent_holds(extent, address))
            return extent;
    }
    return (Extent){0};
}

/* Code does move a pointer far out of a tile on purpose, as in `tile - first`, so that a global
 * index brings it back. So outside local memory, a jump earns only a note. */
void check_reach(const WarpStep *step, const Op *op, const Effect *effect)
{
    Extent home = {0};
    each_lane (lane, effect->executed) {
        Address pointer = lane_get(step->warp, step->call, op->operands[0], (int)lane, 2);
        if (pointer >= FIRST_ALLOCATION)
            return;
        Address element = lane_get(step->warp, step->call, op->operands[1], (int)lane, 2);
        if (!extent_holds(home, pointer))
            home = variable_around(step, pointer);
        if (!leaves_extent(home, pointer, element) || !variable_around(step, element).size)
            continue;
        FindingKey key = key_of_stray(step, op);
        if (space_of(pointer) != SPACE_LOCAL) {
            finding_add_unchecked(sanitizer_of(step->executor), UNCHECKED_JUMP, key.span, 0);
            return;
        }
        Fault fault;
        fault_raise_jump(&fault, op->instruction, home, element, key.span);
        report_stray(step, (int)lane, &key, &fault);
        return;
    }
}
