/* Finds the region that an address lies in, by binary search, and says who may reach it. */
#include "memory/region.h"

int regions_up_to(const RegionList *list, Address address)
{
    int low = 0, high = list->regions.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (list->regions.items[middle]->address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The gap before a list's first address belongs to it, for the sake of negative indices. */
static const RegionList *list_of(const Memory *memory, Address address)
{
    if (address >= FIRST_MANAGED - LEAST_GAP)
        return &memory->managed;
    return address >= FIRST_ALLOCATION - LEAST_GAP ? &memory->ordinary : &memory->fixed;
}

Region *region_find(const Memory *memory, Address address)
{
    const RegionList *list = list_of(memory, address);
    Region *guess = list->slots ? *region_slot(list, address) : NULL;
    if (guess && region_holds(guess, address, 1))
        return guess;
    int count = regions_up_to(list, address);
    Region *region = count ? list->regions.items[count - 1] : NULL;
    return region && address - region->address < MAXIMUM(region->allocation.size, 1) ? region
                                                                                     : NULL;
}

Region *region_near(const Memory *memory, Address address)
{
    const RegionList *list = list_of(memory, address);
    int count = regions_up_to(list, address);
    Region *before = count ? list->regions.items[count - 1] : NULL;
    Region *after = count < list->regions.count ? list->regions.items[count] : NULL;
    uint64_t early = after ? after->address - address : UINT64_MAX;
    if (before) {
        uint64_t offset = address - before->address, size = before->allocation.size;
        if (offset < size || (offset - size <= early && offset - size < size + LEAST_GAP))
            return before;
    }
    return early < LEAST_GAP ? after : NULL;
}

Region *region_of_stand_in(const Memory *memory, Address address)
{
    Address real = address - STAND_IN_DISTANCE, window = real & -WINDOW_BYTES;
    return window == WINDOW_DEVICE_DATA || window == WINDOW_CONSTANT ? region_near(memory, real)
                                                                     : NULL;
}

bool region_is_reachable(const Memory *memory, const Region *region, int device, bool is_write)
{
    if (is_write && region->symbol && region->symbol->is_read_only)
        return false;
    int owner = region->allocation.device;
    switch (region->allocation.kind) {
    case MEMORY_HOST: return device == NONE;
    case MEMORY_CONSTANT: return device != NONE && !is_write;
    case MEMORY_DEVICE:
        return device != NONE && (region->symbol || owner == device ||
                                  memory->peers >> (MAX_PEERS * device + owner) % 64 & 1);
    default: return true;
    }
}

void memory_allow_peer(Memory *memory, int device, int peer, bool is_allowed)
{
    assert(device >= 0 && device < MAX_PEERS && peer >= 0 && peer < MAX_PEERS);
    uint64_t bit = UINT64_C(1) << (MAX_PEERS * device + peer);
    memory->peers = is_allowed ? memory->peers | bit : memory->peers & ~bit;
}
