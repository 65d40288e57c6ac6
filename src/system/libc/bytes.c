/* The functions that move, compare and count bytes in bulk. */
#include "system/libc/libc.h"

/* Roughly, on a real CPU. */
enum { BYTES_PER_INSTRUCTION = 2 };

void libc_memmove(ServiceCall *call)
{
    Address to = libc_argument(call, 0), from = libc_argument(call, 1);
    uint64_t size = libc_argument(call, 2);
    libc_return(call, (int64_t)to);
    libc_spend(call, (double)size / BYTES_PER_INSTRUCTION);
    if (!call->request->warp) {
        service_note_access(call, from, size, false);
        service_note_access(call, to, size, true);
        host_lane_copy(call->hardware->host.running->lane, to, from, size);
        return;
    }
    uint8_t buffer[LIBC_CHUNK_BYTES];
    /* Where the ranges overlap, no byte may be overwritten before it has been read. */
    bool goes_backwards = to > from && to - from < size;
    for (uint64_t done = 0, part; done < size; done += part) {
        part = MINIMUM(size - done, sizeof buffer);
        uint64_t offset = goes_backwards ? size - done - part : done;
        if (!service_read(call, from + offset, buffer, part) ||
            !service_write(call, to + offset, buffer, part))
            return;
    }
}

void libc_memset(ServiceCall *call)
{
    Address to = libc_argument(call, 0);
    uint8_t value = (uint8_t)libc_argument(call, 1);
    uint64_t size = libc_argument(call, 2);
    libc_return(call, (int64_t)to);
    libc_spend(call, (double)size / BYTES_PER_INSTRUCTION);
    if (!call->request->warp) {
        service_note_access(call, to, size, true);
        host_lane_fill(call->hardware->host.running->lane, to, value, size);
        return;
    }
    uint8_t buffer[LIBC_CHUNK_BYTES];
    memset(buffer, value, sizeof buffer);
    for (uint64_t done = 0; done < size && !libc_has_faulted(call); done += sizeof buffer)
        service_write(call, to + done, buffer, MINIMUM(size - done, sizeof buffer));
}

void libc_memcmp(ServiceCall *call)
{
    uint8_t a[LIBC_CHUNK_BYTES], b[LIBC_CHUNK_BYTES];
    uint64_t size = libc_argument(call, 2);
    int order = 0;
    uint64_t done = 0;
    while (done < size && !order) {
        uint64_t part = MINIMUM(size - done, sizeof a);
        if (!service_fetch(call, libc_argument(call, 0) + done, a, part) ||
            !service_fetch(call, libc_argument(call, 1) + done, b, part))
            return;
        for (uint64_t i = 0; i < part && !order; i++, done++)
            order = a[i] - b[i];
        libc_spend(call, (double)part / BYTES_PER_INSTRUCTION);
    }
    /* What lies after the first difference does not matter. */
    service_use_buffer(call, libc_argument(call, 0), done);
    service_use_buffer(call, libc_argument(call, 1), done);
    libc_return_int(call, order);
}

void libc_strlen(ServiceCall *call)
{
    Text text = {0};
    service_read_string(call, libc_argument(call, 0), &text);
    libc_return(call, (int64_t)text.length);
    text_free(&text);
}
