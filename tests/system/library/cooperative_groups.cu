// Prints a digest of what each group function gives every thread. The expected output is an H100's.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

__device__ unsigned digests[200];
__device__ const char *names[200];

__device__ void show(int line, const char *name, unsigned value)
{
    names[line] = name;
    unsigned mixed = (value + 1) * 2654435761u + cg::this_grid().thread_rank() * 40503u;
    atomicAdd(&digests[line], mixed * (mixed >> 13));
}
#define SHOW(...) show(__LINE__, #__VA_ARGS__, __VA_ARGS__)

__device__ int sum(cg::thread_group group, int *scratch, int value)
{
    int rank = group.thread_rank();
    for (int half = group.size() / 2; half > 0; half /= 2) {
        scratch[rank] = value;
        group.sync();
        if (rank < half)
            value += scratch[rank + half];
        cg::sync(group);
    }
    return rank ? 0 : value;
}

template <int N> __device__ void use_tile(cg::thread_block_tile<N> tile, int value)
{
    static_assert(tile.size() == N, "");
    SHOW(tile.thread_rank() + 100 * tile.meta_group_rank() + 10000 * tile.meta_group_size());
    SHOW(tile.shfl(value, 3));
    SHOW(tile.shfl_up(value, 2));
    SHOW(tile.shfl_down((char)value, 3));
    SHOW(tile.shfl_xor(make_float3(1, 2, value), 1).z);
    SHOW(tile.any(value > 20) + 2 * tile.all(value > 1));
    SHOW(tile.ballot(value % 3));
    SHOW(tile.match_any(value % 4));
    int is_all;
    SHOW(tile.match_all(tile.meta_group_rank(), is_all));
    SHOW(is_all);
    SHOW(cg::reduce(tile, value, cg::plus<int>()));
    SHOW(__float_as_uint(cg::reduce(tile, 1.0f / (value + 1), cg::plus<float>())));
    SHOW(cg::reduce(tile, value, cg::less<int>()) + 100 * cg::reduce(tile, value, cg::greater<int>()));
    SHOW(cg::reduce(tile, value, [](int a, int b) { return a ^ b; }));
    SHOW(cg::inclusive_scan(tile, value));
    SHOW(cg::exclusive_scan(tile, value, cg::plus<int>()));
}

__device__ void use_coalesced(cg::coalesced_group group, int value)
{
    SHOW(group.thread_rank() + 100 * group.size());
    SHOW(group.meta_group_rank() + 100 * group.meta_group_size());
    SHOW(group.shfl(value, group.size() - 1));
    SHOW(group.shfl_up(value, 2));
    SHOW(group.shfl_down((double)value, 1));
    SHOW(group.ballot(value > 10));
    SHOW(group.match_any(value % 4));
    SHOW(cg::reduce(group, value, cg::bit_or<int>()));
    SHOW(cg::exclusive_scan(group, value));
}

__global__ void kernel()
{
    __shared__ int scratch[64];
    cg::thread_block block = cg::this_thread_block();
    cg::grid_group grid = cg::this_grid();
    int rank = block.thread_rank(), value = rank * 7 % 23;
    SHOW(grid.size() + 1000 * grid.block_rank() + 10000 * grid.num_blocks());
    SHOW(block.group_index().y + 10 * block.thread_index().y + 100 * block.group_dim().x);
    SHOW(sum(block, scratch, value));
    auto warp = cg::tiled_partition<32>(block);
    SHOW(sum(warp, scratch + rank / 32 * 32, value));
    SHOW(sum(cg::tiled_partition(cg::tiled_partition(block, 32), 4), scratch + rank / 4 * 4, value));
    use_tile<32>(warp, value);
    use_tile<8>(cg::tiled_partition<8>(warp), value);
    use_coalesced(cg::labeled_partition(warp, value % 3), value);
    use_coalesced(cg::binary_partition(warp, value & 1), value);
    use_coalesced(cg::tiled_partition(cg::binary_partition(warp, value & 1), 4), value);
    warp.sync();
    if (value % 5 == 0) {
        cg::coalesced_group active = cg::coalesced_threads();
        SHOW(active.thread_rank() + 100 * active.size());
    }
}

__global__ void report()
{
    for (int line = 0; line < 200; line++)
        if (names[line])
            printf("%08x %s\n", digests[line], names[line]);
}

int main()
{
    kernel<<<dim3(1, 2), dim3(16, 4)>>>();
    report<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
