/* Nothing is booked here, so the load/store unit and the sampler can both ask. */
#include "gpu/timing/request.h"

static AccessKind access_kind(const Instruction *instruction, AccessMode mode)
{
    if (opcode_has(instruction->op, OPCODE_SAMPLES))
        return ACCESS_TEXTURE;
    return mode == MODE_READ ? ACCESS_LOAD : mode == MODE_WRITE ? ACCESS_STORE : ACCESS_ATOMIC;
}

/* nvcc has a warp combine its integers first where it can see that they go to one address, and
 * shared memory can count the lanes that add 1. */
static bool is_combined(const GpuSpec *spec, const Instruction *instruction, Space space)
{
    if (instruction->op != OP_ATOMIC || !spec->atomic.combines ||
        value_is_float(instruction->type) || instruction->atomic == ATOMIC_EXCHANGE ||
        instruction->atomic == ATOMIC_COMPARE_SWAP)
        return false;
    const Operand *amount = &instruction->operands[1];
    bool counts =
        instruction->atomic == ATOMIC_ADD && amount->kind == OPERAND_IMMEDIATE && amount->bits == 1;
    return instruction->operands[0].kind != OPERAND_REGISTER || (counts && space == SPACE_SHARED);
}

Request request_of(const GpuSpec *spec, const Instruction *instruction, const WarpAccess *access,
                   LaneMask lanes)
{
    return (Request){
        .kind = access_kind(instruction, access->mode),
        .lanes = lanes,
        .bytes = access->bytes,
        .addresses = access->addresses,
        .is_float = value_is_float(instruction->type),
        .is_volatile = instruction->is_volatile && access->space != SPACE_LOCAL,
        .is_combined = is_combined(spec, instruction, access->space),
    };
}

static int gather_line(const Hierarchy *hierarchy, Journey *journey, const Sector *first,
                       const Sector *end)
{
    Address within_line = (Address)hierarchy->spec->line_bytes - 1;
    uint64_t whole = low_bits(hierarchy->spec->sector_bytes);
    const Sector *sector = first;
    journey->line = first->address >> hierarchy->line_shift;
    journey->sectors = journey->partly_used = 0;
    for (; sector < end && sector->address >> hierarchy->line_shift == journey->line; sector++) {
        SectorMask bit = 1U << ((sector->address & within_line) >> hierarchy->sector_shift);
        journey->sectors |= bit;
        journey->partly_used |= sector->used_bytes == whole ? 0 : bit;
    }
    return (int)(sector - first);
}

/* A sector takes a turn for each lane that names its most wanted address. A float's add takes
 * longer, which shows where the next add needs its result. */
static void time_atomic(const GpuSpec *spec, const Request *request, const Passes *passes,
                        const Sector *sectors, int count, Journey *journey)
{
    journey->turns = 0;
    for (int i = 0; i < count; i++) {
        int last = 0;
        each_lane (lane, sectors[i].lanes)
            last = MAXIMUM(last, passes->of_lane[lane]);
        journey->turns += last + 1;
    }
    int dependent = !request->is_float                 ? 0
                    : sectors->lanes == request->lanes ? journey->turns
                                                       : journey->turns - count;
    journey->atomic_time = ticks_of(dependent * spec->atomic.global_float_cycles +
                                    (journey->turns - dependent) * spec->atomic.global_cycles);
}

int plan_line(const Hierarchy *hierarchy, const Request *request, const Passes *turns,
              const Sector *first, const Sector *end, Journey *journey)
{
    int count = journey->turns = gather_line(hierarchy, journey, first, end);
    if (turns)
        time_atomic(hierarchy->spec, request, turns, first, count, journey);
    return count;
}
