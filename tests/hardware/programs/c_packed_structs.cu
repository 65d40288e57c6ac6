// #pragma pack and the packed attribute, with misaligned members on both sides.
#include <stdio.h>

#pragma pack(push, 1)

struct A {
    char c;
    int i;
    short s;
    double d;
};

#pragma pack(pop)
#pragma pack(2)

struct B {
    char c;
    int i;
    char d;
};

#pragma pack()

struct C {
    char c;
    int i;
};

struct __attribute__((packed)) D {
    char c;
    long long l;
};

__host__ __device__ void show() {
    A a[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    B b = {1, 2, 3};
    D d = {1, 77};
    for (int i = 0; i < 2; i++) a[i].i += b.i;
    printf("%d %d %d %d %d %d %f %lld\n", (int)sizeof(A), (int)sizeof(B), (int)sizeof(C),
           (int)alignof(B), (int)offsetof(A, d), a[1].i, a[1].d, d.l);
}

__global__ void onDevice() { show(); }

int main() {
    show();
    onDevice<<<1, 1>>>();
    cudaDeviceSynchronize();
}
