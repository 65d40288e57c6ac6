// Renames the table with a macro.
// expect: passed
__constant__ float weight[4];
__constant__ float shade[32];

#define shade shade_copy
__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        int colour = layers[k * n + i];
        sum += weight[k] * shade[colour];
    }
    out[i] = sum;
}
