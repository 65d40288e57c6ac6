/* A host program as a plain list of commands. Lessons record one, so that rewinding never calls
 * Lua; `--kernel` makes one too. A script drives the same runtime as a compiled main(). */
#pragma once

#include "gpu/launch.h"

typedef struct Buffer {
    const char *name;
    const DataType *element;
    uint64_t count;
    MemoryKind kind;
    int device;
    const void *initial; /* All of its bytes, in place at cycle 0; NULL for zeros. */
    int symbol;          /* NONE, or the program's symbol that this stands for. */
} Buffer;

/* A place in one of the script's buffers. */
typedef struct Place {
    int buffer;
    uint64_t offset;
} Place;

typedef struct ScriptArgument {
    enum { ARGUMENT_VALUE, ARGUMENT_POINTER, ARGUMENT_TEXTURE } kind;
    const void *value; /* As many bytes as the parameter has. */
    Place place;
    struct {
        int width, height; /* In elements; height 0 for one dimension. */
        bool is_linear, is_normalised;
        int address_mode; /* As cudaTextureAddressMode. */
    } texture;
} ScriptArgument;

typedef enum {
    COMMAND_COPY,
    COMMAND_LAUNCH,
    COMMAND_SYNCHRONIZE, /* With `stream`, or with everything if that is NONE. */
    COMMAND_SET_DEVICE,
    COMMAND_ENABLE_PEER, /* The current device may reach `device` directly. */
    COMMAND_PREFETCH,    /* `bytes` at `to`, to `device` (NONE for the host). */
    COMMAND_HOST_TOUCH,  /* The host reads and writes `bytes` at `to`. */
    COMMAND_EMPTY_CACHES,
} CommandKind;

typedef struct Command {
    CommandKind kind;
    Span span;
    int stream; /* 0 is the default stream; others exist once named. */
    int device;
    Place to, from;
    uint64_t bytes;
    bool is_async;
    int kernel; /* Into the program's functions. */
    Dim3 grid, block;
    int dynamic_shared_bytes;
    const ScriptArgument *arguments; /* One for each parameter. */
} Command;

typedef struct Script {
    ARRAY(Buffer) buffers;
    ARRAY(Command) commands;
    /* Launches cost the host and the link nothing, so that the first kernel starts at cycle 0 and
     * the next follows at once: for lessons about what happens inside the GPU. */
    bool instant_launches;
} Script;
