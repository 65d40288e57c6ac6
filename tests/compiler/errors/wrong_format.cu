#include <stdio.h>

int main()
{
    printf("%d\n", 1.5f); // warning: %d prints an integer
}
