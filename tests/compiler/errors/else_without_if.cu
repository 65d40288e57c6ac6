__global__ void add(float *data, int n)
{
    if (n)
        n++;
        n--;
    else // error: this 'else' has no 'if'
        n = 0;
}
