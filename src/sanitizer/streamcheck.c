/* Says which use each access is. Only memory that outlives a launch leaves a footprint. */
#include "sanitizer/streamcheck.h"

#include "memory/values.h"
#include "sanitizer/dataflow.h"
#include "sanitizer/polls.h"

static bool store_changes(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    uint8_t stored[MAX_ACCESS_BYTES], zeros[MAX_ACCESS_BYTES] = {0};
    stored_bytes(step, op, lane, stored);
    return op->source || !is_all_written(op, spot) ||
           memcmp(stored, spot->bytes ? spot->bytes : zeros, op->access_bytes) != 0;
}

static bool atomic_changes(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    uint64_t old = 0, operands[2] = {0};
    if (spot->bytes)
        memcpy(&old, spot->bytes, op->access_bytes);
    for (int i = 0; i < 1 + (op->instruction->atomic == ATOMIC_COMPARE_SWAP); i++)
        operands[i] =
            lane_get(step->warp, step->call, op->operands[1 + i], lane, op->access_bytes / 4);
    uint64_t new = atomic_apply(op->instruction, old, operands[0], operands[1]);
    return memcmp(&old, &new, op->access_bytes) != 0;
}

/* A set with a bit for each use. The host may watch a kernel's progress, but one look is a read of
 * its result. */
static unsigned read_uses(Sanitizer *sanitizer, const Instruction *load, bool on_host)
{
    if (!load->is_volatile)
        return 1u << USE_READ;
    if (load->op != OP_LOAD)
        return 1u << USE_PEEK;
    VolatileLook look = look_of(sanitizer, load);
    if (look == LOOKS_UNTIL)
        return 1u << USE_POLL;
    bool is_tested = load_is_tested(sanitizer->program, load);
    Use use = !on_host || look == LOOKS_AGAIN ? USE_PEEK : is_tested ? USE_TEST : USE_READ;
    return 1u << use | (unsigned)is_tested << USE_ACQUIRE;
}

static unsigned atomic_uses(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot)
{
    static const Use by_scope[] = {[ATOMIC_SCOPE_BLOCK] = USE_BLOCK_ATOMIC,
                                   [ATOMIC_SCOPE_DEVICE] = USE_DEVICE_ATOMIC,
                                   [ATOMIC_SCOPE_SYSTEM] = USE_SYSTEM_ATOMIC};
    unsigned update = 1u << by_scope[op->instruction->scope];
    if (op->instruction->results[0] == NONE)
        return update;
    return atomic_changes(step, op, lane, spot) ? update | 1u << USE_ACQUIRE : 1u << USE_POLL;
}

static unsigned write_uses(const WarpStep *step, const Op *op, int lane, const LaneShadow *spot,
                           const Footprint *footprint)
{
    const BlockChecks *block = checks_of(step->warp->block);
    bool has_fenced =
        footprint->released &&
        (block->fenced || block->threads[warp_thread(step->executor, step->warp, lane)].fenced);
    unsigned release = (unsigned)has_fenced << USE_RELEASE;
    if (op->mode == MODE_UPDATE) {
        unsigned uses = atomic_uses(step, op, lane, spot);
        return uses == 1u << USE_POLL ? uses : uses | release;
    }
    if (op->instruction->is_volatile)
        return 1u << (has_fenced ? USE_SYSTEM_ATOMIC : USE_FLAG) | release;
    return 1u << USE_WRITE | (unsigned)store_changes(step, op, lane, spot) << USE_CHANGE | release;
}

static void follow_handover(const WarpStep *step, int lane, unsigned uses, Handover *handover)
{
    const BlockChecks *block = checks_of(step->warp->block);
    Party thread = {.barrier = block->epoch,
                    .block = (int)step->warp->block->index,
                    .thread = warp_thread(step->executor, step->warp, lane)};
    bool listens = uses & (1u << USE_POLL | 1u << USE_ACQUIRE);
    if (uses & 1u << USE_RELEASE)
        handover_release(handover, thread);
    if (listens)
        handover_listen(handover, thread);
    else
        handover_work(handover, thread);
}

void leave_footprint(const WarpStep *step, const Op *op, const Effect *effect,
                     const LaneShadow *spots)
{
    Sanitizer *sanitizer = sanitizer_of(step->executor);
    Footprint *footprint = step->warp->block->launch->observer_data;
    if (!footprint || op->window == WINDOW_SHARED)
        return;
    unsigned read = op->mode == MODE_READ ? read_uses(sanitizer, op->instruction, false) : 0;
    each_lane (lane, effect->executed) {
        const LaneShadow *spot = &spots[lane];
        if (has_own_window(spot->address))
            continue;
        unsigned uses = read ? read : write_uses(step, op, lane, spot, footprint);
        follow_handover(step, lane, uses, &footprint->handover);
        each_lane (use, uses)
            footprint_add(sanitizer, footprint, use, spot->address, op->access_bytes);
    }
}

void leave_fence(const WarpStep *step, Fence scope)
{
    Footprint *footprint = step->warp->block->launch->observer_data;
    if (!footprint || scope == FENCE_BLOCK)
        return;
    footprint_fence(sanitizer_of(step->executor), footprint);
    handover_fence(&footprint->handover, scope);
}

/* In the host's own memory, only a flag between the main thread and a callback matters. */
void leave_host_footprint(Sanitizer *sanitizer, const HostLane *lane, const Instruction *access,
                          const Region *region, Address address)
{
    bool is_hosts_own = region->allocation.kind == MEMORY_HOST;
    if (!sanitizer->operations.host_can_race ||
        (is_hosts_own && !sanitizer->operations.has_callbacks))
        return;
    unsigned uses = access->op == OP_LOAD ? read_uses(sanitizer, access, true)
                    : access->is_volatile ? 1u << USE_FLAG | 1u << USE_RELEASE
                                          : 1u << USE_WRITE | 1u << USE_CHANGE;
    if (is_hosts_own)
        uses &= 1u << USE_POLL | 1u << USE_ACQUIRE | 1u << USE_RELEASE;
    each_lane (use, uses)
        host_stretch_add(sanitizer, host_lane_span(lane), use, address,
                         instruction_access_bytes(access));
}
