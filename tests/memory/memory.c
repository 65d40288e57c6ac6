/* Allocations, their pages, and textures over them. */
#include "isa/operations.h"
#include "memory/region.h"
#include "support/suite.h"

static Heap *heap;
static Memory *memory;

static void set_up(void)
{
    static const Program nothing;
    heap = heap_new();
    memory = memory_new(heap, &nothing, 1, true);
}

static void tear_down(void)
{
    heap_free(heap);
}

static Address device_bytes(uint64_t size)
{
    return memory_allocate(memory, (Allocation){.size = size, .kind = MEMORY_DEVICE});
}

START_TEST(untouched_memory_takes_no_room)
{
    uint64_t size = UINT64_C(16) << 30, word = 7;
    Address address = device_bytes(size);
    ck_assert(memory_fill(memory, 0, address, 0, size));
    ck_assert(memory_write(memory, 0, address + size - 8, &word, 8));
    ck_assert(memory_read(memory, 0, address + size / 2, &word, 8));
    ck_assert_uint_eq(word, 0);
    ck_assert_uint_lt(heap_size(heap), size / 1000);
}
END_TEST

START_TEST(filled_pages_share_their_bytes_until_written)
{
    Address address = device_bytes(1 << 30), copy = device_bytes(1 << 20);
    uint8_t byte = 7, got[3];
    memory_fill(memory, 0, address, 0xff, 1 << 30);
    memory_write(memory, 0, address + PAGE_BYTES, &byte, 1);
    memory_copy(memory, 0, copy, address + 1, 1 << 20);
    memory_read(memory, 0, copy + PAGE_BYTES - 2, got, 3);
    ck_assert_mem_eq(got, "\xff\x07\xff", 3);
    memory_read(memory, 0, address, got, 1);
    ck_assert_uint_eq(got[0], 0xff);
    ck_assert_uint_lt(heap_size(heap), 4 << 20);
}
END_TEST

START_TEST(a_range_must_lie_in_one_live_allocation)
{
    char bytes[101] = {0};
    Address address = device_bytes(100);
    ck_assert(memory_write(memory, 0, address, bytes, 100));
    ck_assert(!memory_write(memory, 0, address, bytes, 101));
    ck_assert(!memory_read(memory, 0, address + 1, bytes, UINT64_MAX));
    memory_release(memory, address, (Span){0});
    ck_assert(!memory_read(memory, 0, address, bytes, 1));
    ck_assert(memory_find(memory, address + 99)->is_freed);
    ck_assert_uint_ne(device_bytes(100), address);
    ck_assert_uint_eq(device_bytes(UINT64_MAX), 0);
}
END_TEST

START_TEST(overlapping_copies_cross_pages)
{
    enum { SIZE = 3 * PAGE_BYTES, MOVED = 2 * PAGE_BYTES + 5 };
    static uint8_t expected[SIZE], got[SIZE];
    for (int i = 0; i < SIZE; i++)
        expected[i] = i % 251;
    Address address = device_bytes(SIZE);
    memory_write(memory, 0, address, expected, SIZE);
    int to = _i ? 3 : 1000, from = _i ? 1000 : 3;
    ck_assert(memory_copy(memory, 0, address + to, address + from, MOVED));
    memmove(expected + to, expected + from, MOVED);
    memory_read(memory, 0, address, got, SIZE);
    ck_assert_mem_eq(got, expected, SIZE);
}
END_TEST

START_TEST(a_copy_carries_what_was_never_written)
{
    Address from = device_bytes(8), to = device_bytes(8);
    memory_fill(memory, 0, from, 1, 4);
    memory_fill(memory, 0, to, 1, 8);
    memory_copy(memory, 0, to, from, 8);
    const uint8_t *states = region_states(memory, region_find(memory, to), 0, 0);
    ck_assert_int_eq(states[3], BYTE_WRITTEN);
    ck_assert_int_eq(states[4], BYTE_NEVER_WRITTEN_ON_GPU);
}
END_TEST

START_TEST(writing_stops_at_the_limit)
{
    enum { PAGES = 64 };
    Address address = device_bytes(PAGES * PAGE_BYTES);
    /* Each page has a second one that says which of its bytes are written. */
    heap_set_limit(heap, 2 * (PAGES - 1) * PAGE_BYTES);
    for (int i = 0; i < PAGES - 1; i++)
        ck_assert(memory_fill(memory, 0, address + i * PAGE_BYTES, 1, 1));
    ck_assert(!memory_is_full(memory));
    ck_assert(!memory_fill(memory, 0, address + (PAGES - 1) * PAGE_BYTES, 1, 1));
    ck_assert(memory_is_full(memory));
}
END_TEST

START_TEST(endless_freeing_takes_bounded_room)
{
    Address kept = device_bytes(16), last = 0;
    for (int i = 0; i < 300000; i++)
        memory_release(memory, last = device_bytes(16), (Span){0});
    ck_assert_uint_lt(heap_size(heap), 32 << 20);
    ck_assert(!memory_find(memory, kept)->is_freed && memory_find(memory, last)->is_freed);
}
END_TEST

static const struct {
    TextureAddressMode mode;
    bool is_filtered;
    float x, value;
} samples[] = {
    {TEXTURE_CLAMP, false, -1, 10},       {TEXTURE_WRAP, false, 1.3f, 20},
    {TEXTURE_MIRROR, false, 1.3f, 30},    {TEXTURE_BORDER, false, 1, 0},
    {TEXTURE_CLAMP, true, 0.25f, 15},     {TEXTURE_WRAP, true, 0, 25},
    {TEXTURE_CLAMP, true, 0.1254f, 10},   {TEXTURE_CLAMP, false, NAN, 10},
    {TEXTURE_CLAMP, false, INFINITY, 40},
};

START_TEST(textures_address_and_filter)
{
    float texels[] = {10, 20, 30, 40};
    Texture texture = {.address = device_bytes(sizeof texels),
                       .layout = TEXTURE_ARRAY,
                       .size = {4},
                       .channel = VALUE_F32,
                       .channels = 1,
                       .address_modes = {samples[_i].mode},
                       .is_filtered = samples[_i].is_filtered,
                       .is_normalised = true};
    memory_write(memory, 0, texture.address, texels, sizeof texels);
    Texel texel;
    ck_assert(
        texture_sample(memory, 0, &texture, 1, (uint32_t[3]){F32_bits(samples[_i].x)}, &texel));
    ck_assert_float_eq(F32_from(texel.channels[0]), samples[_i].value);
}
END_TEST

START_TEST(an_array_keeps_neighbouring_rows_in_one_sector)
{
    Texture texture = {device_bytes(64 * 256), 256, TEXTURE_ARRAY, {64, 64}, VALUE_F32, 1};
    Texel upper, lower;
    texture_sample(memory, 0, &texture, 2, (uint32_t[3]){F32_bits(4), F32_bits(2)}, &upper);
    texture_sample(memory, 0, &texture, 2, (uint32_t[3]){F32_bits(7), F32_bits(3)}, &lower);
    ck_assert_uint_eq(lower.address - upper.address, 28);
    ck_assert_uint_eq(upper.address % 32, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, untouched_memory_takes_no_room);
    tcase_add_test(tests, filled_pages_share_their_bytes_until_written);
    tcase_add_test(tests, a_range_must_lie_in_one_live_allocation);
    tcase_add_loop_test(tests, overlapping_copies_cross_pages, 0, 2);
    tcase_add_test(tests, a_copy_carries_what_was_never_written);
    tcase_add_test(tests, writing_stops_at_the_limit);
    tcase_add_test(tests, endless_freeing_takes_bounded_room);
    tcase_add_loop_test(tests, textures_address_and_filter, 0, COUNT_OF(samples));
    tcase_add_test(tests, an_array_keeps_neighbouring_rows_in_one_sector);
}
