// Filtering between texels, where the weights have 8 bits.
#include <stdio.h>

__global__ void show(cudaTextureObject_t t, cudaTextureObject_t u, cudaTextureObject_t l) {
    for (float x = -.3f; x < 4.5f; x += .37f)
        printf("%.6f %.6f %.6f|", tex2D<float>(t, x, 1.5f), tex2D<float>(t, x, x * .6f),
               tex1D<float>(u, x));
    printf("\n%g %g %g\n", tex1Dfetch<float>(l, -1), tex1Dfetch<float>(l, 3),
           tex1Dfetch<float>(l, 12));
}

int main() {
    float h[12], *p;
    for (int i = 0; i < 12; i++) h[i] = i * i;
    cudaArray_t a, b;
    auto c = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    cudaMallocArray(&a, &c, 4, 3);
    cudaMallocArray(&b, &c, 4);
    cudaMemcpy2DToArray(a, 0, 0, h, 16, 16, 3, cudaMemcpyHostToDevice);
    cudaMemcpy2DToArray(b, 0, 0, h, 16, 16, 1, cudaMemcpyHostToDevice);
    cudaResourceDesc r = {};
    r.res.array.array = a;
    cudaTextureDesc d = {};
    d.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t t, u, l;
    cudaCreateTextureObject(&t, &r, &d, 0);
    r.res.array.array = b;
    cudaCreateTextureObject(&u, &r, &d, 0);
    cudaMalloc(&p, 48);
    cudaMemcpy(p, h, 48, cudaMemcpyHostToDevice);
    r.resType = cudaResourceTypeLinear;
    r.res.linear = {p, c, 48};
    d.filterMode = cudaFilterModePoint;
    cudaCreateTextureObject(&l, &r, &d, 0);
    show<<<1, 1>>>(t, u, l);
    cudaDeviceSynchronize();
}
