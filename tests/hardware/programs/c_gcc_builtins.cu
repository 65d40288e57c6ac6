// gcc's built-in functions.
#include <stdio.h>

int main() {
    unsigned x = 0xf0;
    int r;
    printf("%d %d %d %d %x %d %d %d\n", __builtin_popcount(x), __builtin_clz(x), __builtin_ctz(x),
           __builtin_popcountll(~0ull), __builtin_bswap32(x), __builtin_ffs(x),
           (int)__builtin_expect(x, 1), __builtin_parity(x));
    __typeof__(x) y = ({
        int t = 3;
        t * 2;
    });
    printf("%u %s %s\n", y, __FUNCTION__, __PRETTY_FUNCTION__);
}
