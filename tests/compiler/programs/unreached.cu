// What is unsupported does no harm while nothing reaches it.
#include "check.h"

struct Animal { long double weight; int legs() const; };
struct Dog : Animal { int legs() const override { return 4; } };
long double precise(long double x) { return x; }
int guarded() { return typeid(int).hash_code(); }
__device__ int lane() { int id; asm("mov.u32 %0, %%laneid;" : "=r"(id)); return id; }
__global__ void unused(int *out) { *out = lane(); }

// Our headers' names may be reused.
int max(int a, int b) { return 42; }
int index = 3, y1 = 4;
typedef unsigned int uint;
extern "C" { int puts(const char *); }
extern "C" const int limit;
extern "C" const int limit = 5;

int main()
{
    CHECK(max(1, 2) == 42 && index + y1 == 7);
    puts("done");
}
