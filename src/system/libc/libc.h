/* The C library of a simulated program, as far as assets/include does not write it in CUDA C.
 *
 * It behaves as glibc does on Linux, whatever warpstep runs on. A service never hands the program
 * a real pointer, and reaches the outside only through files.h. */
#pragma once

#include "system/libc/outside.h"

/* Service NAME is the function libc_NAME. To add one, declare it with __trap__ in assets/include,
 * list it here, and write it in the file that it is listed under. */
/* clang-format off */
#define LIBC_SERVICES(X)                                                                           \
    /* allocation.c */                                                                             \
    X(malloc) X(calloc) X(realloc) X(aligned_alloc) X(free) X(device_heap_limit) X(strdup)         \
    /* bytes.c */                                                                                  \
    X(memmove) X(memset) X(memcmp) X(strlen)                                                       \
    /* clock.c */                                                                                  \
    X(read_clock) X(read_seconds) X(sleep) X(gmtime) X(strftime)                                   \
    /* errno.c */                                                                                  \
    X(errno_location) X(strerror) X(perror)                                                        \
    /* print.c */                                                                                  \
    X(printf) X(fprintf) X(sprintf) X(snprintf)                                                    \
    /* process.c */                                                                                \
    X(exit) X(abort) X(atexit) X(take_exit_function) X(assert_fail) X(system) X(getenv) X(setenv)  \
    X(at_thread_exit) X(throw)                                                                     \
    /* random.c */                                                                                 \
    X(rand) X(srand) X(rand_r) X(drand48) X(lrand48) X(mrand48) X(srand48)                         \
    /* scan.c */                                                                                   \
    X(scanf) X(fscanf) X(sscanf) X(strtol) X(strtoul) X(strtod) X(strtof)                          \
    /* stdio.c */                                                                                  \
    X(fopen) X(fclose) X(fflush) X(fread) X(fwrite) X(fgetc) X(ungetc) X(fgets) X(fputc) X(fputs)  \
    X(fseek) X(ftell) X(feof) X(ferror) X(clearerr) X(remove)
/* clang-format on */

#define X(name) void libc_##name(ServiceCall *call);
LIBC_SERVICES(X)
#undef X

/* The values of stdin, stdout and stderr in assets/include/stdio.h. Other files follow them. */
enum { HANDLE_INPUT = 1, HANDLE_OUTPUT, HANDLE_ERROR };

/* Large transfers pass through a buffer of this size. */
enum { LIBC_CHUNK_BYTES = 16 << 10 };
enum { RAND_WORDS = 31 };

typedef struct StdioFile {
    bool can_read, can_write; /* Neither, once it is closed. */
    bool is_at_end, has_failed;
    int64_t position;
    /* A copy of the file from `buffer_start` on, so that the journal is not asked for each byte. */
    uint8_t *buffer;
    int64_t buffer_start;
    int buffer_length;
    ARRAY(uint8_t) put_back; /* By ungetc(); the last is read first. */
} StdioFile;

typedef struct EnvironmentVariable {
    const char *name;
    Address value; /* 0 where the environment has none. */
} EnvironmentVariable;

typedef ARRAY(Address) ExitFunctions;

struct Libc {
    Hardware *hardware;
    Heap *heap;

    /* How far the run has come in what the outside holds. */
    Outside *outside;
    size_t output_length, journal_bytes;
    int journal_length;
    ARRAY(char) held_output; /* What kernels printed since the host last waited. */

    ARRAY(StdioFile) streams; /* By handle. */
    ExitFunctions exit_functions, thread_exit_functions;
    ARRAY(EnvironmentVariable) environment;
    Address errno_address, message_address, date_address; /* 0 until first needed. */
    uint64_t device_heap_limit, device_heap_used;
    uint32_t rand_words[RAND_WORDS];
    int rand_index;
    uint64_t rand48;
};

/* Lives in the hardware's heap, and borrows `outside`. */
Libc *libc_new(Hardware *hardware, Outside *outside);
/* NULL if there is none. */
Service *libc_service_named(const char *name);

/* arguments.c */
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

/* memory.c. The kind of memory that malloc gives this caller. */
MemoryKind libc_memory_kind(const ServiceCall *call);
/* These two give 0 if there is no room. */
Address libc_allocate(ServiceCall *call, uint64_t size);
Address libc_allocate_string(ServiceCall *call, const char *string);
/* Memory that the library keeps for the program to read, allocated when first asked for. */
Address libc_own_memory(ServiceCall *call, Address *kept, uint64_t size);

/* errno.c. `error` is a value of this computer's errno. */
void libc_set_errno(ServiceCall *call, int error);

/* random.c */
void libc_seed_rand(Libc *libc, uint32_t seed);

/* stdio.c. Each stops the program with a fault if `handle` is no open file. */
bool stdio_write(ServiceCall *call, Address handle, const void *bytes, size_t length);
/* The next byte, or EOF. */
int stdio_read(ServiceCall *call, Address handle);
void stdio_put_back(ServiceCall *call, Address handle, int byte);
