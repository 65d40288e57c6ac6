#include "expect.h"

__global__ void fetch(cudaTextureObject_t line, cudaTextureObject_t cube, float *out) {
    uchar4 pixel = tex1Dfetch<uchar4>(line, 1);
    out[0] = pixel.x + 100 * pixel.w;
    out[1] = tex3D<float>(cube, 1.5f, 0.5f, 1.0f);
}

int main() {
    unsigned char pixels[] = {1, 2, 3, 4, 5, 6, 7, 8}, *device;
    float cells[] = {0, 1, 2, 3, 4, 5, 6, 7}, *out;
    cudaTextureObject_t line, cube;
    cudaResourceDesc resource = {};
    cudaTextureDesc how = {};
    cudaMallocManaged(&out, 8);
    cudaMalloc(&device, 8);
    cudaMemcpy(device, pixels, 8, cudaMemcpyHostToDevice);
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = device;
    resource.res.linear.desc = cudaCreateChannelDesc<uchar4>();
    resource.res.linear.sizeInBytes = 8;
    OK(cudaCreateTextureObject(&line, &resource, &how, NULL));

    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    OK(cudaMalloc3DArray(&array, &format, make_cudaExtent(2, 2, 2)));
    cudaMemcpy3DParms copy = {0};
    copy.srcPtr = make_cudaPitchedPtr(cells, 8, 2, 2);
    copy.dstArray = array;
    copy.extent = make_cudaExtent(2, 2, 2);
    copy.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&copy));
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    how.filterMode = cudaFilterModeLinear;
    OK(cudaCreateTextureObject(&cube, &resource, &how, NULL));
    fetch<<<1, 1>>>(line, cube, out);
    OK(cudaDestroyTextureObject(cube));
    EXPECT(out[0] == 805 && out[1] == 3);

    format = cudaCreateChannelDesc<int>();
    OK(cudaMallocArray(&array, &format, 3, 2));
    resource.res.array.array = array;
    REFUSED(cudaCreateTextureObject(&cube, &resource, &how, NULL), cudaErrorInvalidFilterSetting);
    int values[] = {1, 2, 3, 4, 5}, back[2] = {};
    OK(cudaMemcpyToArray(array, 4, 0, values, sizeof values, cudaMemcpyHostToDevice));
    OK(cudaMemcpy2DFromArray(back, 4, array, 8, 0, 4, 2, cudaMemcpyDeviceToHost));
    EXPECT(back[0] == 2 && back[1] == 5);
    REFUSED(cudaMemcpyToArray(array, 8, 0, values, 20, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
}
