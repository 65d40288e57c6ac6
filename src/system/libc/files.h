/* The only way in which a simulated program reaches the outside. Each of these happens once and is
 * then answered from the journal, and each is refused unless the system may use files. */
#pragma once

#include "system/libc/libc.h"

typedef struct FileAnswer {
    int64_t error;    /* 0, or a value of errno. */
    int64_t position; /* After a write; the size, when that was asked for. */
} FileAnswer;

/* `mode` is fopen()'s. The answer's position is where the stream starts. */
FileAnswer files_open(ServiceCall *call, Address handle, const char *path, const char *mode);
FileAnswer files_close(ServiceCall *call, Address handle);
/* Also writes out what is still buffered. */
FileAnswer files_size(ServiceCall *call, Address handle);
FileAnswer files_write(ServiceCall *call, Address handle, int64_t position, const void *bytes,
                       size_t length);
/* Gives the number of bytes read: at most LIBC_CHUNK_BYTES, and 0 at the end. */
int files_read(ServiceCall *call, Address handle, int64_t position, uint8_t *bytes);
FileAnswer files_remove(ServiceCall *call, const char *path);
/* False where the environment has no such variable. */
bool files_environment(ServiceCall *call, const char *name, Text *value);
