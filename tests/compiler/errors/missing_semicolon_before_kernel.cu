struct Point {
    float x, y;
} // error: expected ';'

__global__ void add(float *data, int n)
{

}
