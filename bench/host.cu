// Fills and sums 16 million floats on the host. It is also plain C.
#include <stdio.h>
#include <stdlib.h>

#define N (1 << 24)

int main() {
    float *values = (float *)malloc(N * sizeof(float));
    for (int i = 0; i < N; i++) values[i] = (i % 100) * 0.5f;
    double sum = 0;
    for (int i = 0; i < N; i++) sum += values[i];
    printf("%.1f\n", sum);
    free(values);
    return 0;
}
