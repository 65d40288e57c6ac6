// Reads all 32 shades for each layer.
// expect: partial, loses 3 4
__constant__ float weight[4];
__constant__ float shade[32];

__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        int colour = layers[k * n + i];
        for (int c = 0; c < 32; c++)
            sum += (c == colour) * weight[k] * shade[c];
    }
    out[i] = sum;
}
