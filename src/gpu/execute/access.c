/* Loads and stores at speed, where every lane falls in one stretch of our own memory: a block's
 * shared memory, a warp's local memory, or a page.
 *
 * The addresses are reduced to a shape: how far each lane's lies from the first one's. Two
 * comparisons then check them all, and eight lanes that read one word, or eight words in a row, are
 * served as one. Accesses that differ only in their offsets, as in an unrolled loop, share a shape.
 * All other accesses, and all bad ones, go to lane_access.c. */
#include "gpu/execute/handlers.h"
#include "gpu/execute/meter.h"

enum {
    GROUP_LANES = 8, /* The words in one AVX2 register. */
    GROUPS = ROW_LANES / GROUP_LANES,
    FEW_LANES = 16,
};

typedef uint32_t Group __attribute__((vector_size(4 * GROUP_LANES), aligned(4), may_alias));

/* What is true of some lane. */
enum { IS_FAR = 1, IS_NOT_SAME = 2, IS_NOT_CONSECUTIVE = 4 };

typedef struct {
    uint8_t *bytes;
    uint64_t start, size; /* As the program addresses it. */
    uint32_t lane_stride; /* Of local memory. */
} MappedBytes;

/* Lanes that are switched off count as the leader, which is one that is on. */
ALWAYS_INLINE uint32_t measure_distances(const uint32_t *row, bool is_wide, RowMask lanes,
                                         int leader, AddressShape *shape)
{
    const Group *low = (const Group *)row, *bits = (const Group *)lane_bits;
    const Group words = {0, 4, 8, 12, 16, 20, 24, 28};
    Group far = {0}, not_same = {0}, not_consecutive = {0};
#pragma GCC unroll 4
    for (int i = 0; i < GROUPS; i++) {
        Group distances = low[i] - row[leader];
        Group stray = {0};
        if (is_wide)
            stray = low[GROUPS + i] ^ row[ROW_LANES + leader];
        if (lanes != UINT32_MAX) {
            Group is_on = (Group)((bits[i] & lanes) != 0);
            distances &= is_on;
            stray &= is_on;
        }
        Group from_head =
            distances - __builtin_shufflevector(distances, distances, 0, 0, 0, 0, 0, 0, 0, 0);
        far |= stray;
        not_same |= from_head;
        not_consecutive |= from_head ^ words;
        ((Group *)shape->distances)[i] = distances;
    }
    /* Each flag is kept inverted, so that three ANDs can fold the eight lanes into one. */
    Group flags = ((Group)(far == 0) & IS_FAR) | ((Group)(not_same == 0) & IS_NOT_SAME) |
                  ((Group)(not_consecutive == 0) & IS_NOT_CONSECUTIVE);
    flags &= __builtin_shufflevector(flags, flags, 4, 5, 6, 7, 0, 1, 2, 3);
    flags &= __builtin_shufflevector(flags, flags, 2, 3, 0, 1, 6, 7, 4, 5);
    return ~(flags[0] & flags[1]);
}

ALWAYS_INLINE void measure_extent(AddressShape *shape, int stride)
{
    int32_t least = 0, most = 0, bits = 0;
    for (int lane = 0; lane < ROW_LANES; lane += stride) {
        least = MINIMUM(least, shape->distances[lane]);
        most = MAXIMUM(most, shape->distances[lane]);
        bits |= shape->distances[lane];
    }
    shape->least = least;
    shape->most = most;
    shape->bits = bits;
}

ALWAYS_INLINE bool knows_shape(const WarpStep *step, const Op *op)
{
    return op->shares_shape && step->known_shapes >> op->shape_slot & 1;
}

ALWAYS_INLINE const AddressShape *shape_of(WarpStep *step, const Op *op, RowMask lanes, int leader)
{
    AddressShape *shape = &step->shapes[op->shape_slot];
    if (knows_shape(step, op))
        return shape;
    step->known_shapes |= 1u << op->shape_slot;
    const uint32_t *row = step_row(step, op->operands[0]);
    shape->flags = op->has_wide_address ? measure_distances(row, true, lanes, leader, shape)
                                        : measure_distances(row, false, lanes, leader, shape);
    /* Where every group is regular, its first lane speaks for the rest. */
    if ((shape->flags & IS_NOT_SAME) && (shape->flags & IS_NOT_CONSECUTIVE))
        measure_extent(shape, 1);
    else
        measure_extent(shape, GROUP_LANES);
    if (!(shape->flags & IS_NOT_CONSECUTIVE)) {
        shape->most += 4 * (GROUP_LANES - 1);
        shape->bits |= 4;
    }
    return shape;
}

/* Where the leader's address lies; with no bytes if that is not simple. */
ALWAYS_INLINE MappedBytes find_stretch(const WarpStep *step, const Op *op, Address address)
{
    const ThreadBlock *block = step->warp->block;
    if (address - WINDOW_SHARED < WINDOW_BYTES) {
        uint32_t start = op->shared_start, end = MINIMUM(op->shared_end, (U32)block->shared_bytes);
        return start < end ? (MappedBytes){.bytes = block->shared + start,
                                           .start = WINDOW_SHARED + start,
                                           .size = end - start}
                           : (MappedBytes){0};
    }
    if (address - WINDOW_LOCAL < WINDOW_BYTES) {
        const WarpCore *core = step->warp->core;
        if (!core->local)
            return (MappedBytes){0};
        const WarpCall *call = step->call;
        uint32_t start = op->local_end ? call->frame + op->local_start : 0;
        uint32_t end = call->frame +
                       (op->local_end ? op->local_end : (U32)call->decoded->function->frame_bytes);
        return (MappedBytes){.bytes = core->local + (size_t)step->first_lane * core->local_stride +
                                      start,
                             .start = WINDOW_LOCAL + start,
                             .size = end - start,
                             .lane_stride = core->local_stride};
    }
    const Region *region = op->region;
    uint64_t offset = address - region->address;
    if (offset >= region->live_size)
        return (MappedBytes){0};
    return (MappedBytes){.bytes = page_bytes(region_page(region, step->executor->device, offset),
                                             op->mode == MODE_WRITE),
                         .start = address - offset % PAGE_BYTES,
                         .size = region_page_bytes(region, offset)};
}

/* Where every group is regular, and lies in one sector, its first lane speaks for the rest. */
ALWAYS_INLINE void meter_shape(Meter *meter, const Op *op, const AddressShape *shape,
                               Address address)
{
    Address addresses[ROW_LANES], offsets = 0;
    for (int group = 0; group < GROUPS; group++)
        offsets |= addresses[group] = address + shape->distances[group * GROUP_LANES];
    if (!(shape->flags & IS_NOT_SAME)) {
        meter->touch(meter, op, addresses, GROUPS, op->access_bytes);
    } else if (!(shape->flags & IS_NOT_CONSECUTIVE) && offsets % sizeof(Group) == 0) {
        meter->touch(meter, op, addresses, GROUPS, sizeof(Group));
    } else {
        for (int lane = 0; lane < ROW_LANES; lane++)
            addresses[lane] = address + shape->distances[lane];
        meter->touch(meter, op, addresses, ROW_LANES, op->access_bytes);
    }
}

ALWAYS_INLINE void count_global(WarpStep *step, const Op *op, const AddressShape *shape,
                                Address address)
{
    int sectors = GROUPS;
    if (shape->flags & IS_NOT_CONSECUTIVE)
        sectors = MINIMUM(((shape->most - shape->least) >> TALLY_SECTOR_SHIFT) + 1, ROW_LANES);
    step->engine->tally.global_requests++;
    step->engine->tally.global_sectors += sectors;
    if (step->engine->is_fast)
        region_note_touch(step->executor->memory, step->executor->device, address + shape->least,
                          shape->most - shape->least + op->access_bytes, op->mode == MODE_WRITE);
    if (meter_wants_touches(step->engine->meter))
        meter_shape(step->engine->meter, op, shape, address);
}

/* Each lane has local memory of its own, so equal addresses lie a stride apart. */
static const AddressShape *spread_over_lanes(WarpStep *step, const AddressShape *shape,
                                             uint32_t stride)
{
    AddressShape *spread = &step->shapes[SCRATCH_SHAPE];
    for (int lane = 0; lane < ROW_LANES; lane++)
        spread->distances[lane] = shape->distances[lane] + lane * (int32_t)stride;
    spread->flags = IS_NOT_SAME | IS_NOT_CONSECUTIVE;
    return spread;
}

/* Returns the bytes that the shape's distances count from, or NULL if the access is not simple. */
ALWAYS_INLINE uint8_t *plan_access(WarpStep *step, const Op *op, RowMask lanes,
                                   const AddressShape **plan)
{
    int leader = first_lane(lanes);
    const AddressShape *shape = *plan = shape_of(step, op, lanes, leader);
    Address address = step_address(step, op, leader);
    MappedBytes stretch = find_stretch(step, op, address);
    int64_t first = (int64_t)(address - stretch.start);
    if (!stretch.bytes || (shape->flags & IS_FAR) || first + shape->least < 0 ||
        first + shape->most + op->access_bytes > (int64_t)stretch.size ||
        ((address | shape->bits) & (op->access_bytes - 1)))
        return NULL;
    step->engine->tally.requests++;
    if (stretch.lane_stride)
        *plan = spread_over_lanes(step, shape, stretch.lane_stride);
    else if (address >= FIRST_ALLOCATION || address < WINDOW_CONSTANT)
        count_global(step, op, shape, address);
    return stretch.bytes + first;
}

ALWAYS_INLINE uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* A vector load, a broadcast or a gather, as the shape allows. */
ALWAYS_INLINE void load_words(uint32_t *row, const uint8_t *bytes, const AddressShape *shape)
{
    Group *groups = (Group *)row;
    if (!(shape->flags & IS_NOT_CONSECUTIVE)) {
#pragma GCC unroll 4
        for (int i = 0; i < GROUPS; i++)
            groups[i] = *(const Group *)(bytes + shape->distances[i * GROUP_LANES]);
    } else if (!(shape->flags & IS_NOT_SAME)) {
#pragma GCC unroll 4
        for (int i = 0; i < ROW_LANES; i += GROUP_LANES) {
            uint32_t word = word_at(bytes + shape->distances[i]);
            for (int lane = 0; lane < GROUP_LANES; lane++)
                row[i + lane] = word;
        }
    } else {
#pragma GCC unroll 8
        for (int lane = 0; lane < ROW_LANES; lane++)
            row[lane] = word_at(bytes + shape->distances[lane]);
    }
}

static void load_narrow(uint32_t *row, const uint8_t *bytes, const AddressShape *shape,
                        const Op *op)
{
    ValueType type = op->instruction->type;
    for (int lane = 0; lane < ROW_LANES; lane++) {
        const uint8_t *at = bytes + shape->distances[lane];
        row[lane] = value_extend(type, op->element_bytes == 1 ? at[0] : at[0] | at[1] << 8);
    }
}

ALWAYS_INLINE bool load(WarpStep *step, Op *op, RowMask lanes)
{
    const AddressShape *shape;
    const uint8_t *bytes = plan_access(step, op, lanes, &shape);
    if (!bytes)
        return execute_access_by_lane(step, op, lanes);
    _Alignas(32) uint32_t values[ROW_LANES];
    for (int i = 0; i < op->piece_count; i++, bytes += op->piece_bytes) {
        uint32_t *result = step_row(step, op->pieces[i]);
        uint32_t *row = lanes == step->whole ? result : values;
        if (op->piece_bytes == 4)
            load_words(row, bytes, shape);
        else
            load_narrow(row, bytes, shape, op);
        if (row == values)
            step->engine->loops->blend(result, values, lanes);
    }
    return true;
}

ALWAYS_INLINE bool store(WarpStep *step, Op *op, RowMask lanes)
{
    const AddressShape *shape;
    uint8_t *bytes = plan_access(step, op, lanes, &shape);
    if (!bytes)
        return execute_access_by_lane(step, op, lanes);
    step->engine->changes++;
    for (int i = 0; i < op->piece_count; i++, bytes += op->piece_bytes) {
        const uint32_t *row = step_row(step, op->pieces[i]);
        if (op->piece_bytes < 4) {
            each_lane (lane, lanes)
                memcpy(bytes + shape->distances[lane], &row[lane], op->piece_bytes == 1 ? 1 : 2);
        } else if (lanes == UINT32_MAX && !(shape->flags & IS_NOT_CONSECUTIVE)) {
            for (int group = 0; group < GROUPS; group++)
                *(Group *)(bytes + shape->distances[group * GROUP_LANES]) =
                    ((const Group *)row)[group];
        } else {
            each_lane (lane, lanes)
                memcpy(bytes + shape->distances[lane], &row[lane], 4);
        }
    }
    return true;
}

/* Whole words of shared memory, from `least` to `most` bytes away from a lane's address. */
ALWAYS_INLINE uint8_t *shared_words(const WarpStep *step, const Op *op, int lane, int64_t least,
                                    int64_t most, uint32_t bits)
{
    const ThreadBlock *block = step->warp->block;
    uint32_t offset = step_row(step, op->operands[0])[lane] + (uint32_t)op->offset;
    bool fits =
        offset + least >= op->shared_start &&
        offset + most + op->access_bytes <= MINIMUM(op->shared_end, (U32)block->shared_bytes);
    return fits && !((offset | bits) & (op->access_bytes - 1)) ? block->shared + offset : NULL;
}

/* The inner loop of a tiled kernel: a whole warp loads in a shape that is known already. */
ALWAYS_INLINE bool load_shared_again(WarpStep *step, const Op *op, RowMask lanes)
{
    if (lanes != step->whole || !knows_shape(step, op))
        return false;
    const AddressShape *shape = &step->shapes[op->shape_slot];
    const uint8_t *bytes =
        shared_words(step, op, first_lane(lanes), shape->least, shape->most, shape->bits);
    if (!bytes)
        return false;
    step->engine->tally.requests++;
    for (int i = 0; i < op->piece_count; i++)
        load_words(step_register(step, (int)op->pieces[i].word), bytes + 4 * i, shape);
    return true;
}

/* The tail of a reduction: so few lanes that a shape would cost more than it saves. */
ALWAYS_INLINE bool move_few_shared(WarpStep *step, Op *op, RowMask lanes, bool is_store)
{
    uint32_t *row = step_row(step, op->pieces[0]);
    step->known_shapes &= ~(1u << op->shape_slot);
    step->engine->tally.requests++;
    step->engine->changes += is_store;
    each_lane (lane, lanes) {
        uint8_t *bytes = shared_words(step, op, lane, 0, 0, 0);
        if (!bytes)
            return execute_access_by_lane(step, op, lanes & UINT32_MAX << lane);
        memcpy(is_store ? bytes : (void *)&row[lane], is_store ? (void *)&row[lane] : bytes, 4);
    }
    return true;
}

ALWAYS_INLINE bool is_few(const Op *op, RowMask lanes)
{
    return op->piece_count == 1 && __builtin_popcount(lanes) <= FEW_LANES;
}

/* clang-format off */
#define DEFINE_HANDLERS(cpu, attributes)                                                          \
    attributes __attribute__((noinline)) static bool cpu##_load(WarpStep *step, Op *op, RowMask lanes) \
    {                                                                                             \
        return load(step, op, lanes);                                                             \
    }                                                                                             \
    attributes __attribute__((noinline)) static bool cpu##_store(WarpStep *step, Op *op, RowMask lanes) \
    {                                                                                             \
        return store(step, op, lanes);                                                            \
    }                                                                                             \
    attributes static bool cpu##_load_shared(WarpStep *step, Op *op, RowMask lanes)                   \
    {                                                                                             \
        if (load_shared_again(step, op, lanes))                                                   \
            return true;                                                                          \
        return is_few(op, lanes) ? move_few_shared(step, op, lanes, false)                        \
                                 : cpu##_load(step, op, lanes);                                   \
    }                                                                                             \
    attributes static bool cpu##_store_shared(WarpStep *step, Op *op, RowMask lanes)                  \
    {                                                                                             \
        return is_few(op, lanes) ? move_few_shared(step, op, lanes, true)                         \
                                 : cpu##_store(step, op, lanes);                                  \
    }                                                                                             \
    static const AccessHandlers cpu##_handlers = {cpu##_load, cpu##_store, cpu##_load_shared,     \
                                                  cpu##_store_shared};
DEFINE_HANDLERS(plain, )
DEFINE_HANDLERS(wide, WIDE_VECTORS)
/* clang-format on */

const AccessHandlers *access_handlers(bool is_wide)
{
    return is_wide ? &wide_handlers : &plain_handlers;
}
