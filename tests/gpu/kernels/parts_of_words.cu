// Bit-fields and small members are set and read beside neighbours and padding that nothing wrote.
#include <stdio.h>

struct Flags {
    unsigned a : 3, b : 7, c : 12;
    int d : 5;
};
struct Wide {
    unsigned long long low : 20, middle : 30, high : 9;
    unsigned char bit : 1, rest : 5;
};
struct Padded {
    char c;
    double d;
    short s;
    char last;
};

__device__ int sum(Padded p) { return p.c + p.last; }

__global__ void set(Flags *flags, Wide *wide, Padded *padded, unsigned *words)
{
    __shared__ Flags own[32];
    int t = threadIdx.x;
    own[t].c = t;
    flags[t].d = -2;
    flags[t].a = own[t].c & 1;
    wide[t].middle = 1000 + t;
    wide[t].bit = 1;
    padded[t].last = 2;
    words[t] = (words[t] & ~0xff0u) | 7 << 4;
}

__global__ void copy(Padded *to, const Padded *from)
{
    Padded p = from[threadIdx.x];
    p.c = 1;
    to[threadIdx.x] = p;
}

__global__ void get(const Flags *flags, const Wide *wide, const Padded *padded,
                    const unsigned *words, int *out)
{
    int t = threadIdx.x;
    Flags mine = flags[t];
    if (mine.d == -2 && wide[t].bit && (words[t] >> 4 & 0xff) == 7)
        out[t] = mine.a + wide[t].middle + sum(padded[t]) + (unsigned char)words[t] / 16;
}

int main()
{
    Flags *flags;
    Wide *wide;
    Padded *padded;
    unsigned *words;
    int *out;
    cudaMallocManaged(&flags, 32 * sizeof *flags);
    cudaMallocManaged(&wide, 32 * sizeof *wide);
    cudaMallocManaged(&padded, 64 * sizeof *padded);
    cudaMallocManaged(&words, 32 * sizeof *words);
    cudaMallocManaged(&out, 32 * sizeof *out);
    set<<<1, 32>>>(flags, wide, padded, words);
    copy<<<1, 32>>>(padded + 32, padded);
    get<<<1, 32>>>(flags, wide, padded + 32, words, out);
    cudaDeviceSynchronize();
    Padded kept = padded[33];
    wide[1].low = 5;
    assert(out[1] == 1 + 1001 + 3 + 7 && flags[1].d == -2 && wide[1].middle == 1001);
    assert(kept.c + kept.last == 3 && (words[1] >> 4 & 0xff) == 7);
}
