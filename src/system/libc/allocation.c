/* malloc and its kin, on the host and in kernels. */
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

static const char *why_not_freeable(const ServiceCall *call, const Allocation *allocation,
                                    Address address)
{
    if (!allocation || address < FIRST_ALLOCATION)
        return "did not come from malloc or new";
    if (allocation->kind != libc_memory_kind(call))
        return call->request->warp                 ? "was not allocated by a kernel"
               : allocation->kind == MEMORY_PINNED ? "is pinned; release it with cudaFreeHost"
                                                   : "belongs to CUDA; release it with cudaFree";
    if (allocation->is_freed)
        return "was already freed";
    return allocation->address == address ? NULL : "starts in the middle of an allocation";
}

/* NULL after a fault. */
static const Allocation *find_freeable(ServiceCall *call, Address address)
{
    const Allocation *allocation = memory_find(call->hardware->memory, address);
    const char *problem = why_not_freeable(call, allocation, address);
    if (problem)
        service_fault(
            call, allocation && allocation->is_freed ? FAULT_USE_AFTER_FREE : FAULT_OUT_OF_BOUNDS,
            "free or delete is given memory that %s", problem);
    return problem ? NULL : allocation;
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
