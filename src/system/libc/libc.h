/* The C library of a simulated program, as far as assets/include does not write it in CUDA C.
 *
 * It behaves as glibc does on Linux, whatever warpstep runs on. A service never hands the program
 * a real pointer, and reaches the outside only through files.h. */
#pragma once

#include "system/service.h"

/* Service NAME is the function libc_NAME. */
/* clang-format off */
#define LIBC_SERVICES(X)                                                                           \
    /* allocation.c */                                                                             \
    X(malloc) X(calloc) X(realloc) X(aligned_alloc) X(free) X(device_heap_limit) X(strdup)         \
    /* bytes.c */                                                                                  \
    X(memmove) X(memset) X(memcmp) X(strlen)                                                       \
    /* clock.c */                                                                                  \
    X(read_clock) X(read_seconds) X(sleep) X(gmtime) X(strftime)                                   \
    /* print.c */                                                                                  \
    X(printf) X(fprintf) X(sprintf) X(snprintf)                                                    \
    /* process.c */                                                                                \
    X(exit) X(abort) X(atexit) X(take_exit_function) X(assert_fail) X(system) X(getenv) X(setenv)  \
    X(throw) X(errno_location) X(strerror) X(perror)                                               \
    /* random.c */                                                                                 \
    X(rand) X(srand) X(rand_r) X(drand48) X(lrand48) X(mrand48) X(srand48)                         \
    /* scan.c */                                                                                   \
    X(scanf) X(fscanf) X(sscanf) X(strtol) X(strtoul) X(strtod) X(strtof)                          \
    /* streams.c */                                                                                \
    X(fopen) X(fclose) X(fflush) X(fread) X(fwrite) X(fgetc) X(ungetc) X(fgets) X(fputc) X(fputs)  \
    X(fseek) X(ftell) X(feof) X(ferror) X(clearerr) X(remove)
/* clang-format on */

#define X(name) void libc_##name(ServiceCall *call);
LIBC_SERVICES(X)
#undef X

/* name, Linux's number as in assets/include/errno.h, message */
#define LIBC_ERRORS(X)                              \
    X(EPERM, 1, "Operation not permitted")          \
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

/* The values of stdin, stdout and stderr in assets/include/stdio.h. Other files follow them. */
enum { HANDLE_INPUT = 1, HANDLE_OUTPUT, HANDLE_ERROR };

/* Large transfers pass through a buffer of this size. */
enum { LIBC_CHUNK_BYTES = 16 << 10 };
enum { RAND_WORDS = 31 };

typedef struct Stream {
    bool can_read, can_write; /* Neither, once it is closed. */
    bool is_at_end, has_failed;
    int64_t position;
    /* A copy of the file from `buffer_start` on, so that the journal is not asked for each byte. */
    uint8_t *buffer;
    int64_t buffer_start;
    int buffer_length;
    ARRAY(uint8_t) put_back; /* By ungetc(); the last is read first. */
} Stream;

typedef struct Setting {
    const char *name;
    Address value; /* 0 where the environment has none. */
} Setting;

typedef struct Libc {
    Heap *heap;
    ARRAY(Stream) streams; /* By handle. */
    ARRAY(Address) exit_functions;
    ARRAY(Setting) environment;
    Address errno_address, message_address, date_address; /* 0 until first needed. */
    uint64_t device_heap_limit, device_heap_used;
    uint32_t rand_words[RAND_WORDS];
    int rand_index;
    uint64_t rand48;
} Libc;

/* libc.c */
uint64_t libc_argument(const ServiceCall *call, int index);
void libc_return(ServiceCall *call, int64_t value);
void libc_return_int(ServiceCall *call, int value);
void libc_return_double(ServiceCall *call, double value);
bool libc_has_faulted(const ServiceCall *call);
/* Reads the next of the 8-byte cells that hold a variadic call's arguments; 0 after a fault. */
uint64_t libc_next_cell(ServiceCall *call, Address *cells);
/* Reads a conversion's length, such as "ll", and gives the bytes of the integer that it means. */
int libc_read_length(const char **format);
/* Charges the host's clock for a call that takes a real CPU about this many instructions. */
void libc_spend(ServiceCall *call, double instructions);

/* allocation.c. Gives 0 if there is no room. */
Address libc_allocate_string(ServiceCall *call, const char *string);
/* Memory that the library keeps for the program to read, allocated when first asked for. */
Address libc_own_memory(ServiceCall *call, Address *kept, uint64_t size);

/* process.c. `error` is a value of this computer's errno. */
void libc_set_errno(ServiceCall *call, int error);

/* random.c */
void libc_seed_rand(Libc *libc, uint32_t seed);

/* streams.c. Each stops the program with a fault if `handle` is no open file. */
bool stream_write(ServiceCall *call, Address handle, const void *bytes, size_t length);
/* The next byte, or EOF. */
int stream_read(ServiceCall *call, Address handle);
void stream_put_back(ServiceCall *call, Address handle, int byte);
