// Type traits and index sequences.
#include <stdio.h>
#include <stdint.h>

#include <type_traits>
#include <limits>
#include <utility>

template <class T, class = void> struct has : std::false_type {};

template <class T> struct has<T, std::void_t<decltype(T().x)>> : std::true_type {};

__host__ __device__ int tag(std::true_type) { return 1; }

__host__ __device__ int tag(std::false_type) { return 0; }

template <size_t... I> int sq(std::index_sequence<I...>) { return ((I * I) + ...); }

struct A {};

struct B : A {};

int main() {
    printf("%d %d %d %d ", has<int2>::value, has<int>::value, tag(std::is_integral<int>{}),
           sq(std::make_index_sequence<4>{}));
    printf("%zu %d %d %d %d %d %d\n", sizeof(std::common_type_t<int, double>),
           std::is_same_v<std::decay_t<const int &>, int>,
           std::is_same<std::make_unsigned<int>::type, unsigned>::value,
           std::is_const<const int>::value, std::is_base_of<A, B>::value,
           std::is_convertible<int, float>::value, std::is_reference<int &>::value);
    int x = 1;
    printf("%d %d %g %d\n", std::exchange(x, 2), std::numeric_limits<float>::digits,
           std::numeric_limits<float>::denorm_min(), std::numeric_limits<float>::max_digits10);
}
