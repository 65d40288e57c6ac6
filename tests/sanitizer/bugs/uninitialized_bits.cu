// Some bits of a byte are set, and the others are used.
// SAYS: The value matters on line 13
#include <stdio.h>

struct Flags {
    unsigned char seen : 1, done : 1;
};

__global__ void bits(Flags *flags, unsigned *word, unsigned *mask, int *out) {
    flags->seen = 1; // FAULT: uninitialized
    if (flags->seen)
        out[0] = 1;
    if (flags->done)
        out[0] = 2;
    *word |= 1; // FAULT: uninitialized
    if (*word & 2)
        out[0] = 3;
    atomicOr(mask, 0x0f); // FAULT: uninitialized
    out[0] = __popc(*mask & 0xff);
}

int main() {
    unsigned *words;
    cudaMalloc(&words, 16);
    bits<<<1, 1>>>((Flags *)words, words + 1, words + 2, (int *)words + 3);
    Flags flags;
    flags.seen = 0; // FAULT: uninitialized
    printf("%d\n", flags.done);
}
