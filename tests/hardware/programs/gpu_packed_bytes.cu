// Functions on packed bytes and halves.
#include <stdio.h>

__global__ void show(unsigned a, unsigned b) {
    printf("%x %x %x %x %x %x %x %x\n", __vadd4(a, b), __vsub4(a, b), __vaddus4(a, b),
           __vabsdiffu4(a, b), __vmaxu4(a, b), __vmins2(a, b), __vsadu4(a, b), __vcmpeq4(a, b));
    printf("%x %x %x %x %x %x %x %x\n", __vavgu4(a, b), __vaddss2(a, b), __vsubus4(a, b),
           __vcmpgts4(a, b), __vsetltu4(a, b), __vneg4(a), __vabs2(a), __vhaddu4(a, b));
    printf("%x %x %x %x %x\n", __vavgs4(a, b), __vabsss4(a), __vnegss2(a), __vabsdiffs4(a, b),
           __vsads2(a, b));
    printf("%d %u %d %d %u %u %x\n", __dp4a((int)a, (int)b, 1), __dp4a(a, b, 1u),
           __dp2a_lo((int)a, (int)b, 0), __dp2a_hi((int)a, (int)b, 0), __fns(a, 0, 3),
           __fns(a, 31, -2), __byte_perm(a, b, 0x8f31));
}

int main() {
    show<<<1, 1>>>(0x80ff1234, 0x7f0112f0);
    cudaDeviceSynchronize();
}
