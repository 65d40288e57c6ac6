/* Every thread gets the values of the whole group combined. */
#pragma once
#include <cooperative_groups/scan.h>

namespace cooperative_groups
{
template <unsigned width, class Parent, class T, class Combine>
__device_inline__ T reduce(const thread_block_tile<width, Parent> &tile, T value, Combine combine)
{
    for (unsigned distance = width / 2; distance; distance /= 2)
        value = combine(value, tile.shfl_xor(value, distance));
    return value;
}

template <class T, class Combine>
__device_inline__ T reduce(const coalesced_group &group, T value, Combine combine)
{
    return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}
} // namespace cooperative_groups
