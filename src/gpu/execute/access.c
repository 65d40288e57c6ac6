/* Loads and stores at speed. When every lane falls in one stretch of our own memory (a block's
 * shared memory, a warp's local memory, a page) the addresses are checked eight at a time, and
 * eight lanes that read one word, or eight words in a row, are served as one. All other accesses,
 * and all bad ones, go to lane_access.c. */
#include "gpu/execute/engine.h"

enum { GROUP_LANES = 8, GROUPS = ROW_LANES / GROUP_LANES, SECTOR_SHIFT = 5 };

typedef uint32_t Group __attribute__((vector_size(4 * GROUP_LANES), aligned(4), may_alias));

/* What is true of some lane. */
enum { IS_OUTSIDE = 1, IS_NOT_SAME = 2, IS_NOT_CONSECUTIVE = 4 };

typedef struct {
    uint8_t *bytes;
    uint64_t start, size; /* As the program addresses it. */
    uint32_t lane_stride; /* Of local memory. */
} Stretch;

typedef struct {
    Group offsets[GROUPS]; /* Into the stretch. */
    uint32_t flags;
} Plan;

ALWAYS_INLINE uint32_t plan_offset(const Plan *plan, int lane)
{
    return ((const uint32_t *)plan->offsets)[lane];
}

/* Lanes that are switched off get the offset of `leader`, which is one that is on. */
ALWAYS_INLINE void make_plan(const Step *step, const Op *op, RowMask lanes, int leader,
                             Address address, const Stretch *stretch, Plan *plan)
{
    const uint32_t *row = step_row(step, op->operands[0]);
    const Group *low = (const Group *)row, *bits = (const Group *)lane_bits;
    const Group steps = {0, 1, 2, 3, 4, 5, 6, 7};
    uint32_t first = (uint32_t)(address - stretch->start), shift = first - row[leader];
    uint32_t last = (uint32_t)stretch->size - op->access_bytes;
    Group outside = {0}, not_same = {0}, not_consecutive = {0}, all_bits = {0};
#pragma GCC unroll 4
    for (int i = 0; i < GROUPS; i++) {
        Group offsets = low[i] + shift, head = (Group){0} + (row[i * GROUP_LANES] + shift);
        Group stray = {0};
        if (op->has_wide_address)
            stray = low[GROUPS + i] ^ row[ROW_LANES + leader];
        if (lanes != UINT32_MAX) {
            Group is_on = (Group)((bits[i] & lanes) != 0);
            offsets = (offsets & is_on) | (first & ~is_on);
            stray &= is_on;
        }
        outside |= stray | (Group)(offsets > last);
        all_bits |= offsets;
        not_same |= offsets ^ head;
        not_consecutive |= offsets ^ (head + 4 * steps);
        plan->offsets[i] = offsets;
    }
    outside |= (all_bits | (uint32_t)stretch->start) & (uint32_t)(op->access_bytes - 1);
    Group flags = ((Group)(outside != 0) & IS_OUTSIDE) | ((Group)(not_same != 0) & IS_NOT_SAME) |
                  ((Group)(not_consecutive != 0) & IS_NOT_CONSECUTIVE);
    flags |= __builtin_shufflevector(flags, flags, 4, 5, 6, 7, 0, 1, 2, 3);
    flags |= __builtin_shufflevector(flags, flags, 2, 3, 0, 1, 6, 7, 4, 5);
    plan->flags = flags[0] | flags[1];
    if (stretch->lane_stride) {
        for (uint32_t i = 0; i < GROUPS; i++)
            plan->offsets[i] += (steps + i * GROUP_LANES) * stretch->lane_stride;
        plan->flags |= IS_NOT_SAME | IS_NOT_CONSECUTIVE;
    }
}

/* Where the leader's address lies; with no bytes if that is not simple. */
ALWAYS_INLINE Stretch find_stretch(const Step *step, const Op *op, Address address)
{
    const Block *block = step->warp->block;
    if (address - WINDOW_SHARED < WINDOW_BYTES) {
        uint32_t start = op->shared_start, end = MINIMUM(op->shared_end, (U32)block->shared_bytes);
        return start < end ? (Stretch){block->shared + start, WINDOW_SHARED + start, end - start}
                           : (Stretch){0};
    }
    if (address - WINDOW_LOCAL < WINDOW_BYTES) {
        const WarpCore *core = step->warp->core;
        if (!core->local)
            return (Stretch){0};
        const Call *call = step->call;
        uint32_t start = op->local_end ? call->frame + op->local_start : 0;
        uint32_t end = call->frame +
                       (op->local_end ? op->local_end : (U32)call->routine->function->frame_bytes);
        return (Stretch){core->local + (size_t)step->first_lane * core->local_stride + start,
                         WINDOW_LOCAL + start, end - start, core->local_stride};
    }
    const Region *region = op->region;
    uint64_t offset = address - region->address;
    if (offset >= region->live_size)
        return (Stretch){0};
    return (Stretch){region_page(region, step->executor->device, offset)->bytes,
                     address - offset % PAGE_BYTES, region_page_bytes(region, offset)};
}

ALWAYS_INLINE void count_global(Step *step, const Op *op, const Plan *plan, Address address)
{
    int sectors = 1;
    for (int lane = 1; (plan->flags & IS_NOT_CONSECUTIVE) && lane < ROW_LANES; lane++)
        sectors += (plan_offset(plan, lane) ^ plan_offset(plan, lane - 1)) >> SECTOR_SHIFT != 0;
    step->engine->tally.global_requests++;
    step->engine->tally.global_sectors += plan->flags & IS_NOT_CONSECUTIVE ? sectors : GROUPS;
    if (step->engine->is_fast)
        region_note_touch(step->executor->memory, step->executor->device, address, op->access_bytes,
                          op->instruction->op == OP_STORE);
}

/* Returns the bytes that the plan's offsets count from, or NULL if there is no plan. */
ALWAYS_INLINE uint8_t *plan_access(Step *step, const Op *op, RowMask lanes, Plan *plan)
{
    int leader = first_lane(lanes);
    Address address = step_address(step, op, leader);
    Stretch stretch = find_stretch(step, op, address);
    if (!stretch.bytes || stretch.size < (uint64_t)op->access_bytes)
        return NULL;
    make_plan(step, op, lanes, leader, address, &stretch, plan);
    if (plan->flags & IS_OUTSIDE)
        return NULL;
    step->engine->tally.requests++;
    if (address >= FIRST_ALLOCATION || address < WINDOW_CONSTANT)
        count_global(step, op, plan, address);
    return stretch.bytes;
}

ALWAYS_INLINE uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

ALWAYS_INLINE void load_words(uint32_t *row, const uint8_t *bytes, const Plan *plan)
{
    Group *groups = (Group *)row;
    if (!(plan->flags & IS_NOT_CONSECUTIVE)) {
#pragma GCC unroll 4
        for (int i = 0; i < GROUPS; i++)
            groups[i] = *(const Group *)(bytes + plan->offsets[i][0]);
    } else if (!(plan->flags & IS_NOT_SAME)) {
#pragma GCC unroll 4
        for (int i = 0; i < GROUPS; i++)
            groups[i] = (Group){0} + word_at(bytes + plan->offsets[i][0]);
    } else {
#pragma GCC unroll 8
        for (int lane = 0; lane < ROW_LANES; lane++)
            row[lane] = word_at(bytes + plan_offset(plan, lane));
    }
}

static void load_narrow(uint32_t *row, const uint8_t *bytes, const Plan *plan, const Op *op)
{
    ValueType type = op->instruction->type;
    for (int lane = 0; lane < ROW_LANES; lane++) {
        const uint8_t *at = bytes + plan_offset(plan, lane);
        row[lane] = value_extend(type, op->element_bytes == 1 ? at[0] : at[0] | at[1] << 8);
    }
}

ALWAYS_INLINE bool load(Step *step, Op *op, RowMask lanes)
{
    Plan plan;
    const uint8_t *bytes = plan_access(step, op, lanes, &plan);
    if (!bytes)
        return execute_access_by_lane(step, op, lanes);
    _Alignas(32) uint32_t values[ROW_LANES];
    for (int i = 0; i < op->piece_count; i++, bytes += op->piece_bytes) {
        uint32_t *result = step_row(step, op->pieces[i]);
        uint32_t *row = lanes == step->whole ? result : values;
        if (op->piece_bytes == 4)
            load_words(row, bytes, &plan);
        else
            load_narrow(row, bytes, &plan, op);
        if (row == values)
            step->engine->loops->blend(result, values, lanes);
    }
    return true;
}

ALWAYS_INLINE bool store(Step *step, Op *op, RowMask lanes)
{
    Plan plan;
    uint8_t *bytes = plan_access(step, op, lanes, &plan);
    if (!bytes)
        return execute_access_by_lane(step, op, lanes);
    step->engine->changes++;
    for (int i = 0; i < op->piece_count; i++, bytes += op->piece_bytes) {
        const uint32_t *row = step_row(step, op->pieces[i]);
        if (op->piece_bytes < 4) {
            each_lane (lane, lanes)
                memcpy(bytes + plan_offset(&plan, lane), &row[lane], op->piece_bytes == 1 ? 1 : 2);
        } else if (lanes == UINT32_MAX && !(plan.flags & IS_NOT_CONSECUTIVE)) {
            for (int group = 0; group < GROUPS; group++)
                *(Group *)(bytes + plan.offsets[group][0]) = ((const Group *)row)[group];
        } else {
            each_lane (lane, lanes)
                memcpy(bytes + plan_offset(&plan, lane), &row[lane], 4);
        }
    }
    return true;
}

static bool plain_load(Step *step, Op *op, RowMask lanes)
{
    return load(step, op, lanes);
}

static bool plain_store(Step *step, Op *op, RowMask lanes)
{
    return store(step, op, lanes);
}

WIDE_VECTORS static bool wide_load(Step *step, Op *op, RowMask lanes)
{
    return load(step, op, lanes);
}

WIDE_VECTORS static bool wide_store(Step *step, Op *op, RowMask lanes)
{
    return store(step, op, lanes);
}

void choose_vectors(Engine *engine, bool is_wide)
{
    engine->loops = row_loops(is_wide);
    engine->load = is_wide ? wide_load : plain_load;
    engine->store = is_wide ? wide_store : plain_store;
}
