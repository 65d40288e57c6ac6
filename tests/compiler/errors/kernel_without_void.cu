__global__ add(float *data) {} // error: 'add' needs a return type
