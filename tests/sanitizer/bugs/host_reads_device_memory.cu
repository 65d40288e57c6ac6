// SAYS: copy with cudaMemcpy

int main() {
    int *data;
    cudaMalloc(&data, 64);
    return data[0]; // FAULT: device-pointer
}
