// memcpy is given the size of the larger array.
// SAYS: writes 32 bytes at byte 0, but small holds only 16 bytes
#include <string.h>

int main() {
    float small[4], large[8] = {};
    memcpy(small, large, sizeof large); // FAULT: out-of-bounds
}
