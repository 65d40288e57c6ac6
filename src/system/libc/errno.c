/* errno and its messages. The program sees Linux's numbers, whatever this computer's are. */
#include "system/libc/libc.h"

#include <errno.h>

enum { MESSAGE_BYTES = 64 };

/* name, Linux's number as in assets/include/errno.h, message */
#define LIBC_ERRORS(X)                              \
    X(EPERM, 1, "StreamOperation not permitted")    \
    X(ENOENT, 2, "No such file or directory")       \
    X(EIO, 5, "Input/output error")                 \
    X(EBADF, 9, "Bad file descriptor")              \
    X(ENOMEM, 12, "Cannot allocate memory")         \
    X(EACCES, 13, "Permission denied")              \
    X(EEXIST, 17, "File exists")                    \
    X(ENOTDIR, 20, "Not a directory")               \
    X(EISDIR, 21, "Is a directory")                 \
    X(EINVAL, 22, "Invalid argument")               \
    X(EMFILE, 24, "Too many open files")            \
    X(ENOSPC, 28, "No space left on device")        \
    X(ESPIPE, 29, "Illegal seek")                   \
    X(EDOM, 33, "Numerical argument out of domain") \
    X(ERANGE, 34, "Numerical result out of range")

static const struct {
    int here, number;
    const char *message;
} errors[] = {{0, 0, "Success"},
#define X(name, number, message) {name, number, message},
              LIBC_ERRORS(X)
#undef X
};

static Address errno_address(ServiceCall *call)
{
    return libc_own_memory(call, &call->libc->errno_address, sizeof(int32_t));
}

void libc_errno_location(ServiceCall *call)
{
    libc_return(call, (int64_t)errno_address(call));
}

void libc_set_errno(ServiceCall *call, int error)
{
    for (int i = 0; i < COUNT_OF(errors); i++) {
        if (errors[i].here == error) {
            service_write(call, errno_address(call), &errors[i].number, sizeof(int32_t));
            return;
        }
    }
    libc_set_errno(call, EIO);
}

static const char *error_message(int number)
{
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (errors[i].number == number)
            return errors[i].message;
    return "Unknown error";
}

void libc_strerror(ServiceCall *call)
{
    const char *message = error_message((int)libc_argument(call, 0));
    Address address = libc_own_memory(call, &call->libc->message_address, MESSAGE_BYTES);
    service_write(call, address, message, strlen(message) + 1);
    libc_return(call, (int64_t)address);
}

void libc_perror(ServiceCall *call)
{
    Text text = {0};
    int32_t number;
    if ((!libc_argument(call, 0) || service_read_string(call, libc_argument(call, 0), &text)) &&
        service_read(call, errno_address(call), &number, sizeof number)) {
        text_format(&text, "%s%s\n", text.length ? ": " : "", error_message(number));
        service_output(call, OUTPUT_ERROR, text.bytes, text.length);
    }
    text_free(&text);
}
