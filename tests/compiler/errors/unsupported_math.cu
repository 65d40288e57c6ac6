__global__ void scale(float *x)
{
    *x = erfcxf(*x); // error: 'erfcxf' is not supported
}
