// Declarators in parentheses, and pointers to arrays and to functions.
#include <stdio.h>

typedef int (*Op)(int, int);

__host__ __device__ int add(int a, int b) { return a + b; }

__host__ __device__ int(sub)(int a, int b) { return a - b; }

__host__ __device__ int (*pick(int i))(int, int) { return i ? add : sub; }

__host__ __device__ int (*rowof(int (*m)[3], int i))[3] { return m + i; }

__host__ __device__ void show() {
    int(x) = 3;
    int(*p) = &x;
    int *(q) = p;
    int(a)[2] = {1, 2};
    int m[2][3] = {1, 2, 3, 4};
    int(&r)[3] = m[1];
    int (*fs[2])(int, int) = {add, sub};
    Op(g) = pick(0);
    printf("%d %d %d %d %d %d %d %d\n", x, *p, *q, a[1], r[0], (*fs[1])(5, 2), (**g)(1, 2),
           (*rowof(m, 1))[0]);
    printf("%d %d %d\n", 1 [a], (int)sizeof(int(*)[4]), (int)sizeof(int *[4]));
}

__global__ void onDevice() { show(); }

int main() {
    show();
    onDevice<<<1, 1>>>();
    cudaDeviceSynchronize();
}
