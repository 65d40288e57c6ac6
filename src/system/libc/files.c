/* Real files. A stream's position belongs to the simulated machine and is passed in with each
 * request, so that nothing here needs rewinding. Each request goes through the journal: the
 * perform_ functions run the first time only, and a replay never reaches them. */
#include "system/libc/files.h"

#include "platform/console.h"
#include "platform/environment.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>

typedef struct RealFile {
    FILE *file; /* NULL once closed. */
    int64_t position;
    bool is_writing; /* C demands a seek between writing and reading. */
} RealFile;

typedef struct OpenFiles {
    ARRAY(RealFile) by_handle;
} OpenFiles;

typedef struct FileRequest {
    ServiceCall *call;
    /* Fills in the answer, and may append bytes that go with it. False, with errno set, if it
     * fails. */
    bool (*perform)(struct FileRequest *request, Text *bytes);
    Address handle;
    const char *path, *mode;
    const void *bytes;
    size_t length;
    FileAnswer answer;
} FileRequest;

void outside_free(Outside *outside)
{
    array_each (answer, &outside->journal)
        text_free(answer);
    array_free(&outside->journal);
    text_free(&outside->output);
    OpenFiles *files = outside->open_files;
    if (!files)
        return;
    array_each (real, &files->by_handle)
        if (real->file)
            fclose(real->file);
    array_free(&files->by_handle);
    free(files);
}

static RealFile *real_file(const FileRequest *request)
{
    OpenFiles **files = &request->call->libc->outside->open_files;
    if (!*files)
        *files = allocate(sizeof **files);
    while ((Address)(*files)->by_handle.count <= request->handle)
        array_push(&(*files)->by_handle, (RealFile){0});
    return &(*files)->by_handle.items[request->handle];
}

/* The journal keeps the bytes, followed by the answer. */
static void touch(void *context, Text *record)
{
    FileRequest *request = context;
    errno = 0;
    if (!request->perform(request, record))
        request->answer.error = errno ? errno : EIO;
    text_append_bytes(record, &request->answer, sizeof request->answer);
}

static FileAnswer ask(FileRequest request, Text *bytes)
{
    if (!request.call->hardware->options->may_use_files)
        return (FileAnswer){.error = EACCES};
    const Text *record = service_journal(request.call, touch, &request);
    assert(record->length >= sizeof request.answer);
    size_t length = record->length - sizeof request.answer;
    memcpy(&request.answer, record->bytes + length, sizeof request.answer);
    if (bytes)
        text_append_bytes(bytes, record->bytes, length);
    return request.answer;
}

static bool perform_size(FileRequest *request, Text *bytes)
{
    (void)bytes;
    int64_t size = file_size(real_file(request)->file);
    request->answer.position = MAXIMUM(size, 0);
    return size != NONE;
}

static bool perform_open(FileRequest *request, Text *bytes)
{
    /* Timers look in /proc/cpuinfo for the clock's rate. If they find none, they take it to count
     * nanoseconds, as ours does. */
    const char *path = string_equal(request->path, "/proc/cpuinfo") ? "/dev/null" : request->path;
    FILE *file = file_open_ordinary(path, request->mode);
    int error = errno;
    *real_file(request) = (RealFile){.file = file, .position = NONE};
    errno = error;
    return file && (!string_equal(request->mode, "a") || perform_size(request, bytes));
}

static bool perform_close(FileRequest *request, Text *bytes)
{
    (void)bytes;
    FILE *file = real_file(request)->file;
    real_file(request)->file = NULL;
    return fclose(file) == 0;
}

static FILE *file_at_position(FileRequest *request, bool is_writing)
{
    RealFile *real = real_file(request);
    if (real->position != request->answer.position || real->is_writing != is_writing)
        fseeko(real->file, request->answer.position, SEEK_SET);
    real->is_writing = is_writing;
    return real->file;
}

static bool perform_write(FileRequest *request, Text *bytes)
{
    (void)bytes;
    FILE *file = file_at_position(request, true);
    size_t written = fwrite(request->bytes, 1, request->length, file);
    real_file(request)->position = request->answer.position += (int64_t)written;
    return written == request->length;
}

/* While a program is stepped through, its output is kept and the terminal is the player's. */
static int read_standard_input(const FileRequest *request, char *buffer)
{
    if (!request->call->hardware->options->write && stream_is_terminal(STANDARD_INPUT))
        return 0;
    fflush(stdout); /* The question has to be seen before it is answered. */
    return standard_input_read(buffer, LIBC_CHUNK_BYTES);
}

static bool perform_read(FileRequest *request, Text *bytes)
{
    char buffer[LIBC_CHUNK_BYTES];
    int length;
    if (request->handle == HANDLE_INPUT) {
        length = read_standard_input(request, buffer);
    } else {
        FILE *file = file_at_position(request, false);
        clearerr(file);
        length = (int)fread(buffer, 1, sizeof buffer, file);
        real_file(request)->position = request->answer.position + length;
    }
    text_append_bytes(bytes, buffer, (size_t)MAXIMUM(length, 0));
    return length >= 0;
}

static bool perform_remove(FileRequest *request, Text *bytes)
{
    (void)bytes;
    return file_remove(request->path);
}

static bool perform_getenv(FileRequest *request, Text *bytes)
{
    const char *value = environment_variable(request->path);
    text_append(bytes, value ? value : "");
    return value;
}

FileAnswer files_open(ServiceCall *call, Address handle, const char *path, const char *mode)
{
    return ask(
        (FileRequest){
            .call = call, .perform = perform_open, .handle = handle, .path = path, .mode = mode},
        NULL);
}

FileAnswer files_close(ServiceCall *call, Address handle)
{
    return ask((FileRequest){.call = call, .perform = perform_close, .handle = handle}, NULL);
}

FileAnswer files_size(ServiceCall *call, Address handle)
{
    return ask((FileRequest){.call = call, .perform = perform_size, .handle = handle}, NULL);
}

FileAnswer files_write(ServiceCall *call, Address handle, int64_t position, const void *bytes,
                       size_t length)
{
    return ask((FileRequest){.call = call,
                             .perform = perform_write,
                             .handle = handle,
                             .bytes = bytes,
                             .length = length,
                             .answer.position = position},
               NULL);
}

int files_read(ServiceCall *call, Address handle, int64_t position, uint8_t *bytes)
{
    Text text = {0};
    ask(
        (FileRequest){
            .call = call, .perform = perform_read, .handle = handle, .answer.position = position},
        &text);
    int length = (int)text.length;
    assert(length <= LIBC_CHUNK_BYTES);
    memcpy(bytes, text_string(&text), text.length);
    text_free(&text);
    return length;
}

FileAnswer files_remove(ServiceCall *call, const char *path)
{
    return ask((FileRequest){.call = call, .perform = perform_remove, .path = path}, NULL);
}

bool files_environment(ServiceCall *call, const char *name, Text *value)
{
    return !ask((FileRequest){.call = call, .perform = perform_getenv, .path = name}, value).error;
}
