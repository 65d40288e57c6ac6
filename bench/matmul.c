/* The product of matmul.cu as a scalar loop. */
#include <stdio.h>

enum { N = 256 };

static float a[N * N], c[N * N];

int main(void)
{
    for (int i = 0; i < N * N; i++)
        a[i] = (float)(i % 7);
    for (int row = 0; row < N; row++) {
        for (int column = 0; column < N; column++) {
            float sum = 0;
            for (int k = 0; k < N; k++)
                sum += a[row * N + k] * a[k * N + column];
            c[row * N + column] = sum;
        }
    }
    printf("%.0f %.0f\n", c[1], c[N * N - 1]);
    return 0;
}
