// The expected output was recorded on an H100.
#include <stdio.h>

#define SHOW(format, ...) printf("%s: " format "\n", #__VA_ARGS__, __VA_ARGS__)

__global__ void scalars(unsigned a, int b, float x)
{
    SHOW("%x %x", __funnelshift_l(a, b, 36), __funnelshift_rc(a, b, 36));
    SHOW("%x %d %d", __byte_perm(a, b, 0x7150), __ffs(a), __ffsll(0));
    SHOW("%d %d %u", __mul24(a, b), __rhadd(b, 2), __uhadd(a, b));
    SHOW("%u %u %u", __sad(b, 7, 1), __usad(a, b, 1), min(a, b));
    SHOW("%d %u %lld", __float2int_rn(x), __float2uint_ru(x), __float2ll_rd(x));
    SHOW("%x %g", __double2hiint(x), __hiloint2double(0x40080000, 0));
    SHOW("%.5f %.5f %ld", normcdff(x), rhypotf(x, 6), lroundf(x));
    SHOW("%g %g %g", ldexpf(x, 3), fdimf(1, x), __saturatef(x));
    SHOW("%d %d", (int)signbit(x), (int)isfinite(x / (b + 5)));
    int *words = (int *)malloc(3 * sizeof(int));
    memset(words, 1, 3 * sizeof(int));
    memcpy(words, &x, sizeof x);
    SHOW("%x %x %d", words[0], words[2], malloc(1 << 30) == NULL);
    free(words);
    SHOW("%d", printf("%d %s\n", b, "arguments"));
}

__global__ void lanes(unsigned *counter)
{
    unsigned lane = threadIdx.x, same = __match_any_sync(~0u, lane / 3);
    int sum = __reduce_add_sync(~0u, (int)lane - 20), all_equal;
    unsigned mask = __match_all_sync(~0u, 1.5f, &all_equal);
    double far = __shfl_xor_sync(~0u, lane * 1e100, 9);
    atomicInc(counter, 9);
    atomicSub_block(counter + 1, lane);
    int count = __syncthreads_count(lane % 5 == 0);
    if (lane == 4)
        SHOW("%x %d %x %d %g %d %u %d", same, sum, mask, all_equal, far, count, counter[0], counter[1]);
}

int main()
{
    unsigned *counter;
    cudaMalloc(&counter, 8);
    cudaMemset(counter, 0, 8);
    scalars<<<1, 1>>>(0x12345678, -5, -2.5f);
    cudaDeviceSynchronize();
    lanes<<<1, 32>>>(counter);
    cudaDeviceSynchronize();
}
