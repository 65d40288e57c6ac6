__global__ void add(float *a, b) {} // error: the parameter 'b' needs a type
