// Tables built while compiling, and declarations of C++17.
#include <stdio.h>
#include <stdint.h>

struct Tb {
    int v[8];

    constexpr __host__ __device__ Tb() : v{} {
        for (int i = 0; i < 8; i++) v[i] = i * i;
    }
};

constexpr Tb tb;
__constant__ Tb ct;
template <class T> constexpr T pi = T(3.14159265358979);

constexpr int slen(const char *s) { return *s ? 1 + slen(s + 1) : 0; }

namespace a::b {
inline namespace v1 {
constexpr int x = 4;
}
} // namespace a::b
namespace ab = a::b;

namespace {
enum class Fl : uint8_t { A = 1, B = 2 };

__host__ __device__ constexpr Fl operator|(Fl x, Fl y) { return Fl(int(x) | int(y)); }
} // namespace

struct Cf {
    static constexpr float w[3] = {1, 2, 3};
    inline static int n = 2;
    static const int k = 5;
};

template <Fl F> [[nodiscard]] __host__ __device__ int g() noexcept {
    if constexpr (F == Fl::A)
        return 1;
    else
        return 2;
}

__global__ void k() {
    constexpr int n = tb.v[3], l = slen("four");
    int z[n + l];
    int ar[2] = {5, 6};
    auto [p, q] = ar;
    if (int y = p + q; y > 3) printf("%d ", y);
    switch (int y = 2; y) {
    case 2:
        printf("two ");
    }
    auto &r = (z[0]);
    r = 3;
    printf("%d %d %f %d %d %d %d\n", (int)sizeof z, ct.v[7], pi<float>, ab::x, g<Fl::A | Fl::B>(),
           z[0], Cf::k);
}

int main() {
    k<<<1, 1>>>();
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
