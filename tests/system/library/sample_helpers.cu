// The expected output follows from what NVIDIA's samples expect of these headers.
#include <helper_cuda.h>
#include <helper_functions.h>
#include <helper_math.h>
#include <unistd.h>

__global__ void shade(float3 *out)
{
    float3 up = cross(make_float3(2, 0, 0), make_float3(0, 1.5f, 0));
    up += 1;
    *out = clamp(-up * 2, -5, 5) / length(make_float2(3, 4));
}

int main()
{
    const char *words[] = {"lab", "--size=12", "-quiet"};
    printf("%d %d %d\n", getCmdLineArgumentInt(3, words, "size"), checkCmdLineFlag(3, words, "quiet"), checkCmdLineFlag(3, words, "siz"));
    findCudaDevice(3, words);

    StopWatchInterface *timer;
    sdkCreateTimer(&timer);
    sdkStartTimer(&timer);
    usleep(3000);
    sdkStopTimer(&timer);
    printf("%.0f ms\n", sdkGetTimerValue(&timer));
    sdkDeleteTimer(&timer);

    float3 *out;
    checkCudaErrors(cudaMallocManaged(&out, sizeof *out));
    shade<<<1, 1>>>(out);
    getLastCudaError("shade");
    checkCudaErrors(cudaDeviceSynchronize());
    float expected[] = {-0.4f, -0.4f, -1};
    printf("%d\n", compareData(expected, &out->x, 3, 1e-6f, 0));
}
