// The order of constructors, copies, moves and destructors on both sides.
#include <new>
#include <stdio.h>

struct T {
    int i;

    __host__ __device__ T(int i = 0) : i(i) { printf("c%d ", i); }

    __host__ __device__ T(const T &o) : i(o.i + 10) { printf("k%d ", i); }

    __host__ __device__ T(T &&o) noexcept : i(o.i + 100) {
        o.i = -1;
        printf("m%d ", i);
    }

    __host__ __device__ T &operator=(const T &o) {
        i = o.i;
        printf("=");
        return *this;
    }

    __host__ __device__ ~T() { printf("d%d ", i); }

    __host__ __device__ T operator++(int) {
        T r(*this);
        i++;
        return r;
    }

    __host__ __device__ T *operator->() { return this; }
};

struct H {
    T a, b{7};

    __host__ __device__ H() : H(1) { printf("del "); }

    __host__ __device__ H(int x) : a(x) {}
};

__host__ __device__ T mk(int i) { return T(i); }

__host__ __device__ T two(bool c) {
    T a(1), b(2);
    if (c) return a;
    return b;
}

__host__ __device__ int by(T t) { return t.i; }

__host__ __device__ void show() {
    {
        T a = mk(1);
        const T &r = mk(2);
        by(a);
        by(mk(3));
        a++;
        printf("%d ", a->i);
    }
    printf("\n");
    {
        H h;
        H g = h;
        g = h;
    }
    printf("\n");
    {
        T x = two(0);
        T *p = new T[2]{4, 5};
        delete[] p;
        for (int i = 0; i < 3; i++) {
            T l(i);
            if (i == 0) continue;
            if (i == 1) break;
        }
        alignas(T) char b[sizeof(T)];
        T *q = new (b) T(9);
        q->~T();
    }
    printf("\n");
}

__global__ void onDevice() { show(); }

int main() {
    show();
    onDevice<<<1, 1>>>();
    cudaDeviceSynchronize();
}
