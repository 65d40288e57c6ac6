/* Groups of threads that work together: a block, a tile of neighbouring lanes, or whichever lanes
 * arrive together. A group within a warp is a mask, and its methods are the warp's functions. */
#pragma once
#include <type_traits>

namespace cooperative_groups
{
__device_inline__ unsigned __rank_in_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device_inline__ unsigned __block_size() { return blockDim.x * blockDim.y * blockDim.z; }

__device_inline__ unsigned __count_lanes(unsigned lanes) { return __popc(lanes); }
__device_inline__ unsigned __count_lanes(__mask lanes) { return __popcll(lanes); }
__device_inline__ __ballot_bits __lowest_lanes(unsigned count)
{
    return count < 8 * sizeof(__ballot_bits) ? ((__ballot_bits)1 << count) - 1 : ~(__ballot_bits)0;
}

/* A number moves between lanes in one shuffle, and anything else a word at a time. */
template <class T, class Shuffle> __device_inline__ T __shuffled(T value, Shuffle shuffle)
{
    if constexpr (std::is_arithmetic<T>::value) {
        return shuffle(value);
    } else {
        alignas(T) unsigned words[(sizeof(T) + 3) / 4] = {};
        *(T *)words = value;
        for (unsigned &word : words)
            word = shuffle(word);
        return *(T *)words;
    }
}

/* Any group but the grid, for functions that take whichever they are given. */
class thread_group
{
public:
    __device_inline__ thread_group(bool is_block, __ballot_bits lanes)
        : is_block(is_block), lanes(lanes)
    {
    }
    __device_inline__ unsigned long long size() const
    {
        return is_block ? __block_size() : __count_lanes(lanes);
    }
    __device_inline__ unsigned long long num_threads() const { return size(); }
    __device_inline__ unsigned long long thread_rank() const
    {
        return is_block ? __rank_in_block() : __count_lanes(lanes & __lowest_lanes(__lane));
    }
    __device_inline__ void sync() const { is_block ? __syncthreads() : __syncwarp(lanes); }

protected:
    bool is_block;
    __ballot_bits lanes;
};

struct thread_block : thread_group {
    __device_inline__ thread_block() : thread_group(true, 0) {}
    __device_inline__ static unsigned size() { return __block_size(); }
    __device_inline__ static unsigned num_threads() { return __block_size(); }
    __device_inline__ static unsigned thread_rank() { return __rank_in_block(); }
    __device_inline__ static void sync() { __syncthreads(); }
    __device_inline__ static dim3 group_index() { return blockIdx; }
    __device_inline__ static dim3 thread_index() { return threadIdx; }
    __device_inline__ static dim3 group_dim() { return blockDim; }
    __device_inline__ static dim3 dim_threads() { return blockDim; }
};

/* What tiles and coalesced groups share. `meta` is about the group that this one is a part of. */
class __lane_group : public thread_group
{
    unsigned meta_rank, meta_size;

public:
    __device_inline__ __lane_group(__ballot_bits lanes, unsigned meta_rank, unsigned meta_size)
        : thread_group(false, lanes), meta_rank(meta_rank), meta_size(meta_size)
    {
    }
    __device_inline__ unsigned meta_group_rank() const { return meta_rank; }
    __device_inline__ unsigned meta_group_size() const { return meta_size; }
    __device_inline__ void sync() const { __syncwarp(lanes); }
    __device_inline__ int any(int condition) const { return __any_sync(lanes, condition); }
    __device_inline__ int all(int condition) const { return __all_sync(lanes, condition); }
};

/* These give a bit for each rank, which `by_rank` makes of a bit for each lane. */
#define __GROUP_VOTES                                                                        \
    __device_inline__ __ballot_bits ballot(int condition) const                              \
    {                                                                                        \
        return by_rank(__ballot_sync(lanes, condition));                                     \
    }                                                                                        \
    template <class T> __device_inline__ __ballot_bits match_any(T value) const              \
    {                                                                                        \
        return by_rank(__match_any_sync(lanes, value));                                      \
    }                                                                                        \
    template <class T> __device_inline__ __ballot_bits match_all(T value, int &is_all) const \
    {                                                                                        \
        return by_rank(__match_all_sync(lanes, value, &is_all));                             \
    }

#define __TILE_SHUFFLE(name, function)                                                            \
    template <class T> __device_inline__ T name(T value, unsigned other) const                    \
    {                                                                                             \
        return __shuffled(value, [=](auto part) { return function(lanes, part, other, width); }); \
    }

template <unsigned width, class Parent = void> class thread_block_tile;

template <unsigned width> class thread_block_tile<width, void> : public __lane_group
{
    __device_inline__ static unsigned first_lane()
    {
        return width == __WARP_LANES__ ? 0 : __lane & -width;
    }
    __device_inline__ static __ballot_bits by_rank(__ballot_bits bits)
    {
        return bits >> first_lane();
    }

public:
    __device_inline__ thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : __lane_group(__lowest_lanes(width) << first_lane(), meta_rank, meta_size)
    {
    }
    __device_inline__ static constexpr unsigned size() { return width; }
    __device_inline__ static constexpr unsigned num_threads() { return width; }
    __device_inline__ static unsigned thread_rank() { return __lane % width; }
    __GROUP_VOTES
    __TILE_SHUFFLE(shfl, __shfl_sync)
    __TILE_SHUFFLE(shfl_up, __shfl_up_sync)
    __TILE_SHUFFLE(shfl_down, __shfl_down_sync)
    __TILE_SHUFFLE(shfl_xor, __shfl_xor_sync)
};

template <unsigned width, class Parent> struct thread_block_tile : thread_block_tile<width, void> {
    using thread_block_tile<width, void>::thread_block_tile;
};

class coalesced_group : public __lane_group
{
    __device__ __ballot_bits by_rank(__ballot_bits bits) const
    {
        __ballot_bits ranks = 0;
        for (; bits; bits &= bits - 1)
            ranks |= (__ballot_bits)1 << __count_lanes(lanes & ((bits & -bits) - 1));
        return ranks;
    }

    /* This lane's own, where no lane has that rank. */
    __device__ unsigned lane_of(unsigned rank) const
    {
        __ballot_bits rest = lanes;
        for (unsigned i = 0; i < min(rank, size()); i++)
            rest &= rest - 1;
        return rest ? __count_lanes((rest & -rest) - 1) : __lane;
    }

public:
    using __lane_group::__lane_group;
    __device_inline__ unsigned size() const { return __count_lanes(lanes); }
    __device_inline__ unsigned num_threads() const { return size(); }
    __device_inline__ unsigned thread_rank() const
    {
        return __count_lanes(lanes & __lowest_lanes(__lane));
    }
    __GROUP_VOTES
    template <class T> __device_inline__ T shfl(T value, unsigned rank) const
    {
        unsigned lane = lane_of(rank);
        return __shuffled(value, [=](auto part) { return __shfl_sync(lanes, part, lane); });
    }
    template <class T> __device_inline__ T shfl_up(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() - delta);
    }
    template <class T> __device_inline__ T shfl_down(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() + delta);
    }
};

/* A thread can ask where it stands in the grid, but blocks cannot wait for each other. */
struct grid_group {
    __device_inline__ static unsigned long long num_blocks()
    {
        return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
    }
    __device_inline__ static unsigned long long block_rank()
    {
        return (unsigned long long)(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    __device_inline__ static unsigned long long size() { return num_blocks() * __block_size(); }
    __device_inline__ static unsigned long long num_threads() { return size(); }
    __device_inline__ static unsigned long long thread_rank()
    {
        return block_rank() * __block_size() + __rank_in_block();
    }
    __device_inline__ static dim3 block_index() { return blockIdx; }
    __device_inline__ static dim3 group_dim() { return gridDim; }
    __device_inline__ static dim3 dim_blocks() { return gridDim; }
    __device_inline__ static bool is_valid() { return false; } /* No launch is cooperative. */
    __device__ void sync() const __unsupported__("synchronising a whole grid is not supported");
};

__device_inline__ thread_block this_thread_block() { return thread_block(); }
__device_inline__ grid_group this_grid() { return grid_group(); }
__device_inline__ thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }
__device_inline__ coalesced_group coalesced_threads()
{
    return coalesced_group(__activemask(), 0, 1);
}

template <class Group> __device_inline__ void sync(const Group &group) { group.sync(); }
template <class Group> __device_inline__ void synchronize(const Group &group) { group.sync(); }
template <class Group> __device_inline__ auto group_size(const Group &group)
{
    return group.size();
}
template <class Group> __device_inline__ auto thread_rank(const Group &group)
{
    return group.thread_rank();
}

__device__ void __refuse_wide_tile()
    __unsupported__("a tile that is wider than a warp is not supported");

template <unsigned width, class Parent>
__device_inline__ thread_block_tile<width, Parent> tiled_partition(const Parent &parent)
{
    static_assert(width && !(width & (width - 1)), "a tile's size is a power of two");
    if constexpr (width > __WARP_LANES__)
        __refuse_wide_tile();
    return thread_block_tile<width, Parent>(parent.thread_rank() / width,
                                            (parent.size() + width - 1) / width);
}

/* The lanes of `group` that bring the same label. */
template <class Group, class Label>
__device_inline__ coalesced_group labeled_partition(const Group &group, Label label)
{
    __ballot_bits same = __match_any_sync(group.lanes, label);
    __ballot_bits leaders = __ballot_sync(group.lanes, !(same & __lowest_lanes(__lane)));
    return coalesced_group(same, __count_lanes(leaders & ((same & -same) - 1)),
                           __count_lanes(leaders));
}

template <class Group>
__device_inline__ coalesced_group binary_partition(const Group &group, bool condition)
{
    __ballot_bits agreeing = __ballot_sync(group.lanes, condition);
    return coalesced_group(condition ? agreeing : group.lanes & ~agreeing, condition, 2);
}

/* A tile whose size is known only at run time. */
__device_inline__ coalesced_group __tile(const thread_group &parent, unsigned width)
{
    if (!width || width > __WARP_LANES__ || (width & (width - 1)))
        __fail("a tile's size must be a power of two, and at most a warp");
    unsigned size = parent.size(), rank = parent.thread_rank();
    __ballot_bits lanes = parent.is_block ? __lowest_lanes(min(width, size - (rank & -width)))
                                                << (__lane & -width)
                                          : __match_any_sync(parent.lanes, rank / width);
    return coalesced_group(lanes, rank / width, (size + width - 1) / width);
}
__device_inline__ thread_group tiled_partition(const thread_group &parent, unsigned width)
{
    return __tile(parent, width);
}
__device_inline__ coalesced_group tiled_partition(const coalesced_group &parent, unsigned width)
{
    return __tile(parent, width);
}

/* What reductions and scans combine with. `less` gives the lesser value, not a truth. */
#define __GROUP_OPERATION(name, result)                                   \
    template <class T> struct name {                                      \
        __device_inline__ T operator()(T a, T b) const { return result; } \
    };
__GROUP_OPERATION(plus, a + b)
__GROUP_OPERATION(less, b < a ? b : a)
__GROUP_OPERATION(greater, a < b ? b : a)
__GROUP_OPERATION(bit_and, (a) & (b))
__GROUP_OPERATION(bit_or, a | b)
__GROUP_OPERATION(bit_xor, a ^ b)

__device__ void this_cluster() __unsupported__("a cluster of blocks is not supported");
struct cluster_group __unsupported__("a cluster of blocks is not supported");
} // namespace cooperative_groups
