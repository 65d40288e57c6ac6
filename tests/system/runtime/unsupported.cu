// status: 2
int main() {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0); // stderr: the CUDA graph API is not supported
}
