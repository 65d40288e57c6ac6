// Globals, their initial values and pointers between them; variadic functions; run-time sizes.
#include "check.h"
#include <stdarg.h>

extern int later[];
int later[4] = {1, 2, 3, 4}, *inside = &later[2];
const char *words[] = {"zero", "one"};
static float big[1 << 20] = {0};
int next() { static int n = 10; return n++; }
int computed = next() + 1;
struct Entry { const char *name; int (*get)(); } entries[] = {{"next", next}};
const int N = 4;
const float scale = 0.5f;

__constant__ float weights[N] = {1, 2, 3, 4 * scale};
__device__ int counter = 5, *to_counter = &counter;
__managed__ int results[3];
__device__ float twice(float x) { return 2 * x; }
__device__ float (*operation)(float) = twice;

struct Gain { float value; __device__ Gain() : value(1) {} };
__constant__ Gain gains[2];

struct Small { char c; short s; double d; };
__global__ void use(bool flag, char c, Small small, short s)
{
    static __device__ int calls;
    results[0] = operation(weights[3]) * scale * gains[1].value + *to_counter + N;
    results[1] = flag + c + small.c + small.s + small.d + s;
    results[2] = ++calls;
}

double total(int count, ...)
{
    va_list list;
    va_start(list, count);
    double sum = va_arg(list, int);
    while (--count)
        sum += va_arg(list, double);
    va_end(list);
    return sum;
}

int squares(int n)
{
    int values[n], pairs[n][2];
    for (int i = 0; i < n; i++)
        pairs[i][1] = values[i] = i * i;
    int cube[2][n][n + 1] = {0};
    cube[1][2][3] = 7;
    CHECK(((int *)cube)[45] == 7 && sizeof cube[0] == 120 && &cube[1][3] - &cube[1][0] == 3);
    return pairs[n - 1][1] + sizeof values;
}

int main(int argc, const char *argv[])
{
    CHECK(*inside == 3 && words[1][2] == 'e' && big[999] == 0 && argc == 1 && argv[0]);
    CHECK(computed == 11 && entries[0].get() == 11 && total(3, 'a', 0.5f, 1.0) == 98.5);
    CHECK(squares(5) == 36);
    void (*pointer)(bool, char, Small, short) = use;
    use<<<1, 1>>>(true, -2, {1, 2, 3}, -4);
    pointer << < dim3(1), 1, 0, 0 >> > (true, -2, Small{1, 2, 3}, -4);
    cudaDeviceSynchronize();
    CHECK(results[0] == 11 && results[1] == 1 && results[2] == 2);
    printf("done\n");
}
