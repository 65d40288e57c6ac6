#include <cublas_v2.h>

int main()
{
    int count = 0;
    return cuont; // error: did you mean 'count'?
}
