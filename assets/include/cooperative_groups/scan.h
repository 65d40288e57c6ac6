/* Each thread gets the values of the lower ranks combined, in a shuffle for each doubling. */
#pragma once
#include <cooperative_groups.h>

namespace cooperative_groups
{
template <class Group, class T, class Combine = plus<T>>
__device_inline__ T inclusive_scan(const Group &group, T value, Combine combine = Combine())
{
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        T lower = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance)
            value = combine(value, lower);
    }
    return value;
}

template <class Group, class T, class Combine = plus<T>>
__device_inline__ T exclusive_scan(const Group &group, T value, Combine combine = Combine())
{
    T lower = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? lower : T();
}
} // namespace cooperative_groups
