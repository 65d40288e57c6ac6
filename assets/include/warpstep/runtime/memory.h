/* Allocating, copying and filling memory. Each family of calls comes down to one trap. */
#pragma once

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault,
};
enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged,
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy,
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost
};

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
};
struct cudaExtent {
    size_t width, height, depth;
};
struct cudaPos {
    size_t x, y, z;
};
struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};

inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth)
{
    cudaExtent extent = {width, height, depth};
    return extent;
}

inline cudaPos make_cudaPos(size_t x, size_t y, size_t z)
{
    cudaPos position = {x, y, z};
    return position;
}

inline cudaPitchedPtr make_cudaPitchedPtr(void *data, size_t pitch, size_t width, size_t height)
{
    cudaPitchedPtr pointer = {data, pitch, width, height};
    return pointer;
}

/* As in C++ CUDA, the calls that return a pointer take one of any type. */
cudaError_t __malloc_device(void *pointer, size_t size) __trap__("cudaMalloc");
cudaError_t __malloc_pinned(void *pointer, size_t size) __trap__("cudaMallocHost");
cudaError_t __malloc_managed(void *pointer, size_t size) __trap__("cudaMallocManaged");
cudaError_t __map_pointer(void *pointer, void *host) __trap__("cudaHostGetDevicePointer");
cudaError_t __describe_pointer(void *to, const void *pointer) __trap__("cudaPointerGetAttributes");
cudaError_t cudaFree(void *pointer) __trap__;
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) __trap__("cudaFree");
cudaError_t cudaFreeHost(void *pointer) __trap__;
cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) __trap__;
cudaError_t cudaHostUnregister(void *pointer) __trap__;
cudaError_t cudaMemGetInfo(size_t *free, size_t *total) __trap__;
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                 cudaStream_t stream = 0) __trap__;

__api__ cudaMalloc(void **to, size_t size) { return __malloc_device(to, size); }

template <class T> __api__ cudaMalloc(T **to, size_t size)
{
    return __malloc_device((void *)to, size);
}

template <class T> __api__ cudaMallocAsync(T **to, size_t size, cudaStream_t)
{
    return __malloc_device((void *)to, size);
}

template <class T> __api__ cudaMallocHost(T **to, size_t size, unsigned flags = 0)
{
    return __malloc_pinned((void *)to, size);
}

template <class T> __api__ cudaHostAlloc(T **to, size_t size, unsigned flags)
{
    return __malloc_pinned((void *)to, size);
}

template <class T> __api__ cudaMallocManaged(T **to, size_t size, unsigned flags = 1)
{
    return __malloc_managed((void *)to, size);
}

template <class T> __api__ cudaHostGetDevicePointer(T **to, void *host, unsigned flags)
{
    return __map_pointer((void *)to, host);
}

template <class T> __api__ cudaMallocPitch(T **to, size_t *pitch, size_t width, size_t height)
{
    *pitch = (width + 511) / 512 * 512;
    bool overflows = height && *pitch > ~(size_t)0 / height;
    return __malloc_device((void *)to, overflows ? ~(size_t)0 : *pitch * height);
}

__api__ cudaMalloc3D(cudaPitchedPtr *to, cudaExtent extent)
{
    to->xsize = extent.width;
    to->ysize = extent.height;
    return cudaMallocPitch(&to->ptr, &to->pitch, extent.width, extent.height * extent.depth);
}

__api__ cudaPointerGetAttributes(cudaPointerAttributes *to, const void *pointer)
{
    cudaError_t error = __describe_pointer(to, pointer);
    if (error == cudaSuccess) {
        to->devicePointer = to->type == cudaMemoryTypeUnregistered ? (void *)0 : (void *)pointer;
        to->hostPointer = to->type == cudaMemoryTypeDevice ? (void *)0 : (void *)pointer;
    }
    return error;
}

__api__ cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation to, unsigned flags,
                             cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(pointer, size, to.type == cudaMemLocationTypeHost ? -1 : to.id,
                                stream);
}

/* Hints, which change nothing here. */
template <class Place> __api__ cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, Place)
{
    return cudaSuccess;
}

__api__ cudaStreamAttachMemAsync(cudaStream_t, void *, size_t size = 0, unsigned flags = 4)
{
    return cudaSuccess;
}

cudaError_t __copy(void *to, const void *from, size_t size, int kind, cudaStream_t stream,
                   bool async) __trap__("cudaMemcpy");
cudaError_t __copy_rows(void *to, size_t toPitch, size_t toSlice, const void *from,
                        size_t fromPitch, size_t fromSlice, size_t width, size_t height,
                        size_t depth, int kind, cudaStream_t stream, bool async)
    __trap__("cudaMemcpy2D");
cudaError_t __fill(void *to, size_t pitch, size_t slice, int value, size_t width, size_t height,
                   size_t depth, cudaStream_t stream, bool async) __trap__("cudaMemset");
cudaError_t __to_symbol(const void *symbol, size_t offset, const void *from, size_t size, int kind,
                        cudaStream_t stream, bool async) __trap__("cudaMemcpyToSymbol");
cudaError_t __from_symbol(const void *symbol, size_t offset, void *to, size_t size, int kind,
                          cudaStream_t stream, bool async) __trap__("cudaMemcpyFromSymbol");
cudaError_t __symbol_address(void *to, const void *symbol) __trap__("cudaGetSymbolAddress");
cudaError_t __symbol_size(size_t *to, const void *symbol) __trap__("cudaGetSymbolSize");

/* Defines a call and its Async twin, which takes a stream too. */
#define __UNWRAP(...) __VA_ARGS__
#define __TWINS(head, name, parameters, trap, ...)                                               \
    head __api__ name(__UNWRAP parameters) { return trap(__VA_ARGS__, (cudaStream_t)0, false); } \
    head __api__ name##Async(__UNWRAP parameters, cudaStream_t stream = 0)                       \
    {                                                                                            \
        return trap(__VA_ARGS__, stream, true);                                                  \
    }

__TWINS(, cudaMemcpy, (void *to, const void *from, size_t size, cudaMemcpyKind kind), __copy, to,
        from, size, kind)
__TWINS(, cudaMemcpyPeer, (void *to, int toDevice, const void *from, int fromDevice, size_t size),
        __copy, to, from, size, cudaMemcpyDeviceToDevice)
__TWINS(, cudaMemcpy2D,
        (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
         cudaMemcpyKind kind),
        __copy_rows, to, toPitch, 0, from, fromPitch, 0, width, height, 1, kind)
__TWINS(, cudaMemset, (void *to, int value, size_t size), __fill, to, size, 0, value, size, 1, 1)
__TWINS(, cudaMemset2D, (void *to, size_t pitch, int value, size_t width, size_t height), __fill,
        to, pitch, 0, value, width, height, 1)
__TWINS(, cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent), __fill, to.ptr, to.pitch,
        to.pitch *to.ysize, value, extent.width, extent.height, extent.depth)
__TWINS(template <class T>, cudaMemcpyToSymbol,
        (const T &symbol, const void *from, size_t size, size_t offset = 0,
         cudaMemcpyKind kind = cudaMemcpyHostToDevice),
        __to_symbol, (const void *)&symbol, offset, from, size, kind)
__TWINS(template <class T>, cudaMemcpyFromSymbol,
        (void *to, const T &symbol, size_t size, size_t offset = 0,
         cudaMemcpyKind kind = cudaMemcpyDeviceToHost),
        __from_symbol, (const void *)&symbol, offset, to, size, kind)

template <class T> __api__ cudaGetSymbolAddress(void **to, const T &symbol)
{
    return __symbol_address(to, (const void *)&symbol);
}

template <class T> __api__ cudaGetSymbolSize(size_t *to, const T &symbol)
{
    return __symbol_size(to, (const void *)&symbol);
}
