/* CUDA's dim3: the size of a grid or a block, or a position in one. */
#pragma once

#include <stdint.h>

typedef struct Dim3 {
    uint32_t x, y, z;
} Dim3;

/* All zeros for the host. */
typedef struct LaunchShape {
    Dim3 grid, block;
} LaunchShape;

static inline uint64_t dim3_volume(Dim3 size)
{
    return (uint64_t)size.x * size.y * size.z;
}

/* The position of number `index` in `size`, with x running fastest. */
static inline Dim3 dim3_position(Dim3 size, uint64_t index)
{
    return (Dim3){index % size.x, index / size.x % size.y, index / size.x / size.y};
}

/* The reverse. */
static inline uint64_t dim3_index(Dim3 size, Dim3 position)
{
    return ((uint64_t)position.z * size.y + position.y) * size.x + position.x;
}
