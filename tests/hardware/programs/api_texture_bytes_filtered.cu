// Bytes read as fractions, in each address mode, with and without filtering.
#include <stdio.h>

__global__ void show(cudaTextureObject_t t, int nm) {
    for (float x = -1.3f; x < 5.5f; x += .77f) {
        float4 v = tex2D<float4>(t, nm ? x / 4 : x, nm ? .4f : 1.2f);
        printf("%.6f/%.6f ", v.x, v.w);
    }
    printf("\n");
}

int main() {
    uchar4 h[12];
    for (int i = 0; i < 12; i++) h[i] = make_uchar4(i * 21, 1, 2, 255 - i * i);
    cudaArray_t a;
    auto c = cudaCreateChannelDesc<uchar4>();
    cudaMallocArray(&a, &c, 4, 3);
    cudaMemcpy2DToArray(a, 0, 0, h, 16, 16, 3, cudaMemcpyHostToDevice);
    cudaResourceDesc r = {};
    r.resType = cudaResourceTypeArray;
    r.res.array.array = a;
    for (int m = 0; m < 4; m++)
        for (int f = 0; f < 2; f++)
            for (int n = 0; n < 2; n++) {
                cudaTextureDesc d = {};
                d.addressMode[0] = d.addressMode[1] = (cudaTextureAddressMode)m;
                d.filterMode = (cudaTextureFilterMode)f;
                d.readMode = cudaReadModeNormalizedFloat;
                d.normalizedCoords = n;
                cudaTextureObject_t t;
                cudaCreateTextureObject(&t, &r, &d, 0);
                show<<<1, 1>>>(t, n);
                cudaDeviceSynchronize();
            }
}
