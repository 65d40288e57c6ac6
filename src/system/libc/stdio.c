/* FILE and what works on it. A FILE pointer is an index into the library's streams; a closed one
 * is never reused, so a stale pointer is always recognised. */
#include "system/libc/files.h"

#include <errno.h>
#include <stdio.h>

/* NULL after a fault. */
static StdioFile *find_stream(ServiceCall *call, Address handle)
{
    Libc *libc = call->libc;
    StdioFile *stream = handle < (Address)libc->streams.count ? &libc->streams.items[handle] : NULL;
    if (stream && (stream->can_read || stream->can_write))
        return stream;
    if (!libc_has_faulted(call))
        service_fault(call, FAULT_OUT_OF_BOUNDS,
                      !handle  ? "this FILE pointer is NULL: did fopen fail to open the file?"
                      : stream ? "this file was already closed"
                               : "this is not a FILE pointer from fopen");
    return NULL;
}

static bool succeeded(ServiceCall *call, FileAnswer answer)
{
    if (answer.error)
        libc_set_errno(call, (int)answer.error);
    return !answer.error;
}

static void move_to(StdioFile *stream, int64_t position)
{
    stream->position = position;
    stream->put_back.count = 0;
    stream->is_at_end = false;
}

bool stdio_write(ServiceCall *call, Address handle, const void *bytes, size_t length)
{
    StdioFile *stream = find_stream(call, handle);
    if (!stream)
        return false;
    FileAnswer answer = {.error = stream->can_write ? 0 : EBADF, .position = stream->position};
    if (stream->can_write && handle <= HANDLE_ERROR) {
        service_output(call, handle == HANDLE_ERROR ? OUTPUT_ERROR : OUTPUT_STANDARD, bytes,
                       length);
    } else if (stream->can_write) {
        answer =
            files_write(call, handle, stream->position - stream->put_back.count, bytes, length);
        /* The buffer may hold the bytes that were just replaced. */
        stream->buffer_length = 0;
        move_to(stream, answer.position);
    }
    stream->has_failed |= answer.error != 0;
    return succeeded(call, answer);
}

/* The number of buffered bytes that lie ahead, after reading more if there were none. */
static int fill(ServiceCall *call, Address handle, StdioFile *stream)
{
    int64_t offset = stream->position - stream->buffer_start;
    if (offset >= 0 && offset < stream->buffer_length)
        return stream->buffer_length - (int)offset;
    stream->has_failed |= !stream->can_read;
    if (!stream->can_read || stream->is_at_end)
        return 0;
    if (!stream->buffer)
        stream->buffer = heap_allocate(call->libc->heap, LIBC_CHUNK_BYTES);
    stream->buffer_start = stream->position;
    stream->buffer_length = files_read(call, handle, stream->position, stream->buffer);
    stream->is_at_end = !stream->buffer_length;
    return stream->buffer_length;
}

int stdio_read(ServiceCall *call, Address handle)
{
    StdioFile *stream = find_stream(call, handle);
    if (stream && stream->put_back.count)
        return stream->put_back.items[--stream->put_back.count];
    if (!stream || !fill(call, handle, stream))
        return EOF;
    return stream->buffer[stream->position++ - stream->buffer_start];
}

void stdio_put_back(ServiceCall *call, Address handle, int byte)
{
    StdioFile *stream = find_stream(call, handle);
    enum { MAX_PUT_BACK = 1 << 16 }; /* C promises 1. */
    if (stream && stream->put_back.count == MAX_PUT_BACK) {
        service_fault(call, FAULT_LIMIT, "ungetc has put back more than the limit of %d characters",
                      MAX_PUT_BACK);
    } else if (stream && byte != EOF) {
        heap_push(call->libc->heap, &stream->put_back, (uint8_t)byte);
        stream->is_at_end = false;
    }
}

/* Only the letters that matter are passed on: glibc gives others a meaning of their own. */
static Address open_stream(ServiceCall *call, const char *path, const char *mode)
{
    Libc *libc = call->libc;
    bool does_both = strchr(mode, '+');
    char plain_mode[] = {mode[0], does_both ? '+' : '\0', '\0'};
    Address handle = (Address)libc->streams.count;
    FileAnswer answer = {.error = EINVAL};
    if (mode[0] && strchr("rwa", mode[0]))
        answer = files_open(call, handle, path, plain_mode);
    if (!succeeded(call, answer))
        return 0;
    heap_push(libc->heap, &libc->streams, (StdioFile){0});
    StdioFile *stream = array_last(&libc->streams);
    stream->can_read = mode[0] == 'r' || does_both;
    stream->can_write = mode[0] != 'r' || does_both;
    stream->position = answer.position;
    return handle;
}

void libc_fopen(ServiceCall *call)
{
    Text path = {0}, mode = {0};
    if (service_read_string(call, libc_argument(call, 0), &path) &&
        service_read_string(call, libc_argument(call, 1), &mode))
        libc_return(call, (int64_t)open_stream(call, text_string(&path), text_string(&mode)));
    text_free(&path);
    text_free(&mode);
}

void libc_fclose(ServiceCall *call)
{
    Address handle = libc_argument(call, 0);
    StdioFile *stream = find_stream(call, handle);
    if (!stream || handle <= HANDLE_ERROR)
        return;
    heap_release(call->libc->heap, stream->buffer, LIBC_CHUNK_BYTES);
    heap_release_array(call->libc->heap, &stream->put_back);
    memset(stream, 0, sizeof *stream);
    libc_return_int(call, succeeded(call, files_close(call, handle)) ? 0 : EOF);
}

void libc_fflush(ServiceCall *call)
{
    Address handle = libc_argument(call, 0);
    if (handle > HANDLE_ERROR && find_stream(call, handle))
        libc_return_int(call, succeeded(call, files_size(call, handle)) ? 0 : EOF);
}

/* Gives the number of bytes that it moved: 0 at the end of the file, or after a fault. */
static uint64_t read_some(ServiceCall *call, Address handle, Address to, uint64_t most)
{
    StdioFile *stream = find_stream(call, handle);
    if (stream && stream->put_back.count)
        return service_write(call, to, &(uint8_t){(uint8_t)stdio_read(call, handle)}, 1);
    uint64_t length = stream ? (uint64_t)fill(call, handle, stream) : 0;
    length = MINIMUM(length, most);
    if (!length ||
        !service_write(call, to, stream->buffer + (stream->position - stream->buffer_start),
                       length))
        return 0;
    stream->position += (int64_t)length;
    return length;
}

static uint64_t write_some(ServiceCall *call, Address handle, Address from, uint64_t most)
{
    uint8_t buffer[LIBC_CHUNK_BYTES];
    uint64_t length = MINIMUM(most, sizeof buffer);
    return service_fetch(call, from, buffer, length) && stdio_write(call, handle, buffer, length)
               ? length
               : 0;
}

/* fread and fwrite, which both give the number of whole items that were moved. */
static void transfer(ServiceCall *call, uint64_t (*move)(ServiceCall *, Address, Address, uint64_t))
{
    uint64_t size = libc_argument(call, 1), total = size * libc_argument(call, 2), done = 0;
    for (uint64_t moved = 1; done < total && moved; done += moved)
        moved = move(call, libc_argument(call, 3), libc_argument(call, 0) + done, total - done);
    libc_return(call, (int64_t)(size ? done / size : 0));
    libc_spend(call, (double)done);
}

void libc_fread(ServiceCall *call)
{
    transfer(call, read_some);
}

void libc_fwrite(ServiceCall *call)
{
    transfer(call, write_some);
    if (!libc_has_faulted(call))
        service_use_buffer(call, libc_argument(call, 0),
                           libc_argument(call, 1) * call->request->result);
}

void libc_fgetc(ServiceCall *call)
{
    libc_return_int(call, stdio_read(call, libc_argument(call, 0)));
}

void libc_ungetc(ServiceCall *call)
{
    stdio_put_back(call, libc_argument(call, 1), (int)libc_argument(call, 0));
    libc_return_int(call, (int)libc_argument(call, 0));
}

void libc_fgets(ServiceCall *call)
{
    Address to = libc_argument(call, 0), at = to;
    int size = (int)libc_argument(call, 1);
    for (int byte = 0; size > 1 && byte != '\n'; size--) {
        byte = stdio_read(call, libc_argument(call, 2));
        if (byte == EOF || !service_write(call, at++, (char[]){(char)byte, '\0'}, 2))
            break;
    }
    libc_return(call, at > to ? (int64_t)to : 0);
}

void libc_fputc(ServiceCall *call)
{
    uint8_t byte = (uint8_t)libc_argument(call, 0);
    libc_return_int(call, stdio_write(call, libc_argument(call, 1), &byte, 1) ? byte : EOF);
}

void libc_fputs(ServiceCall *call)
{
    Text text = {0};
    bool worked = service_read_string(call, libc_argument(call, 0), &text) &&
                  stdio_write(call, libc_argument(call, 1), text_string(&text), text.length);
    libc_return_int(call, worked ? 1 : EOF);
    text_free(&text);
}

void libc_fseek(ServiceCall *call)
{
    Address handle = libc_argument(call, 0);
    StdioFile *stream = find_stream(call, handle);
    int from = (int)libc_argument(call, 2);
    if (!stream)
        return;
    FileAnswer origin = {.position =
                             from == SEEK_CUR ? stream->position - stream->put_back.count : 0};
    if (handle <= HANDLE_ERROR)
        origin.error = ESPIPE;
    else if (from == SEEK_END)
        origin = files_size(call, handle);
    int64_t position = (int64_t)((uint64_t)origin.position + libc_argument(call, 1));
    if (position < 0 || position > INT64_MAX / 2)
        origin.error = EINVAL;
    if (succeeded(call, origin))
        move_to(stream, position);
    libc_return_int(call, origin.error ? -1 : 0);
}

void libc_ftell(ServiceCall *call)
{
    const StdioFile *stream = find_stream(call, libc_argument(call, 0));
    libc_return(call, stream ? stream->position - stream->put_back.count : -1);
}

void libc_feof(ServiceCall *call)
{
    const StdioFile *stream = find_stream(call, libc_argument(call, 0));
    libc_return(call, stream && stream->is_at_end);
}

void libc_ferror(ServiceCall *call)
{
    const StdioFile *stream = find_stream(call, libc_argument(call, 0));
    libc_return(call, stream && stream->has_failed);
}

void libc_clearerr(ServiceCall *call)
{
    StdioFile *stream = find_stream(call, libc_argument(call, 0));
    if (stream)
        stream->is_at_end = stream->has_failed = false;
}

void libc_remove(ServiceCall *call)
{
    Text path = {0};
    if (service_read_string(call, libc_argument(call, 0), &path))
        libc_return_int(call, succeeded(call, files_remove(call, text_string(&path))) ? 0 : -1);
    text_free(&path);
}
