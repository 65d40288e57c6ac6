__global__ void add(float *data, int n)
{
    __pipeline_commit(); // error: '__pipeline_commit' is not supported
}
