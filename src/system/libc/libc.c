/* The library's state at the start of a run, and its functions by name. */
#include "system/libc/libc.h"

/* CUDA's default for cudaLimitMallocHeapSize. */
enum { DEFAULT_DEVICE_HEAP_BYTES = 8 << 20 };

Libc *libc_new(Hardware *hardware, Outside *outside)
{
    Heap *heap = hardware->heap;
    Libc *libc = heap_allocate(heap, sizeof *libc);
    libc->hardware = hardware;
    libc->outside = outside;
    libc->heap = heap;
    libc->device_heap_limit = DEFAULT_DEVICE_HEAP_BYTES;
    /* As if srand(1) had been called (C11 7.22.2.2). */
    libc_seed_rand(libc, 1);
    /* Handle 0 is NULL, and stays closed. */
    for (int handle = 0; handle <= HANDLE_ERROR; handle++) {
        heap_push(heap, &libc->streams, (StdioFile){0});
        array_last(&libc->streams)->can_read = handle == HANDLE_INPUT;
        array_last(&libc->streams)->can_write = handle > HANDLE_INPUT;
    }
    return libc;
}

Service *libc_service_named(const char *name)
{
    static const struct {
        const char *name;
        Service *run;
    } services[] = {
#define X(name) {#name, libc_##name},
        LIBC_SERVICES(X)
#undef X
    };
    for (int i = 0; i < COUNT_OF(services); i++)
        if (string_equal(services[i].name, name))
            return services[i].run;
    return NULL;
}
