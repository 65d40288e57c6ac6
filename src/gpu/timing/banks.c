/* A bank hands out one word a pass, to every lane that wants that word. Wider accesses are served
 * to part of the warp at a time. The rule is the one in assets/hardware/README.md, which reproduces
 * every access recorded on the H100. */
#include "gpu/timing/banks.h"

static bool partners_agree(const Request *request, int partner_bit)
{
    each_lane (lane, request->lanes) {
        LaneMask partner = lane ^ (LaneMask)partner_bit;
        if ((request->lanes >> partner & 1) &&
            request->addresses[lane] != request->addresses[partner])
            return false;
    }
    return true;
}

/* As many lanes as the banks have words for, or twice that if pairs of lanes load the same. */
static int group_size(const GpuSpec *spec, const Request *request, int element_bytes)
{
    int size = MAXIMUM(spec->banks * BANK_BYTES / element_bytes, 1);
    if (element_bytes > BANK_BYTES && request->kind == ACCESS_LOAD &&
        (partners_agree(request, 1) || partners_agree(request, 2)))
        size *= 2;
    return MINIMUM(size, MAX_LANES);
}

/* The distinct elements wanted of one bank, in the order in which they are served. */
typedef struct {
    int count;
    uint32_t highest;
    uint32_t elements[MAX_LANES];
} BankQueue;

/* The pass that serves the element. Lanes that want the same one share a pass: a broadcast. */
static int place_in_queue(BankQueue *queue, uint32_t element, bool broadcasts)
{
    if (broadcasts && element <= queue->highest)
        for (int place = queue->count - 1; place >= 0; place--)
            if (queue->elements[place] == element)
                return place;
    queue->highest = MAXIMUM(queue->highest, element);
    queue->elements[queue->count] = element;
    return queue->count++;
}

/* An element wider than a word covers neighbouring banks, which then act as one. */
static void serve_group(const Request *request, LaneMask lanes, int element_shift, int bank_count,
                        Passes *passes)
{
    BankQueue queues[MAX_BANKS];
    uint64_t used = 0;
    int last_place = 0;
    each_lane (lane, lanes) {
        uint32_t element = (uint32_t)request->addresses[lane] >> element_shift;
        uint32_t bank = element & (uint32_t)(bank_count - 1);
        if (!(used >> bank & 1))
            queues[bank].count = 0, queues[bank].highest = 0;
        used |= UINT64_C(1) << bank;
        int place = place_in_queue(&queues[bank], element,
                                   request->kind != ACCESS_ATOMIC || request->is_combined);
        passes->of_lane[lane] = (uint8_t)(passes->count + place);
        last_place = MAXIMUM(last_place, place);
    }
    passes->count += last_place + 1;
    passes->ideal++;
}

/* Whether no two lanes want different words of one bank: the usual case, and quick to tell. */
static bool is_one_pass(const GpuSpec *spec, const Request *request, int element_shift,
                        int bank_count)
{
    uint32_t wanted[MAX_BANKS], clashes = 0, bank_mask = (uint32_t)bank_count - 1;
    for (int lane = 0; lane < spec->warp_size; lane++) {
        uint32_t element = (uint32_t)request->addresses[lane] >> element_shift;
        wanted[element & bank_mask] = element;
    }
    for (int lane = 0; lane < spec->warp_size; lane++) {
        uint32_t element = (uint32_t)request->addresses[lane] >> element_shift;
        clashes |= wanted[element & bank_mask] ^ element;
    }
    return !clashes;
}

void shared_passes(const GpuSpec *spec, const Request *request, Passes *passes)
{
    int element_bytes = MAXIMUM(request->bytes, BANK_BYTES);
    int element_shift = __builtin_ctz((unsigned)element_bytes);
    int bank_count = MAXIMUM(spec->banks * BANK_BYTES >> element_shift, 1);
    int size = group_size(spec, request, element_bytes);
    LaneMask group = low_bits(size);
    passes->count = passes->ideal = 0;
    if (request->lanes == low_bits(spec->warp_size) && request->kind != ACCESS_ATOMIC &&
        is_one_pass(spec, request, element_shift, bank_count)) {
        for (int first = 0; first < spec->warp_size; first += size)
            memset(passes->of_lane + first, passes->count++, (size_t)size);
        passes->ideal = passes->count;
        return;
    }
    for (int first = 0; first < spec->warp_size; first += size)
        if (request->lanes & group << first)
            serve_group(request, request->lanes & group << first, element_shift, bank_count,
                        passes);
}

void constant_passes(const Request *request, Passes *passes)
{
    BankQueue queue;
    queue.count = 0;
    queue.highest = 0;
    each_lane (lane, request->lanes)
        passes->of_lane[lane] =
            (uint8_t)place_in_queue(&queue, (uint32_t)request->addresses[lane], true);
    passes->count = queue.count;
    passes->ideal = 1;
}

void atomic_passes(const Request *request, Passes *passes)
{
    /* A bit for each hash of an address spares most lanes the search. */
    uint64_t seen[4] = {0};
    passes->count = passes->ideal = 1;
    each_lane (lane, request->lanes) {
        uint64_t hash = request->addresses[lane] * HASH_MULTIPLIER >> 56;
        bool may_repeat = seen[hash / 64] >> hash % 64 & 1 && !request->is_combined;
        seen[hash / 64] |= UINT64_C(1) << hash % 64;
        int ahead = 0;
        for (LaneMask other = lane; may_repeat && other-- > 0 && !ahead;)
            if ((request->lanes >> other & 1) &&
                request->addresses[other] == request->addresses[lane])
                ahead = passes->of_lane[other] + 1;
        passes->of_lane[lane] = (uint8_t)ahead;
        passes->count = MAXIMUM(passes->count, ahead + 1);
    }
}
