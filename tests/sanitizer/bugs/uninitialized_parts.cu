// Setting one part of a word says nothing of the rest, and |= counts on what the word held.
#include <stdio.h>

struct Flags {
    unsigned a : 3, gap : 13, b : 16;
};

__global__ void parts(Flags *flags, unsigned *bits, unsigned *in, unsigned char *grey, int *out)
{
    flags->a = 1;
    if (flags->b) // FAULT: uninitialized
        out[0] = 1;
    bits[0] |= 4;                        // FAULT: uninitialized
    out[1] = in[0] & 0xff;               // FAULT: uninitialized
    out[2] = in[1] << 8;                 // FAULT: uninitialized
    out[3] = in[2] >> 31;                // FAULT: uninitialized
    out[4] = (grey[0] << 3 | 1) & 0xfff; // FAULT: uninitialized
    bool is_odd = in[3] & 1;             // FAULT: uninitialized
    if (is_odd)
        out[5] = 1;
}

int main()
{
    unsigned *words;
    cudaMalloc(&words, 64 * sizeof *words);
    parts<<<1, 1>>>((Flags *)words, words + 1, words + 4, (unsigned char *)(words + 8),
                    (int *)words + 16);
    unsigned got[64];
    cudaMemcpy(got, words, sizeof got, cudaMemcpyDeviceToHost);
    printf("%u %u %u %u %u\n", got[1], got[17], got[18], got[19], got[20]);
}
