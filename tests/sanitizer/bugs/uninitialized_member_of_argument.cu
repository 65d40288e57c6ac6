// Two members of a kernel's argument are never set, and the kernel uses one of them.
// SAYS: The value matters on line 10
// SAYS: reads matrix.height
struct Matrix {
    int width, height, stride;
    float *cells;
};

__global__ void clear(Matrix matrix) {
    if (threadIdx.x < matrix.width * matrix.height)
        matrix.cells[threadIdx.x] = 0;
}

__global__ void first(Matrix matrix) { matrix.cells[0] = matrix.width; }

int main() {
    Matrix matrix;
    matrix.width = 4;
    cudaMalloc(&matrix.cells, 16 * sizeof(float));
    first<<<1, 1>>>(matrix);
    clear<<<1, 32>>>(matrix); // FAULT: uninitialized
}
