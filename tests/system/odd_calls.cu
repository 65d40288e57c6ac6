// Calls the runtime at random, seeded by its argument, with stale handles, stray pointers and sizes
// at the edges. Any call may fail, but the program must come to its end.
unsigned long long state;

int below(int count)
{
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return (state >> 33) % count;
}

enum { SLOTS = 4, BYTES = 1 << 17 };
char *pointers[SLOTS], *pageable;
cudaStream_t streams[SLOTS];
cudaEvent_t events[SLOTS];
cudaTextureObject_t textures[SLOTS];
__device__ char variable[64];

size_t size()
{
    static const size_t odd[] = {0, 1, 3, 512, BYTES, BYTES + 1, 1ull << 32, 1ull << 63, ~0ull};
    return below(3) ? 32 << below(4) : odd[below(9)];
}

int number() { return below(4) ? below(3) : below(2) ? below(12) - 2 : (int)size() ^ below(2) << 31; }
char *pointer() { return pointers[below(SLOTS)] + (below(6) ? 0 : size()); }
cudaStream_t stream() { return below(4) ? streams[below(SLOTS)] : (cudaStream_t)(size_t)number(); }
cudaEvent_t event() { return below(8) ? events[below(SLOTS)] : (cudaEvent_t)stream(); }
cudaMemcpyKind kind() { return below(2) ? cudaMemcpyDefault : (cudaMemcpyKind)number(); }
cudaExtent extent() { return make_cudaExtent(size(), below(2) ? size() : 2, number()); }
cudaPitchedPtr rows() { return make_cudaPitchedPtr(pointer(), size(), size(), size()); }

__global__ void touch(int n) { variable[threadIdx.x % 64] = n; }
void call(void *) { cudaGetLastError(), cudaDeviceSynchronize(), cudaSetDevice(0); }

void make_texture()
{
    cudaResourceDesc from = {(cudaResourceType)below(4)};
    cudaChannelFormatDesc format = {8 << below(3), 8 * below(2), 0, 0, (cudaChannelFormatKind)number()};
    from.res.pitch2D = {pointer(), format, size(), size(), size()};
    if (from.resType == cudaResourceTypeArray && cudaMalloc3DArray(&from.res.array.array, &format, extent()))
        return;
    cudaTextureDesc how = {{(cudaTextureAddressMode)number()}, (cudaTextureFilterMode)number()};
    cudaCreateTextureObject(&textures[below(SLOTS)], &from, &how, 0);
}

void make_call()
{
    int answer, slot = below(SLOTS);
    float time;
    size_t pitch;
    cudaPointerAttributes attributes;
    cudaMemcpy3DParms how = {};
    how.srcPtr = rows(), how.dstPtr = rows(), how.extent = extent(), how.kind = kind();
    switch (below(36)) {
    case 0: cudaMalloc(&pointers[slot], below(2) ? BYTES : size()); break;
    case 1: cudaMallocHost(&pointers[slot], below(2) ? BYTES : size()); break;
    case 2: cudaMallocManaged(&pointers[slot], below(2) ? BYTES : size()); break;
    case 3: cudaMallocPitch(&pointers[slot], &pitch, size(), size()); break;
    case 4: below(2) ? cudaFree(pointer()) : cudaFreeHost(pointer()); break;
    case 5: cudaHostRegister(below(2) ? pageable + below(2) : pointer(), size(), number()); break;
    case 6: cudaHostUnregister(below(2) ? pageable + below(2) : pointer()); break;
    case 7: cudaMemcpy(pointer(), pointer(), size(), kind()); break;
    case 8: cudaMemcpyAsync(pointer(), pointer(), size(), kind(), stream()); break;
    case 9: cudaMemcpyAsync(pointer(), pageable, size() % BYTES, kind(), stream()); break;
    case 10: cudaMemcpyAsync(pageable, pointer(), size() % BYTES, kind(), stream()); break;
    case 11: cudaMemcpy2D(pointer(), size(), pointer(), size(), size(), size(), kind()); break;
    case 12: cudaMemcpy3DAsync(&how, stream()); break;
    case 13: cudaMemsetAsync(pointer(), number(), size(), stream()); break;
    case 14: cudaMemset3D(rows(), number(), extent()); break;
    case 15: cudaMemcpyToSymbolAsync(variable, pointer(), size(), size(), kind(), stream()); break;
    case 16: cudaMemPrefetchAsync(pointer(), size(), number(), stream()); break;
    case 17: cudaStreamCreateWithPriority(&streams[slot], number(), number()); break;
    case 18: below(4) ? cudaStreamQuery(stream()) : cudaStreamDestroy(stream()); break;
    case 19: below(2) ? cudaStreamSynchronize(stream()) : cudaEventSynchronize(event()); break;
    case 20: cudaEventCreate(&events[slot], number()); break;
    case 21: cudaEventRecord(event(), stream()); break;
    case 22: cudaStreamWaitEvent(stream(), event()); break;
    case 23: below(4) ? cudaEventElapsedTime(&time, event(), event()) : cudaEventDestroy(event()); break;
    case 24: cudaLaunchHostFunc(stream(), below(4) ? call : (cudaHostFn_t)pointer(), 0); break;
    case 25: cudaSetDevice(number()); break;
    case 26: below(8) ? cudaDeviceSynchronize() : cudaDeviceReset(); break;
    case 27: cudaDeviceEnablePeerAccess(number(), 0); break;
    case 28: cudaDeviceDisablePeerAccess(number()); break;
    case 29: cudaDeviceGetAttribute(&answer, (cudaDeviceAttr)number(), number()); break;
    case 30: cudaFuncSetAttribute(touch, (cudaFuncAttribute)(8 + below(2)), (int)size()); break;
    case 31: cudaOccupancyMaxActiveBlocksPerMultiprocessor(&answer, touch, number(), size()); break;
    case 32: cudaPointerGetAttributes(&attributes, pointer()); break;
    case 33: make_texture(); break;
    case 34: cudaDestroyTextureObject(textures[slot]); break;
    default: touch<<<below(4), dim3(size(), number()), size(), stream()>>>(slot);
    }
}

int main(int argc, char **argv)
{
    for (char *at = argv[1]; *at; at++)
        state = state * 131 + *at;
    pageable = (char *)calloc(BYTES, 1);
    for (int i = 0; i < 1500; i++)
        make_call();
    puts("done");
}
