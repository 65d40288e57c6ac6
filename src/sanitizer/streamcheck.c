/* Only memory that outlives a launch leaves a footprint. Code that may be waiting for a flag can
 * order operations in a way that streams do not show, so it excuses them. */
#include "sanitizer/streamcheck.h"

static bool changes_memory(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    uint8_t stored[MAX_ACCESS_BYTES], zeros[MAX_ACCESS_BYTES] = {0};
    stored_bytes(step, op, lane, stored);
    return op->source || !is_all_written(op, spot) ||
           memcmp(stored, spot->bytes ? spot->bytes : zeros, op->access_bytes) != 0;
}

/* Whoever looks at a volatile word, or at what an atomic found, may be waiting for a flag. */
static bool may_poll(const Instruction *instruction)
{
    return instruction->op == OP_ATOMIC ? instruction->results[0] != NONE
                                        : instruction->op == OP_LOAD && instruction->is_volatile;
}

void leave_footprint(const WarpStep *step, const Op *op, const Effect *effect,
                     const LaneShadow *spots)
{
    Sanitizer *sanitizer = sanitizer_of(step->executor);
    Footprint *footprint = step->warp->block->launch->observer_data;

    Use use = op->mode == MODE_READ ? USE_READ : op->mode == MODE_WRITE ? USE_WRITE : USE_ATOMIC;
    bool polls = may_poll(op->instruction);
    each_lane (lane, footprint || polls ? effect->executed : 0) {
        const LaneShadow *spot = &spots[lane];
        if (has_own_window(spot->address))
            continue;
        if (polls) {
            footprints_excuse(sanitizer);
            return;
        }
        footprint_add(sanitizer, footprint, use, spot->address, op->access_bytes);
        if (use == USE_WRITE && changes_memory(step, op, lane, spot))
            footprint_add(sanitizer, footprint, USE_CHANGE, spot->address, op->access_bytes);
    }
}

void leave_host_footprint(Sanitizer *sanitizer, const HostLane *lane, const Instruction *access,
                          const Region *region, Address address)
{
    if (access->is_volatile && access->op == OP_LOAD)
        footprints_excuse(sanitizer);
    else if (region->allocation.kind != MEMORY_HOST && footprints_concern_host(sanitizer))
        footprints_add_host(sanitizer, host_lane_span(lane), address,
                            instruction_access_bytes(access), access->op != OP_LOAD);
}
