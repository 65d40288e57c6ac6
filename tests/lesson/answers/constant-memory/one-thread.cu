// One lane cannot disagree with another.
// expect: partial, loses 3 4
__constant__ float weight[4];
__constant__ float shade[32];

__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    if (blockIdx.x + threadIdx.x > 0) return;
    for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        int colour = layers[k * n + i];
        sum += weight[k] * shade[colour];
    }
    out[i] = sum;
    }
}
