// Lambdas on both sides, range-for, structured bindings and __CUDA_ARCH__.
#include "check.h"
#include <initializer_list>

BOTH int side()
{
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
}
struct Scaler {
    int factor;
    BOTH int run(int x) { return [=] { return [&] { return factor * x + this->factor; }(); }(); }
};
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <class T> void fill(T *data, T value) { each<<<1, 2>>>([=] __device__(int i) { data[i] += value; }); }
int total(std::initializer_list<int> list) { int t = 0; for (int v : list) t += v; return t; }
__device__ int seen = 7;

BOTH void all()
{
    int a = 1, values[3] = {1, 2, 3};
    const int n = 3;
    auto copy = [a, values]() mutable { return ++a + values[2]; };
    auto bump = [&](int by = 1) -> void { for (auto &v : values) v += by * n; a = 10; };
    auto generic = [k = a + 1](auto x, const auto &y) { return x * y + k; };
    bump();
    CHECK(copy() == 5 && copy() == 6 && a == 10 && values[0] == 4 && generic(2, 1.5) == 5);
    int (*pointer)(int) = [](int x) { return x + n; };
    CHECK(pointer(1) == 4 && Scaler{3}.run(2) == 9);
    struct Point { int x; float y; } points[] = {{1, 2}, {3, 4}};
    for (auto &[x, y] : points) y += x;
    auto [x, y] = points[1];
    for (int v : {1, 2}) x += v;
    if (int z = x - 6; z == 0) CHECK(y == 7); else CHECK(false);
}

int main()
{
    all();
    int *data, offset = 5;
    cudaMallocManaged(&data, 8);
    each<<<1, 2>>>([=] __device__(int i) { all(); data[i] = i + offset + side() + seen; });
    fill(data, 100);
    cudaDeviceSynchronize();
    int copied;
    cudaMemcpyFromSymbol(&copied, seen, 4);
    CHECK(data[1] == 114 && side() == 0 && total({1, 2, 3}) == 6 && copied == 7);
    printf("done\n");
}
