// Nested initialisers and pointers in variables on the GPU.
#include <stdio.h>

struct In {
    short s[3];
    char n[6];
};

struct Out {
    int a;
    In in[2];
    double d;
    const char *p;
};

__device__ Out go = {1, {{{1, 2}, "hi"}, {3, 4, 5, "there"}}, 2.5, "str"};
__device__ int arr[] = {1, 2, 3};
__device__ int *gp = arr + 1;
__constant__ char names[][8] = {"one", "two"};
__device__ const char *tab[] = {"x", "yy"};

struct N {
    int v;
    N *next;
};

__device__ N n2 = {2, 0};
__device__ N n1 = {1, &n2};

__device__ int cnt() {
    static int c = 5;
    return c++;
}

__global__ void k() {
    Out o = go;
    o.in[1].n[0] = 'T';
    Out z = {};
    cnt();
    printf("%s %s %d %s %d %s %s %d %d %d\n", o.in[1].n, go.in[1].n, o.in[0].s[2], o.p, *gp,
           names[1], tab[1], n1.next->v, z.in[1].s[1], cnt());
}

int main() {
    k<<<1, 1>>>();
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
