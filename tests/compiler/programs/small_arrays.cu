// Arrays so small that a run-time index selects among registers, and loops whose ends are unknown
// but a known distance apart.
#include "check.h"

template <typename T>
BOTH void pick_elements(int one, int four)
{
    T own[5] = {10, 20, 30, 40, 50};
    own[one] = T(200 + four);
    for (int i = 0; i < four; i++)
        own[i + 1] += own[i] == 10;
    CHECK(own[0] == 10 && own[one] == T(205) && own[four] == 50 && own[four - one] == 40);
}

BOTH void all()
{
    volatile int one = 1, four = 4;
    pick_elements<signed char>(one, four);
    pick_elements<unsigned short>(one, four);
    pick_elements<int>(one, four);
    pick_elements<float>(one, four);
    pick_elements<double>(one, four);

    int first = -four, sum = 0, own[7], *end = own + 7;
    for (int i = first + 1; i <= first + 8; i += 3)
        sum += i;
    for (int i = first; i > first - 3; i--)
        sum += i;
    for (int &each : own)
        each = sum++;
    while (end != own)
        sum += *--end;
    CHECK(sum == -92);
}

RUN_ON_BOTH_SIDES(all)
