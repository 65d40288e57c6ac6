/* Arrays, three-dimensional copies and texture objects. An array is pitched memory underneath. */
#pragma once

enum cudaChannelFormatKind {
    cudaChannelFormatKindSigned,
    cudaChannelFormatKindUnsigned,
    cudaChannelFormatKindFloat,
    cudaChannelFormatKindNone,
};
enum cudaTextureAddressMode {
    cudaAddressModeWrap,
    cudaAddressModeClamp,
    cudaAddressModeMirror,
    cudaAddressModeBorder,
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaResourceType {
    cudaResourceTypeArray,
    cudaResourceTypeMipmappedArray,
    cudaResourceTypeLinear,
    cudaResourceTypePitch2D,
};
#define cudaArrayDefault 0
#define cudaArraySurfaceLoadStore 2

struct cudaChannelFormatDesc {
    int x, y, z, w;
    cudaChannelFormatKind f;
};
struct cudaArray {
    cudaPitchedPtr rows;
    cudaExtent extent;
    cudaChannelFormatDesc format;
    size_t texel;
};
typedef cudaArray *cudaArray_t;
typedef const cudaArray *cudaArray_const_t;
typedef unsigned long long cudaTextureObject_t;

struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

struct cudaResourceDesc {
    cudaResourceType resType;
    union {
        struct {
            cudaArray_t array;
        } array;
        struct {
            void *devPtr;
            cudaChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            cudaChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
};

struct cudaTextureDesc {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind)
{
    cudaChannelFormatDesc format = {x, y, z, w, kind};
    return format;
}

inline size_t __texel_bytes(const cudaChannelFormatDesc *format)
{
    return (format->x + format->y + format->z + format->w) / 8;
}

__api__ cudaMalloc3DArray(cudaArray_t *to, const cudaChannelFormatDesc *format, cudaExtent extent,
                          unsigned flags = 0)
{
    size_t texel = __texel_bytes(format);
    if (texel == 0 || (format->z && !format->w))
        return __refuse("cudaMallocArray", cudaErrorInvalidChannelDescriptor,
                        "a texel has 1, 2 or 4 channels");
    if (extent.width == 0)
        return __refuse("cudaMallocArray", cudaErrorInvalidValue, "the array's width is 0");
    if (flags & ~cudaArraySurfaceLoadStore)
        return __refuse("cudaMallocArray", cudaErrorNotSupported,
                        "layered arrays and cube maps are not supported");
    cudaArray *array = *to = (cudaArray *)malloc(sizeof(cudaArray));
    array->extent = extent;
    array->format = *format;
    array->texel = texel;
    return cudaMalloc3D(&array->rows,
                        make_cudaExtent(extent.width * texel, extent.height ? extent.height : 1,
                                        extent.depth ? extent.depth : 1));
}

__api__ cudaMallocArray(cudaArray_t *to, const cudaChannelFormatDesc *format, size_t width,
                        size_t height = 0, unsigned flags = 0)
{
    return cudaMalloc3DArray(to, format, make_cudaExtent(width, height, 0), flags);
}

/* The handle stays, so that a later use of it is a refused call and no crash. */
__api__ cudaFreeArray(cudaArray_t array) { return array ? cudaFree(array->rows.ptr) : cudaSuccess; }

__api__ cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    *format = array->format;
    return cudaSuccess;
}

cudaError_t __copy_planes(void *to, size_t toPitch, size_t toSlice, const void *from,
                          size_t fromPitch, size_t fromSlice, size_t width, size_t height,
                          size_t depth, int kind, cudaStream_t stream, bool async)
    __trap__("cudaMemcpy3D");

inline char *__cell(const cudaPitchedPtr *rows, size_t x, size_t y, size_t z)
{
    return (char *)rows->ptr + (z * rows->ysize + y) * rows->pitch + x;
}

/* Widths count texels where an array takes part, and else bytes. */
__api__ __copy_3d(const cudaMemcpy3DParms *how, cudaStream_t stream, bool async)
{
    size_t toUnit = how->dstArray ? how->dstArray->texel : 1,
           fromUnit = how->srcArray ? how->srcArray->texel : 1;
    const cudaPitchedPtr *to =
        how->dstArray ? &how->dstArray->rows : (cudaPitchedPtr *)&how->dstPtr;
    const cudaPitchedPtr *from =
        how->srcArray ? &how->srcArray->rows : (cudaPitchedPtr *)&how->srcPtr;
    return __copy_planes(__cell(to, how->dstPos.x * toUnit, how->dstPos.y, how->dstPos.z),
                         to->pitch, to->pitch * to->ysize,
                         __cell(from, how->srcPos.x * fromUnit, how->srcPos.y, how->srcPos.z),
                         from->pitch, from->pitch * from->ysize,
                         how->extent.width * (toUnit > fromUnit ? toUnit : fromUnit),
                         how->extent.height, how->extent.depth, how->kind, stream, async);
}

__api__ __copy_array(cudaArray_const_t array, size_t x, size_t y, void *other, size_t pitch,
                     size_t width, size_t height, int kind, bool toArray, cudaStream_t stream,
                     bool async)
{
    if (x + width > array->rows.xsize || y + height > array->rows.ysize)
        return __refuse("cudaMemcpy2D", cudaErrorInvalidValue,
                        "the rows reach past the array; its width is given in bytes");
    char *cell = __cell(&array->rows, x, y, 0);
    if (toArray)
        return __copy_rows(cell, array->rows.pitch, 0, other, pitch, 0, width, height, 1, kind,
                           stream, async);
    return __copy_rows(other, pitch, 0, cell, array->rows.pitch, 0, width, height, 1, kind, stream,
                       async);
}

/* Plain bytes run on from one row of the array into the next. */
__api__ __copy_run(cudaArray_const_t array, size_t x, size_t y, void *other, size_t size, int kind,
                   bool toArray, cudaStream_t stream, bool async)
{
    size_t row = array->rows.xsize;
    cudaError_t error = cudaSuccess;
    for (size_t done = 0, width, height; done < size && !error;
         done += width * height, x = 0, y += height) {
        width = x < row && row - x < size - done ? row - x : size - done;
        height = width == row ? (size - done) / row : 1;
        error = __copy_array(array, x, y, (char *)other + done, width, width, height, kind, toArray,
                             stream, async);
    }
    return error;
}

__TWINS(, cudaMemcpy3D, (const cudaMemcpy3DParms *how), __copy_3d, how)
__TWINS(, cudaMemcpy2DToArray,
        (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
         size_t height, cudaMemcpyKind kind),
        __copy_array, to, x, y, (void *)from, pitch, width, height, kind, true)
__TWINS(, cudaMemcpy2DFromArray,
        (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
         size_t height, cudaMemcpyKind kind),
        __copy_array, from, x, y, to, pitch, width, height, kind, false)
__TWINS(, cudaMemcpyToArray,
        (cudaArray_t to, size_t x, size_t y, const void *from, size_t size, cudaMemcpyKind kind),
        __copy_run, to, x, y, (void *)from, size, kind, true)
__TWINS(, cudaMemcpyFromArray,
        (void *to, cudaArray_const_t from, size_t x, size_t y, size_t size, cudaMemcpyKind kind),
        __copy_run, from, x, y, to, size, kind, false)

/* Read by src/system/runtime/textures.c. */
struct __texture_request {
    void *data;
    size_t pitch;
    cudaExtent size;
    int layout;
    cudaChannelFormatDesc format;
    cudaTextureDesc how;
};
cudaError_t __create_texture(cudaTextureObject_t *to, const __texture_request *request)
    __trap__("cudaCreateTextureObject");
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) __trap__;

__api__ cudaCreateTextureObject(cudaTextureObject_t *to, const cudaResourceDesc *resource,
                                const cudaTextureDesc *how, const struct cudaResourceViewDesc *view)
{
    __texture_request request;
    memset(&request, 0, sizeof request);
    request.how = *how;
    if (resource->resType == cudaResourceTypeLinear) {
        size_t texel = __texel_bytes(&resource->res.linear.desc);
        request.data = resource->res.linear.devPtr;
        request.size.width = texel ? resource->res.linear.sizeInBytes / texel : 0;
        request.format = resource->res.linear.desc;
    } else if (resource->resType == cudaResourceTypePitch2D) {
        request.data = resource->res.pitch2D.devPtr;
        request.pitch = resource->res.pitch2D.pitchInBytes;
        request.size =
            make_cudaExtent(resource->res.pitch2D.width, resource->res.pitch2D.height, 0);
        request.layout = 1;
        request.format = resource->res.pitch2D.desc;
    } else if (resource->resType == cudaResourceTypeArray && resource->res.array.array) {
        cudaArray_t array = resource->res.array.array;
        request.data = array->rows.ptr;
        request.pitch = array->rows.pitch;
        request.size = array->extent;
        request.layout = 2;
        request.format = array->format;
    } else {
        return __refuse("cudaCreateTextureObject", cudaErrorInvalidValue,
                        "the resource names no array, linear or pitched memory");
    }
    return __create_texture(to, &request);
}

/* A read always gives four channels of 32 bits, from which a texel of the asked type is taken. */
struct __texel {
    unsigned x, y, z, w;
};
__device__ __texel __read(cudaTextureObject_t, int index) __instruction__("tex.index.v4.u32");
__device__ __texel __read_1d(cudaTextureObject_t, float x) __instruction__("tex.1d.v4.u32");
__device__ __texel __read_2d(cudaTextureObject_t, float x, float y)
    __instruction__("tex.2d.v4.u32");
__device__ __texel __read_3d(cudaTextureObject_t, float x, float y, float z)
    __instruction__("tex.3d.v4.u32");

#define __TEXELS(Scalar, vector, Kind, from_bits)                                        \
    __device_inline__ void __take(Scalar *to, __texel t) { *to = from_bits(t.x); }       \
    __device_inline__ void __take(vector##1 * to, __texel t) { to->x = from_bits(t.x); } \
    __device_inline__ void __take(vector##2 * to, __texel t)                             \
    {                                                                                    \
        to->x = from_bits(t.x);                                                          \
        to->y = from_bits(t.y);                                                          \
    }                                                                                    \
    __device_inline__ void __take(vector##4 * to, __texel t)                             \
    {                                                                                    \
        to->x = from_bits(t.x);                                                          \
        to->y = from_bits(t.y);                                                          \
        to->z = from_bits(t.z);                                                          \
        to->w = from_bits(t.w);                                                          \
    }                                                                                    \
    inline int __channel(Scalar *, cudaChannelFormatKind *kind)                          \
    {                                                                                    \
        *kind = cudaChannelFormatKind##Kind;                                             \
        return sizeof(Scalar);                                                           \
    }
__TEXELS(float, float, Float, __uint_as_float)
__TEXELS(int, int, Signed, (int))
__TEXELS(unsigned, uint, Unsigned, (unsigned))
__TEXELS(short, short, Signed, (short))
__TEXELS(unsigned short, ushort, Unsigned, (unsigned short))
__TEXELS(signed char, char, Signed, (signed char))
__TEXELS(unsigned char, uchar, Unsigned, (unsigned char))
__device_inline__ void __take(char *to, __texel t) { *to = (char)t.x; }
inline int __channel(char *, cudaChannelFormatKind *kind)
{
    *kind = cudaChannelFormatKindSigned;
    return 1;
}
template <class Vector> int __channel(Vector *vector, cudaChannelFormatKind *kind)
{
    return __channel(&vector->x, kind);
}

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc()
{
    T texel;
    cudaChannelFormatKind kind;
    int bytes = __channel(&texel, &kind), count = sizeof(T) / bytes, bits = 8 * bytes;
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, kind);
}

#define __TEXTURE_READ(name, read, parameters, ...)                                               \
    template <class T> __device_inline__ T name(cudaTextureObject_t texture, __UNWRAP parameters) \
    {                                                                                             \
        T value;                                                                                  \
        __take(&value, read(texture, __VA_ARGS__));                                               \
        return value;                                                                             \
    }                                                                                             \
    template <class T>                                                                            \
    __device_inline__ void name(T *to, cudaTextureObject_t texture, __UNWRAP parameters)          \
    {                                                                                             \
        __take(to, read(texture, __VA_ARGS__));                                                   \
    }
__TEXTURE_READ(tex1Dfetch, __read, (int index), index)
__TEXTURE_READ(tex1D, __read_1d, (float x), x)
__TEXTURE_READ(tex2D, __read_2d, (float x, float y), x, y)
__TEXTURE_READ(tex3D, __read_3d, (float x, float y, float z), x, y, z)
