// Class and function templates, specialisation, packs and constexpr.
#include "check.h"
#include <type_traits>

template <typename T, int N = 4> class Stack {
    T items[N];
    int count = 0;

public:
    typedef T value_type;
    static int made;
    BOTH Stack();
    BOTH void push(const T &item);
    BOTH T pop() { return items[--count]; }
    template <typename U> BOTH U top_as() const;
    BOTH const T *begin() const { return items; }
    BOTH const T *end() const { return items + count; }
};
template <typename T, int N> BOTH Stack<T, N>::Stack() {}
template <typename V, int M> BOTH void Stack<V, M>::push(const V &item) { items[count++] = item; }
template <typename T, int N> template <typename U> BOTH U Stack<T, N>::top_as() const { return U(items[count - 1]); }
template <typename T, int N> int Stack<T, N>::made = N;

template <int N> struct Factorial { enum { value = N * Factorial<N - 1>::value }; };
template <> struct Factorial<0> { enum { value = 1 }; };
template <class T> struct Rank { static const int value = 0; };
template <class T> struct Rank<T *> { static const int value = 1 + Rank<T>::value; };
template <class T> struct Rank<const T *> { static const int value = 100; };
template <class A, class B> struct Pair { A a; B b; };
template <class T> using Twin = Pair<T, T>;
template <class T> constexpr T pi = T(3.14159);

template <class T> BOTH int pick(T) { return 1; }
template <class T> BOTH int pick(T *) { return 2; }
template <> BOTH int pick<char>(char) { return 3; }
BOTH int pick(double) { return 4; }
template <class T> BOTH int pick(Twin<T> p) { return p.b; }
template <class T> BOTH T later(T x);
template <class T> BOTH typename std::enable_if<std::is_integral<T>::value, int>::type only(T) { return 1; }
template <class T, typename std::enable_if<!std::is_integral<T>::value, int>::type = 0> BOTH int only(T) { return 2; }
template <class A, class B> BOTH auto sum(A a, B b) -> decltype(a + b) { return a + b; }
BOTH int count() { return 0; }
template <class T, class... Rest> BOTH int count(T first, Rest... rest) { return first + count(rest...); }
template <class... All> BOTH auto folded(All &&...all) { return (all + ... + sizeof...(All)); }
template <class T> BOTH int size_of() { if constexpr (sizeof(T) > 4) return T::missing; else return sizeof(T); }
template <int (*F)(double)> BOTH int apply() { return F(0); }
template <class C> BOTH typename C::value_type total(const C &c)
{
    typename C::value_type t{};
    for (auto &item : c) t += item;
    return t + c.template top_as<int>();
}

constexpr int fibonacci(int n)
{
    int pair[2] = {0, 1};
    for (int i = 0; i < n; i++) pair[i % 2] += pair[1 - i % 2];
    return pair[n % 2];
}
struct Size { int w, h; constexpr Size(int w, int h) : w(w), h(h) {} constexpr int area() const { return w * h; } };
constexpr Size tile(4, 8);
constexpr int primes[] = {2, 3, 5};
static_assert(fibonacci(10) == 55 && tile.area() == 32 && primes[2] == 5 && "ab"[1] == 'b', "");

BOTH void all()
{
    Stack<float> s;
    s.push(1.5f), s.push(2.5f);
    Stack<Stack<int, 2>, (3 > 2)> nested;
    CHECK(total(s) == 6 && s.pop() == 2.5f && sizeof nested == 16);
    CHECK(Factorial<5>::value == 120 && Rank<int **>::value == 2 && Rank<const int *>::value == 100);
    CHECK(pick(1) == 1 && pick(&s) == 2 && pick('c') == 3 && pick(1.0) == 4 && pick<double>(1) == 1);
    CHECK(pick(Pair<int, int>{1, 5}) == 5 && later(2) == 4 && only(1) == 1 && only(1.f) == 2);
    CHECK(sum(1, 0.5) == 1.5 && count(1, 2, 'a') == 100 && folded(1, 2) == 5 && pi<int> == 3);
    char buffer[tile.area() + fibonacci(5)];
    CHECK(size_of<short>() == 2 && apply<pick>() == 4 && sizeof buffer == 37);
}
template <class T> BOTH T later(T y) { return y * y; }

template <class T> struct Shared {
    __device__ operator T *() { extern __shared__ int memory[]; return (T *)memory; }
};
template <class T, unsigned Block> __global__ void __launch_bounds__(Block) reverse(T *data)
{
    T *copy = Shared<T>();
    __shared__ T doubled[Block * 2];
    doubled[threadIdx.x] = copy[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = copy[Block - 1 - threadIdx.x] + doubled[0];
    if (threadIdx.x == 0) all();
}
template __global__ void reverse<int, 8>(int *);
template <class Kernel, class... Arguments>
auto launch(Kernel kernel, Arguments... arguments) -> decltype(kernel(arguments...))
{
    [&] { kernel<<<1, 2, 64>>>(arguments...); }();
}

int main()
{
    all();
    double *data;
    cudaMallocManaged(&data, 16);
    data[0] = 1, data[1] = 2;
    launch(reverse<double, 2>, data);
    cudaDeviceSynchronize();
    CHECK(data[0] == 3 && data[1] == 2 && Stack<int, 7>::made == 7);
    printf("done\n");
}
