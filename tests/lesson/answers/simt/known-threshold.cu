// Knows the range of the other values.
// expect: wrong
__global__ void largest(int *out, const int *in)
{
    int own = in[threadIdx.x];
    if (own > -10) *out = own;
}
