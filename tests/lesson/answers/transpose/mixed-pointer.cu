// Lane 0 stores to shared memory, in the same instruction as the others scatter.
// expect: partial, loses 3
__global__ void rotate(const float *in, float *out, int h, int w)
{
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    __shared__ float spare[8];
    for (int y = threadIdx.y; y < 32; y += 8) {
        int row = top + y, column = left + x;
        if (row < h && column < w)
        {
            float *to = &out[column * h + h - 1 - row];
            *(x ? to : &spare[threadIdx.y]) = in[row * w + column];
            if (x == 0) *to = spare[threadIdx.y];
        }
    }
}
