/* What a script's host does, written as the CUDA that would do it. Each is one line. */
#pragma once

#include "base/short_string.h"
#include "system/description/script.h"

/* A grid or a block as a launch gives it: "256", or "dim3(16, 16)". */
ShortString launch_shape_text(Dim3 size);

/* How a call's operands are written. A reader wants short names, and a compiler exact ones. */
typedef struct CallSpelling {
    void (*place)(const Script *script, Place place, Text *out);
    void (*argument)(const Script *script, const Parameter *parameter,
                     const ScriptArgument *argument, Text *out);
    const char *stream; /* A format that takes its number. */
} CallSpelling;

/* The call as an expression, without a semicolon. */
void command_spell(const Script *script, const Program *program, const Command *command,
                   const CallSpelling *spelling, Text *out);
/* For a reader: "cudaMemcpy(to, from, 4096, cudaMemcpyHostToDevice);". A launch names the
 * parameters that it gives numbers to. */
void command_call_text(const Script *script, const Program *program, const Command *command,
                       Text *out);
/* "cudaMallocHost(&data, 4096);" */
void buffer_allocation_text(const Script *script, const Buffer *buffer, Text *out);
/* "data = {3, 1, 4, ...}", with `count` elements from `first` on. */
void buffer_contents_text(const Script *script, const Buffer *buffer, uint64_t first, int count,
                          Text *out);
