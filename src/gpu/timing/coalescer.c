/* Sorts the lanes of a request into sectors, with short cuts for the two commonest patterns. */
#include "gpu/timing/coalescer.h"

/* Whether all lanes are active and each is `stride` bytes past the one before. */
static bool has_stride(const GpuSpec *spec, const Request *request, uint64_t stride)
{
    if (request->lanes != low_bits(spec->warp_size))
        return false;
    uint64_t differences = 0;
    for (int lane = 1; lane < spec->warp_size; lane++)
        differences |= (request->addresses[lane] - request->addresses[lane - 1]) ^ stride;
    return differences == 0;
}

/* The commonest request by far, and so worth doing a sector at a time. */
static void coalesce_run(const GpuSpec *spec, const Request *request, Sectors *sectors)
{
    int shift = __builtin_ctz((unsigned)request->bytes);
    Address first = request->addresses[0], end = first + ((Address)spec->warp_size << shift);
    sectors->bytes = spec->warp_size << shift;
    for (Address from = first; from < end;) {
        Address sector = from & -(Address)spec->sector_bytes;
        int bytes = (int)(MINIMUM(sector + spec->sector_bytes, end) - from);
        sectors->list[sectors->count++] = (Sector){
            .address = sector,
            .used_bytes = low_bits(bytes) << (from - sector),
            .lanes = low_bits(bytes >> shift) << ((from - first) >> shift),
        };
        from += bytes;
    }
}

/* Addresses mostly rise with the lane, so the search starts from the end. */
static Sector *find_sector(Sectors *sectors, Address address)
{
    Sector *end = sectors->list + sectors->count, *place = end;
    while (place > sectors->list && place[-1].address > address)
        place--;
    if (place > sectors->list && place[-1].address == address)
        return place - 1;
    if (place < end)
        memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
    sectors->count++;
    *place = (Sector){.address = address};
    return place;
}

void coalesce(const GpuSpec *spec, const Request *request, Sectors *sectors)
{
    Address sector_mask = -(Address)spec->sector_bytes;
    uint64_t lane_bytes = low_bits(request->bytes);
    sectors->count = sectors->bytes = 0;
    if (has_stride(spec, request, (uint64_t)request->bytes) &&
        !(request->addresses[0] & (Address)(request->bytes - 1))) {
        coalesce_run(spec, request, sectors);
        return;
    }
    each_lane (lane, has_stride(spec, request, 0) ? 1 : request->lanes) {
        Address address = request->addresses[lane];
        Sector *sector = find_sector(sectors, address & sector_mask);
        uint64_t used = lane_bytes << (address & ~sector_mask);
        sectors->bytes += sector->used_bytes & used ? 0 : request->bytes;
        sector->used_bytes |= used;
        sector->lanes |= (LaneMask)1 << lane;
    }
    if (sectors->count == 1)
        sectors->list[0].lanes = request->lanes;
}
