/* malloc and its kin, on the host and in kernels. The memory itself comes from memory.c. */
#include "system/libc/libc.h"

#include <errno.h>

/* Addresses are never reused, so one that skips ahead for its alignment must not skip far. */
enum { MAX_ALIGNMENT = 4 << 20 };

static void return_allocation(ServiceCall *call, Address address)
{
    if (!address && !call->request->warp)
        libc_set_errno(call, ENOMEM);
    libc_return(call, (int64_t)address);
}

void libc_malloc(ServiceCall *call)
{
    return_allocation(call, libc_allocate(call, libc_argument(call, 0)));
}

void libc_calloc(ServiceCall *call)
{
    uint64_t size;
    bool overflows = __builtin_mul_overflow(libc_argument(call, 0), libc_argument(call, 1), &size);
    Address address = overflows ? 0 : libc_allocate(call, size);
    if (address)
        memory_fill(call->hardware->memory, call->device, address, 0, size);
    return_allocation(call, address);
}

void libc_aligned_alloc(ServiceCall *call)
{
    uint64_t alignment = libc_argument(call, 0);
    bool is_valid = alignment && alignment <= MAX_ALIGNMENT && !(alignment & (alignment - 1));
    Allocation request = {
        .size = libc_argument(call, 1), .alignment = alignment, .made_at = call->request->span};
    return_allocation(call, is_valid ? memory_allocate(call->hardware->memory, request) : 0);
}

/* NULL after a fault. A real free() would corrupt its heap in each of these cases, and go on. */
static const Allocation *find_freeable(ServiceCall *call, Address address)
{
    const Allocation *allocation = memory_find(call->hardware->memory, address);
    FaultKind kind =
        allocation && allocation->is_freed ? FAULT_USE_AFTER_FREE : FAULT_OUT_OF_BOUNDS;
    if (!allocation || address < FIRST_ALLOCATION)
        service_fault(call, kind,
                      "free or delete is given memory that did not come from malloc or new");
    else if (call->request->warp && allocation->kind != MEMORY_DEVICE)
        service_fault(call, kind,
                      "free or delete is given memory that was not allocated by a kernel");
    else if (allocation->kind == MEMORY_PINNED)
        service_fault(
            call, kind,
            "free or delete is given memory that is pinned; release it with cudaFreeHost");
    else if (allocation->kind != libc_memory_kind(call))
        service_fault(
            call, kind,
            "free or delete is given memory that belongs to CUDA; release it with cudaFree");
    else if (allocation->is_freed)
        service_fault(call, kind, "free or delete is given memory that was already freed");
    else if (allocation->address != address)
        service_fault(call, kind,
                      "free or delete is given memory that starts in the middle of an allocation");
    else
        return allocation;
    return NULL;
}

void libc_free(ServiceCall *call)
{
    Address address = libc_argument(call, 0);
    const Allocation *allocation = address ? find_freeable(call, address) : NULL;
    if (!allocation)
        return;
    Libc *libc = call->libc;
    if (call->request->warp)
        libc->device_heap_used -= MINIMUM(allocation->size, libc->device_heap_used);
    memory_release(call->hardware->memory, address, call->request->span);
}

void libc_realloc(ServiceCall *call)
{
    Address old = libc_argument(call, 0);
    uint64_t size = libc_argument(call, 1);
    const Allocation *allocation = old ? find_freeable(call, old) : NULL;
    if (old && !allocation)
        return;
    uint64_t kept = old ? MINIMUM(size, allocation->size) : 0;
    Address address = old && !size ? 0 : libc_allocate(call, size);
    if (address && kept)
        memory_copy(call->hardware->memory, call->device, address, old, kept);
    /* If there was no room, the old block stays valid (C11 7.22.3.5). */
    if (address || !size)
        libc_free(call);
    return_allocation(call, address);
}

/* Sets the limit unless the argument is 0, and gives the limit. */
void libc_device_heap_limit(ServiceCall *call)
{
    Libc *libc = call->libc;
    if (libc_argument(call, 0))
        libc->device_heap_limit = libc_argument(call, 0);
    libc_return(call, (int64_t)libc->device_heap_limit);
}

void libc_strdup(ServiceCall *call)
{
    Text text = {0};
    if (service_read_string(call, libc_argument(call, 0), &text))
        return_allocation(call, libc_allocate_string(call, text_string(&text)));
    text_free(&text);
}
