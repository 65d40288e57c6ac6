__global__ int add(int a) { return a; } // error: a kernel must return void
