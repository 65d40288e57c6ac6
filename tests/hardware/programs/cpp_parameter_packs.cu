// Folds in each direction, and packs expanded side by side.
#include <stdio.h>

#include <tuple>
#include <array>

template <class... A> __host__ __device__ int left(A... a) { return (... - a); }

template <class... A> __host__ __device__ int right(A... a) { return (a - ...); }

template <class... A> __host__ __device__ int from(A... a) { return (100 - ... - a); }

template <class... A> __host__ __device__ bool all(A... a) { return (... && a); }

template <class... A> __host__ __device__ int twice(A... a) { return left(a..., a...); }

template <class T> __host__ __device__ T big(T a) { return a; }

template <class T, class... R> __host__ __device__ T big(T a, R... r) {
    T b = big(r...);
    return a > b ? a : b;
}

template <int... N> __host__ __device__ int prod() {
    int v[] = {N...}, p = 1;
    for (int x : v) p *= x;
    return p;
}

template <class... K, class... A> void launch(void (*k)(K...), int n, A &&...a) {
    k<<<1, n>>>(std::forward<A>(a)...);
    cudaDeviceSynchronize();
}

__global__ void show(int a, float b) {
    printf("%d %g %d %d %d %d %d %d %d\n", a, b, left(9, 2, 1), right(9, 2, 1), from(1, 2),
           all(1, 1, 0), twice(5, 1), big(1, 7, 3), prod<2, 3, 4>());
}

int main() {
    launch(show, 1, 1, 2.5f);
    std::array<int, 2> a = {3, 4};
    auto [x, y] = a;
    std::tuple<int, int> t;
    t = std::make_pair(x, y);
    printf("%d\n", std::get<1>(t));
}
