__global__ void fill(int *out)
{
    try { // error: GPU code cannot catch exceptions
        *out = 1;
    } catch (...) {
    }
}
