// Classes and smart pointers that own GPU memory.
#include <stdio.h>

#include <memory>
#include <vector>
#include <array>
#include <sstream>
#include <iostream>
#include <cstdint>

template <class T> class Buf {
    T *p_ = nullptr;
    size_t n_;

  public:
    explicit Buf(size_t n) : n_(n) { cudaMalloc(&p_, n * sizeof(T)); }

    Buf(const Buf &) = delete;
    Buf &operator=(const Buf &) = delete;

    Buf(Buf &&o) noexcept : p_(o.p_), n_(o.n_) { o.p_ = nullptr; }

    ~Buf() {
        if (p_) cudaFree(p_);
    }

    operator T *() const { return p_; }

    size_t size() const noexcept { return n_; }
};

template <class T> struct SM {
    __device__ operator T *() {
        extern __shared__ int s[];
        return (T *)s;
    }
};

template <> struct SM<double> {
    __device__ operator double *() {
        extern __shared__ double sd[];
        return sd;
    }
};

template <class T> __global__ void f(T *p) {
    T *s = SM<T>();
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    p[threadIdx.x] = s[3 - threadIdx.x];
}

template __global__ void f<int>(int *);

struct Del {
    void operator()(void *p) const { cudaFree(p); }
};

int main() {
    std::vector<Buf<double>> v;
    v.emplace_back(4);
    v.push_back(Buf<double>(4));
    f<double><<<1, 4, 32>>>(v[1]);
    std::array<double, 4> h{};
    cudaMemcpy(h.data(), v[1], 32, cudaMemcpyDeviceToHost);
    int *r;
    cudaMalloc(&r, 16);
    std::unique_ptr<int, Del> u(r);
    std::unique_ptr<int, decltype(&cudaFree)> w(nullptr, cudaFree);
    std::shared_ptr<int> sp(new int(3), [](int *p) { delete p; });
    auto hp = std::make_unique<int[]>(4);
    void (*kp)(int *) = f;
    kp<<<1, 4, 16>>>(u.get());
    cudaMemcpy(hp.get(), r, 16, cudaMemcpyDeviceToHost);
    std::ostringstream o;
    o << h[0] << hp[1] << *sp << std::get<1>(h) << cudaSuccess << std::size(h);
    std::cout << o.str() << std::endl;
}
