/* The rewindable heap: its blocks, its restores and the pages that snapshots share. */
#include "base/heap.h"
#include "support/suite.h"

START_TEST(blocks_of_every_size_are_zeroed_and_disjoint)
{
    Heap *heap = heap_new();
    unsigned char *blocks[600];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT_OF(blocks); i++) {
            size_t size = (size_t)i * i / 4 + i + 1;
            blocks[i] = heap_allocate(heap, size);
            ck_assert(blocks[i][0] == 0 && blocks[i][size - 1] == 0);
            ck_assert(size < 64 || (uintptr_t)blocks[i] % 64 == 0);
            memset(blocks[i], i % 255 + 1, size);
        }
        for (int i = 0; i < COUNT_OF(blocks); i++) {
            size_t size = (size_t)i * i / 4 + i + 1;
            ck_assert(blocks[i][0] == i % 255 + 1 && blocks[i][size - 1] == i % 255 + 1);
            heap_release(heap, blocks[i], size);
        }
    }
    heap_free(heap);
}

START_TEST(a_restore_brings_back_bytes_and_addresses)
{
    Heap *heap = heap_new();
    int *counter = heap_allocate(heap, sizeof *counter);
    *counter = 7;
    uint64_t before = heap_digest(heap);
    Snapshot *snapshot = heap_snapshot(heap, NULL);

    *counter = 8;
    char *later = heap_allocate(heap, 1 << 20);
    later[5] = 1;
    ck_assert(heap_digest(heap) != before);

    heap_restore(heap, snapshot);
    ck_assert_int_eq(*counter, 7);
    ck_assert(heap_digest(heap) == before);
    ck_assert_ptr_eq(heap_allocate(heap, 1 << 20), later);
    ck_assert_int_eq(later[5], 0);
    snapshot_free(heap, snapshot);
    heap_free(heap);
}

START_TEST(snapshots_share_unchanged_pages)
{
    Heap *heap = heap_new();
    char *bytes = memset(heap_allocate(heap, 1 << 20), 1, 1 << 20);
    Snapshot *first = heap_snapshot(heap, NULL);
    size_t alone = heap_snapshot_bytes(heap);
    bytes[12345] = 2;
    Snapshot *second = heap_snapshot(heap, first);
    ck_assert_uint_lt(heap_snapshot_bytes(heap) - alone, 16 << 10);

    snapshot_free(heap, first);
    snapshot_free(heap, second);
    ck_assert_uint_eq(heap_snapshot_bytes(heap), 0);
    heap_free(heap);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, blocks_of_every_size_are_zeroed_and_disjoint);
    tcase_add_test(tests, a_restore_brings_back_bytes_and_addresses);
    tcase_add_test(tests, snapshots_share_unchanged_pages);
}
