// Flexible arrays, empty structs, sized enumerations and large alignments.
#include <stdio.h>

struct V {
    int n;
    int d[];
};

struct E {};

struct alignas(32) W {
    char c;
};

struct Z {
    E e;
    int i;
};

struct Dv : E {
    int i;
};

enum S : unsigned char { A = 255 };

enum Big { B = 1ll << 40 };

__host__ __device__ void show() {
    V *v = (V *)malloc(sizeof(V) + 12);
    v->n = 3;
    for (int i = 0; i < 3; i++) v->d[i] = i;
    W w[2];
    alignas(16) char buf[3];
    printf("%d %d %d %d %d %d %d %d %d\n", (int)sizeof(V), v->d[2], (int)sizeof(E), (int)sizeof w,
           (int)sizeof(Z), (int)sizeof(Dv), (int)sizeof(S), (int)sizeof(Big),
           (int)((size_t)buf % 16 + (size_t)w % 32));
    free(v);
}

__global__ void onDevice() { show(); }

int main() {
    show();
    onDevice<<<1, 1>>>();
    cudaDeviceSynchronize();
}
