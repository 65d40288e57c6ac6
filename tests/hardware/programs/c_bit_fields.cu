// Bit-fields of each type, and a float taken apart through a union.
#include <stdio.h>

struct F {
    unsigned a : 3;
    int b : 5;
    unsigned : 0;
    unsigned char c : 2;
    bool d : 1;
    long long e : 40;

    enum K { X, Y, Z } k : 3;
};

union U {
    struct {
        unsigned m : 23, e : 8, s : 1;
    };

    float f;
    unsigned char b[4];
};

__host__ __device__ void show() {
    F f = {9u & 7, -3, 2, true, -5, F::Z};
    f.a += 7;
    f.b = f.b * 7;
    f.c++;
    f.c++;
    f.e <<= 36;
    int z = (f.a = 13);
    printf("%d %u %d %d %d %lld %d %d %d\n", (int)sizeof f, f.a, f.b, f.c, f.d, f.e, f.k, z,
           f.a - 6 < 0);
    U u;
    u.f = -1.5f;
    u.e++;
    printf("%u %u %x %g %d\n", u.s, u.e, u.m, u.f, u.b[3]);
}

__global__ void onDevice() { show(); }

int main() {
    show();
    onDevice<<<1, 1>>>();
    cudaDeviceSynchronize();
}
