/* Allocation that ends the process when it fails, and a hash of bytes. */
#include "base/common.h"

#include <stdio.h>
#include <stdlib.h>

static void *or_give_up(void *memory)
{
    if (!memory) {
        fputs("warpstep: error: this computer is out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *allocate(size_t size)
{
    return or_give_up(calloc(1, size ? size : 1));
}

void *reallocate(void *memory, size_t size)
{
    return or_give_up(realloc(memory, size ? size : 1));
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}
