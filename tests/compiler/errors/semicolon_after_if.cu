__global__ void add(float *data, int n)
{
    if (n > 0); // warning: this ';' ends the 'if'
    {
        data[0] = 0;
    }
}
