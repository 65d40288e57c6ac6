// Never sets the sum to 0.
// expect: unsafe|wrong
__constant__ float weight[4];
__constant__ float shade[32];

__global__ void paint(float *out, const int *layers,
                      const float *shade_copy, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum;
    for (int k = 0; k < 4; k++) {
        int colour = layers[k * n + i];
        sum += weight[k] * shade_copy[colour];
    }
    out[i] = sum;
}
