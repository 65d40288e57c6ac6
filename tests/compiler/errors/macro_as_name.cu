#define N 10

__global__ void add(int N) {} // error: which comes from the macro 'N'
