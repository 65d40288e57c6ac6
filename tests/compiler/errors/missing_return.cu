// Only the last of these can run off its end.
#include <stdlib.h>

enum Axis { X, Y };

int by_axis(Axis axis)
{
    switch (axis) {
    case X: return 1;
    case Y: return 2;
    }
}

int for_ever(int x)
{
    while (true)
        if (x++ > 3)
            return x;
}

void give_up() { exit(1); }

int or_else(int x)
{
    if (x)
        return 1;
    give_up();
}

int find(const int *values, int count) // warning: 'find' can reach its end
{
    for (int i = 0; i < count; i++)
        if (values[i])
            return i;
}
