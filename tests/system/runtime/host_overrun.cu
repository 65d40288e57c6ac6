// status: 1
int main() {
    float *host = (float *)malloc(100), *device;
    cudaMalloc(&device, 400);
    // stderr: host_overrun.cu:6:5: error: in cudaMemcpy, the destination has 100 bytes, too few for 400
    cudaMemcpy(host, device, 400, cudaMemcpyDeviceToHost);
    puts("FAILED: it went on");
}
