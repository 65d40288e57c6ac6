/* Makes texture objects. The header keeps the arrays, and packs all descriptions into one struct.
 */
#include "system/runtime/call.h"
#include "system/streams/order.h"
#include "system/streams/queue.h"

/* As cudaChannelFormatKind. */
enum { CHANNEL_SIGNED, CHANNEL_UNSIGNED, CHANNEL_FLOAT };
/* What cudaDeviceProp reports as textureAlignment and texturePitchAlignment. */
enum { TEXTURE_ALIGNMENT = 512, PITCH_ALIGNMENT = 32 };

/* The header's __texture_request. */
typedef struct {
    Address address;
    uint64_t pitch, size[3];
    int layout;
    int bits[4], kind;
    int address_modes[3], is_filtered, reads_normalised, is_srgb;
    float border[4];
    int is_normalised;
} TextureRequest;

static ValueType channel_type(int kind, int bits)
{
    if (kind == CHANNEL_FLOAT)
        return bits == 32 ? VALUE_F32 : VALUE_NONE;
    if (kind != CHANNEL_SIGNED && kind != CHANNEL_UNSIGNED)
        return VALUE_NONE;
    bool is_signed = kind == CHANNEL_SIGNED;
    switch (bits) {
    case 8: return is_signed ? VALUE_S8 : VALUE_U8;
    case 16: return is_signed ? VALUE_S16 : VALUE_U16;
    case 32: return is_signed ? VALUE_S32 : VALUE_U32;
    default: return VALUE_NONE;
    }
}

static CudaError check_format(Runtime *runtime, const Texture *texture)
{
    bool is_float = texture->channel == VALUE_F32;
    if (texture->channel == VALUE_NONE || texture->channels == 3)
        return refuse(runtime, CUDA_INVALID_CHANNEL,
                      "a texel has 1, 2 or 4 channels: floats, or integers of 8, 16 or 32 bits");
    if (texture->reads_normalised && value_bytes(texture->channel) > 2)
        return refuse(runtime, CUDA_INVALID_NORM,
                      "cudaReadModeNormalizedFloat needs integers of 8 or 16 bits");
    if (texture->is_filtered && !is_float && !texture->reads_normalised)
        return refuse(runtime, CUDA_INVALID_FILTER, "only floats can be filtered");
    return CUDA_SUCCESS;
}

static CudaError check_memory(Runtime *runtime, const Texture *texture)
{
    const Allocation *allocation = memory_find(runtime->hardware->memory, texture->address);
    if (!allocation || allocation->is_freed || allocation->kind == MEMORY_HOST)
        return refuse(runtime, CUDA_INVALID_VALUE, "the texture's data is not in GPU memory");
    if ((texture->address - allocation->address) % TEXTURE_ALIGNMENT)
        return refuse(runtime, CUDA_INVALID_VALUE, "the data must be aligned to %d bytes",
                      TEXTURE_ALIGNMENT);
    if (texture->layout == TEXTURE_PITCHED && texture->pitch % PITCH_ALIGNMENT)
        return refuse(runtime, CUDA_INVALID_VALUE,
                      "the pitch, %llu, is no multiple of %d bytes; use cudaMallocPitch",
                      (unsigned long long)texture->pitch, PITCH_ALIGNMENT);
    if (texture->size[0] == 0 || (texture->layout == TEXTURE_PITCHED && texture->size[1] == 0))
        return refuse(runtime, CUDA_INVALID_VALUE, "the texture has no texels");
    return CUDA_SUCCESS;
}

/* (cudaTextureObject_t *object, const __texture_request *request) */
static CudaError create_object(Runtime *runtime, const uint64_t *arguments)
{
    TextureRequest request;
    if (!host_lane_read(runtime->hardware->host.main.lane, arguments[1], &request, sizeof request))
        return CUDA_INVALID_VALUE;
    Texture texture;
    memset(&texture, 0, sizeof texture);
    texture.address = request.address;
    texture.pitch = request.pitch;
    texture.layout = (TextureLayout)CLAMP(request.layout, TEXTURE_LINEAR, TEXTURE_ARRAY);
    texture.channel = channel_type(request.kind, request.bits[0]);
    for (int i = 0; i < COUNT_OF(request.bits); i++) {
        texture.channels += request.bits[i] != 0;
        texture.border[i] = request.border[i];
    }
    for (int i = 0; i < COUNT_OF(request.size); i++) {
        texture.size[i] = (int)MINIMUM(request.size[i], INT32_MAX);
        texture.address_modes[i] = (TextureAddressMode)(request.address_modes[i] & TEXTURE_BORDER);
    }
    texture.is_filtered = request.is_filtered && texture.layout != TEXTURE_LINEAR;
    texture.is_normalised = request.is_normalised;
    texture.reads_normalised = request.reads_normalised;
    CudaError error = check_format(runtime, &texture);
    if (error || (error = check_memory(runtime, &texture)))
        return error;
    return give_word(runtime, arguments[0], texture_create(runtime->hardware->memory, &texture));
}

uint64_t runtime_create_texture(Runtime *runtime, const Texture *texture)
{
    runtime->call_name = "cudaCreateTextureObject";
    return check_format(runtime, texture) ? 0 : texture_create(runtime->hardware->memory, texture);
}

static CudaError destroy_object(Runtime *runtime, const uint64_t *arguments)
{
    /* Kernels that are still queued may read it. */
    if (host_retry_after(
            runtime->streams,
            device_unfinished(runtime->streams, runtime->hardware->host.current_device)))
        return CUDA_SUCCESS;
    if (arguments[0] && !texture_destroy(runtime->hardware->memory, arguments[0]))
        return refuse(runtime, CUDA_INVALID_VALUE, "there is no such texture object");
    return CUDA_SUCCESS;
}

const RuntimeCall texture_calls[] = {
    {"cudaCreateTextureObject", create_object},
    {"cudaDestroyTextureObject", destroy_object},
    {0},
};
