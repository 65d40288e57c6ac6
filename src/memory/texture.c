/* Texture fetching, as the appendix of that name in the CUDA C++ Programming Guide defines it. */
#include "isa/operations.h"
#include "memory/region.h"

enum {
    WEIGHT_STEPS = 256, /* The hardware keeps 8 bits of a filter's weights. */
    /* An array is laid out in tiles of one cache line, each of four sectors. */
    SECTOR_WIDTH = 16, /* bytes */
    SECTOR_ROWS = 2,
    TILE_WIDTH = 2 * SECTOR_WIDTH,
    TILE_ROWS = 2 * SECTOR_ROWS,
};

uint64_t texture_create(Memory *memory, const Texture *texture)
{
    heap_push(memory->heap, &memory->textures, *texture);
    return memory->textures.count;
}

const Texture *texture_find(const Memory *memory, uint64_t object)
{
    return object - 1 < (uint64_t)memory->textures.count ? &memory->textures.items[object - 1]
                                                         : NULL;
}

bool texture_destroy(Memory *memory, uint64_t object)
{
    const Texture *texture = texture_find(memory, object);
    if (!texture || texture->is_destroyed)
        return false;
    memory->textures.items[object - 1].is_destroyed = true;
    return true;
}

int texture_texel_bytes(const Texture *texture)
{
    return texture->channels * value_bytes(texture->channel);
}

static int64_t extent(const Texture *texture, int axis)
{
    return MAXIMUM(texture->size[axis], 1);
}

/* The texel that stands in for number `index`; NONE for the border. */
static int64_t apply_address_mode(const Texture *texture, int axis, int64_t index)
{
    int64_t size = extent(texture, axis);
    TextureAddressMode mode = texture->address_modes[axis];
    if (index >= 0 && index < size)
        return index;
    if (mode == TEXTURE_BORDER || texture->layout == TEXTURE_LINEAR)
        return NONE;
    if (mode == TEXTURE_CLAMP || !texture->is_normalised)
        return CLAMP(index, 0, size - 1);
    int64_t period = mode == TEXTURE_MIRROR ? 2 * size : size;
    int64_t phase = (index % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

static Address tiled_address(const Texture *texture, uint64_t byte, uint64_t row)
{
    uint64_t tile = row / TILE_ROWS * DIVIDE_UP(texture->pitch, TILE_WIDTH) + byte / TILE_WIDTH;
    uint64_t sector = 4 * tile + row / SECTOR_ROWS % 2 * 2 + byte / SECTOR_WIDTH % 2;
    return texture->address + (sector * SECTOR_ROWS + row % SECTOR_ROWS) * SECTOR_WIDTH +
           byte % SECTOR_WIDTH;
}

static bool is_tiled(const Texture *texture)
{
    return texture->layout == TEXTURE_ARRAY && texture->size[1] > 1;
}

int64_t texture_texel_at(const Texture *texture, Address address)
{
    uint64_t offset = address - texture->address, byte = offset, row = 0;
    if (is_tiled(texture)) {
        uint64_t sector = offset / SECTOR_WIDTH / SECTOR_ROWS, tile = sector / 4,
                 across = DIVIDE_UP(texture->pitch, TILE_WIDTH);
        byte = tile % across * TILE_WIDTH + sector % 2 * SECTOR_WIDTH + offset % SECTOR_WIDTH;
        row = tile / across * TILE_ROWS + sector / 2 % 2 * SECTOR_ROWS +
              offset / SECTOR_WIDTH % SECTOR_ROWS;
    } else if (texture->pitch) {
        byte = offset % texture->pitch;
        row = offset / texture->pitch;
    }
    uint64_t x = byte / texture_texel_bytes(texture), width = extent(texture, 0);
    bool is_inside = x < width && row < (uint64_t)(extent(texture, 1) * extent(texture, 2));
    return is_inside ? (int64_t)(row * width + x) : NONE;
}

static uint32_t channel_value(const Texture *texture, const uint8_t *bytes)
{
    int size = value_bytes(texture->channel), unused = 32 - 8 * size;
    bool is_signed = value_is_signed(texture->channel);
    uint32_t bits = 0;
    memcpy(&bits, bytes, size);
    if (size == 4)
        return bits;
    int32_t value = is_signed ? (int32_t)(bits << unused) >> unused : (int32_t)bits;
    if (!texture->reads_normalised)
        return value;
    return F32_bits(fmaxf((float)value / (float)(UINT32_MAX >> (unused + is_signed)), -1));
}

static bool fetch(const Memory *memory, int device, const Texture *texture, const int64_t index[3],
                  Texel *texel)
{
    *texel = (Texel){.address = texture->address};
    int64_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = apply_address_mode(texture, axis, index[axis]);
        if (at[axis] == NONE) {
            if (texture->layout != TEXTURE_LINEAR)
                memcpy(texel->channels, texture->border, sizeof texel->channels);
            return true;
        }
    }
    int size = texture_texel_bytes(texture);
    uint64_t byte = at[0] * size, row = at[2] * extent(texture, 1) + at[1];
    Address address = texture->address + row * texture->pitch + byte;
    texel->address = is_tiled(texture) ? tiled_address(texture, byte, row) : address;
    texel->stored_at = address;
    uint8_t bytes[sizeof texel->channels];
    if (size > (int)sizeof bytes || !memory_read(memory, device, address, bytes, size))
        return false;
    for (int i = 0; i < texture->channels; i++)
        texel->channels[i] = channel_value(texture, bytes + i * value_bytes(texture->channel));
    return true;
}

/* A corner's share. In a plane, an H100 rounds the far corner's to a whole step and gives the
 * others what is left along each axis. */
static double corner_weight(int corner, const double weights[3])
{
    double x = weights[0], y = weights[1];
    double both = floor(x * y * WEIGHT_STEPS + 0.5) / WEIGHT_STEPS;
    const double in_plane[] = {1 - x - y + both, x - both, y - both, both};
    return in_plane[corner & 3] * (corner & 4 ? weights[2] : 1 - weights[2]);
}

/* Blends the texels at the corners of the cell whose lowest corner is `index`. Unsigned integers
 * that are read as fractions are blended with 16 bits. */
static bool filter(const Memory *memory, int device, const Texture *texture, int dimensions,
                   const int64_t index[3], const double weights[3], Texel *texel)
{
    bool is_16_bits = texture->reads_normalised && !value_is_signed(texture->channel) &&
                      !value_is_float(texture->channel);
    double sums[4] = {0};
    for (int corner = (1 << dimensions) - 1; corner >= 0; corner--) {
        int64_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = index[axis] + (corner >> axis & 1);
        if (!fetch(memory, device, texture, at, texel))
            return false;
        double weight = corner_weight(corner, weights);
        for (int i = 0; weight > 0 && i < 4; i++) {
            double value = F32_from(texel->channels[i]);
            sums[i] += weight * (is_16_bits ? round(value * UINT16_MAX) : value);
        }
    }
    for (int i = 0; i < 4; i++)
        texel->channels[i] = F32_bits((float)(is_16_bits ? round(sums[i]) / UINT16_MAX : sums[i]));
    return true;
}

bool texture_sample(const Memory *memory, int device, const Texture *texture, int dimensions,
                    const uint32_t coordinates[3], Texel *texel)
{
    int64_t index[3] = {(int32_t)coordinates[0]};
    double weights[3] = {0};
    bool is_filtered = texture->is_filtered && dimensions > 0;
    for (int axis = 0; axis < dimensions; axis++) {
        float x = F32_from(coordinates[axis]);
        if (texture->is_normalised)
            x *= (float)extent(texture, axis);
        double position = isnan(x) ? 0 : CLAMP(x, -1e12, 1e12);
        if (is_filtered)
            position = floor((position - 0.5) * WEIGHT_STEPS + 0.5) / WEIGHT_STEPS;
        index[axis] = (int64_t)floor(position);
        weights[axis] = position - floor(position);
    }
    return is_filtered ? filter(memory, device, texture, dimensions, index, weights, texel)
                       : fetch(memory, device, texture, index, texel);
}
