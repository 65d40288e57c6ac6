/* Where a thread stands, how threads wait for each other, and how a warp's lanes share values. */
#pragma once

extern const uint3 threadIdx __special__("threadIdx");
extern const uint3 blockIdx __special__("blockIdx");
extern const uint3 blockDim __special__("blockDim");
extern const uint3 gridDim __special__("gridDim");
extern const int warpSize __special__("warpSize");
extern const unsigned __lane __special__("lane");

__device__ void __syncthreads() __instruction__("bar.sync");
__device__ int __syncthreads_count(int condition) __instruction__("bar.count.u32");
__device__ int __syncthreads_and(int condition) __instruction__("bar.and.u32");
__device__ int __syncthreads_or(int condition) __instruction__("bar.or.u32");
__device__ void __threadfence_block() __instruction__("fence.block");
__device__ void __threadfence() __instruction__("fence.device");
__device__ void __threadfence_system() __instruction__("fence.system");

/* A bit for each lane. It has 64, since a machine's description may give a warp 64 lanes. */
typedef unsigned long long __mask;
#if __WARP_LANES__ > 32
typedef __mask __ballot_bits;
#else
typedef unsigned __ballot_bits;
#endif
extern const __mask __active_lanes __special__("activemask");

__device__ void __syncwarp(__mask mask = ~0ull) __instruction__("syncwarp");
__device_inline__ __ballot_bits __activemask() { return __active_lanes; }

__device__ __mask __vote_all(__mask mask, int condition) __instruction__("vote.all.u32");
__device__ __mask __vote_any(__mask mask, int condition) __instruction__("vote.any.u32");
__device__ __mask __vote_ballot(__mask mask, int condition) __instruction__("vote.ballot.u32");
__device_inline__ int __all_sync(__mask mask, int condition) { return __vote_all(mask, condition); }
__device_inline__ int __any_sync(__mask mask, int condition) { return __vote_any(mask, condition); }

__device_inline__ int __uni_sync(__mask mask, int condition)
{
    return __vote_all(mask, condition) || !__vote_any(mask, condition);
}

__device_inline__ __ballot_bits __ballot_sync(__mask mask, int condition)
{
    return __vote_ballot(mask, condition);
}

#define __WARP_FUNCTIONS(T, type)                                                             \
    __device__ T __shfl_sync(__mask mask, T value, int lane, int width = warpSize)            \
        __mnemonic__(shfl.idx.type);                                                          \
    __device__ T __shfl_up_sync(__mask mask, T value, unsigned delta, int width = warpSize)   \
        __mnemonic__(shfl.up.type);                                                           \
    __device__ T __shfl_down_sync(__mask mask, T value, unsigned delta, int width = warpSize) \
        __mnemonic__(shfl.down.type);                                                         \
    __device__ T __shfl_xor_sync(__mask mask, T value, int bits, int width = warpSize)        \
        __mnemonic__(shfl.xor.type);                                                          \
    __device__ __mask __vote_match(__mask mask, T value) __mnemonic__(vote.match.type);

__WARP_FUNCTIONS(int, s32)
__WARP_FUNCTIONS(unsigned, u32)
__WARP_FUNCTIONS(long, s64)
__WARP_FUNCTIONS(unsigned long, u64)
__WARP_FUNCTIONS(long long, s64)
__WARP_FUNCTIONS(unsigned long long, u64)
__WARP_FUNCTIONS(float, f32)
__WARP_FUNCTIONS(double, f64)

template <class T> __device_inline__ __ballot_bits __match_any_sync(__mask mask, T value)
{
    return __vote_match(mask, value);
}

template <class T>
__device_inline__ __ballot_bits __match_all_sync(__mask mask, T value, int *all_equal)
{
    *all_equal = __vote_match(mask, value) == __vote_ballot(mask, 1);
    return *all_equal ? mask : 0;
}

/* An H100 has one instruction for each of these. Here a whole warp folds in half again and again,
 * and a part of one takes a shuffle for each lane. */
#define __WARP_REDUCTION(name, combined)                       \
    template <class T> __device__ T name(__mask mask, T value) \
    {                                                          \
        __mask left = __vote_ballot(mask, 1);                  \
        T a = value;                                           \
        if (__popcll(left) == warpSize) {                      \
            for (int gap = warpSize / 2; gap; gap /= 2) {      \
                T b = __shfl_xor_sync(mask, a, gap);           \
                a = combined;                                  \
            }                                                  \
            return a;                                          \
        }                                                      \
        a = __shfl_sync(mask, value, __ffsll(left) - 1);       \
        while (left &= left - 1) {                             \
            T b = __shfl_sync(mask, value, __ffsll(left) - 1); \
            a = combined;                                      \
        }                                                      \
        return a;                                              \
    }

__WARP_REDUCTION(__reduce_add_sync, a + b)
__WARP_REDUCTION(__reduce_min_sync, min(a, b))
__WARP_REDUCTION(__reduce_max_sync, max(a, b))
__WARP_REDUCTION(__reduce_and_sync, (a) & (b))
__WARP_REDUCTION(__reduce_or_sync, a | b)
__WARP_REDUCTION(__reduce_xor_sync, a ^ b)

/* The forms from before CUDA 9, which act on whichever lanes happen to be together. */
#define __BEFORE_VOLTA \
    __attribute__((deprecated("GPUs since Volta need the _sync form, which takes a mask")))

__BEFORE_VOLTA __device_inline__ int __all(int condition)
{
    return __vote_all(__active_lanes, condition);
}

__BEFORE_VOLTA __device_inline__ int __any(int condition)
{
    return __vote_any(__active_lanes, condition);
}

__BEFORE_VOLTA __device_inline__ __ballot_bits __ballot(int condition)
{
    return __vote_ballot(__active_lanes, condition);
}

template <class T>
__BEFORE_VOLTA __device_inline__ T __shfl(T value, int lane, int width = warpSize)
{
    return __shfl_sync(__active_lanes, value, lane, width);
}

template <class T>
__BEFORE_VOLTA __device_inline__ T __shfl_up(T value, unsigned delta, int width = warpSize)
{
    return __shfl_up_sync(__active_lanes, value, delta, width);
}

template <class T>
__BEFORE_VOLTA __device_inline__ T __shfl_down(T value, unsigned delta, int width = warpSize)
{
    return __shfl_down_sync(__active_lanes, value, delta, width);
}

template <class T>
__BEFORE_VOLTA __device_inline__ T __shfl_xor(T value, int bits, int width = warpSize)
{
    return __shfl_xor_sync(__active_lanes, value, bits, width);
}

/* It may sleep for any time from none to twice what was asked for; here it is none. */
__device_inline__ void __nanosleep(unsigned nanoseconds) {}
__device__ void __trap() __trap__("abort");
