/* Where the library's memory comes from: the host's, or in a kernel the GPU's own small heap. */
#include "system/libc/libc.h"

/* Roughly, in instructions of a real CPU. */
enum { ALLOCATION_COST = 100 };

MemoryKind libc_memory_kind(const ServiceCall *call)
{
    return call->request->warp ? MEMORY_DEVICE : MEMORY_HOST;
}

Address libc_allocate(ServiceCall *call, uint64_t size)
{
    Libc *libc = call->libc;
    bool on_device = call->request->warp;
    if (on_device &&
        (size > libc->device_heap_limit || libc->device_heap_used > libc->device_heap_limit - size))
        return 0;
    Address address =
        memory_allocate(call->hardware->memory, (Allocation){.size = size,
                                                             .kind = libc_memory_kind(call),
                                                             .device = on_device ? call->device : 0,
                                                             .made_at = call->request->span});
    if (address && on_device)
        libc->device_heap_used += size;
    libc_spend(call, ALLOCATION_COST);
    return address;
}

Address libc_allocate_string(ServiceCall *call, const char *string)
{
    Address address = libc_allocate(call, strlen(string) + 1);
    if (address)
        service_write(call, address, string, strlen(string) + 1);
    return address;
}

Address libc_own_memory(ServiceCall *call, Address *kept, uint64_t size)
{
    if (!*kept) {
        *kept = libc_allocate(call, size);
        memory_fill(call->hardware->memory, call->device, *kept, 0, size);
    }
    return *kept;
}
