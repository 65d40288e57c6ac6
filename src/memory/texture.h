/* Texture objects: a view of device memory that turns coordinates into filtered values. */
#pragma once

#include "memory/memory.h"

typedef enum { TEXTURE_LINEAR, TEXTURE_PITCHED, TEXTURE_ARRAY } TextureLayout;

/* As cudaTextureAddressMode. Wrap and mirror need normalised coordinates, and else clamp. */
typedef enum { TEXTURE_WRAP, TEXTURE_CLAMP, TEXTURE_MIRROR, TEXTURE_BORDER } TextureAddressMode;

/* Every layout is stored row after row, so an array is copied like pitched memory. Only the
 * addresses that the caches see show an array's tiles. */
typedef struct Texture {
    Address address;
    uint64_t pitch; /* Bytes from one row to the next; a slice is `height` rows. */
    TextureLayout layout;
    int size[3];       /* Width, height and depth in texels; 0 for an unused dimension. */
    ValueType channel; /* An integer of up to 32 bits, or VALUE_F32. */
    int channels;      /* 1, 2 or 4. */
    TextureAddressMode address_modes[3];
    float border[4];
    bool is_filtered;      /* cudaFilterModeLinear */
    bool is_normalised;    /* Coordinates run from 0 to 1. */
    bool reads_normalised; /* cudaReadModeNormalizedFloat */
    bool is_destroyed;
} Texture;

/* Returns the value of a cudaTextureObject_t, which is never 0. */
uint64_t texture_create(Memory *memory, const Texture *texture);
/* False if there is no such object. */
bool texture_destroy(Memory *memory, uint64_t object);
/* NULL if there never was such an object. */
const Texture *texture_find(const Memory *memory, uint64_t object);

typedef struct Texel {
    uint32_t channels[4];
    Address address;   /* Of the first texel read, as the caches see it. */
    Address stored_at; /* Where that texel really lies; 0 for the border. */
} Texel;

/* `coordinates` are f32 bit patterns; with 0 dimensions the first is an s32 index. False if the
 * texture's memory cannot be read. */
bool texture_sample(const Memory *memory, int device, const Texture *texture, int dimensions,
                    const uint32_t coordinates[3], Texel *texel);
int texture_texel_bytes(const Texture *texture);
/* Which texel, counted row after row, the caches see at `address`; NONE if it is none of these. */
int64_t texture_texel_at(const Texture *texture, Address address);
