/* What a script's host does, written as the CUDA that would do it. Each is one line. */
#pragma once

#include "system/description/script.h"

/* "cudaMemcpy(to, from, 4096, cudaMemcpyHostToDevice);". A launch names the parameters that it
 * gives numbers to. */
void command_call_text(const Script *script, const Program *program, const Command *command,
                       Text *out);
/* "cudaMallocHost(&data, 4096);" */
void buffer_allocation_text(const Buffer *buffer, Text *out);
/* "data = {3, 1, 4, ...}", with `count` elements from `first` on. */
void buffer_contents_text(const Buffer *buffer, uint64_t first, int count, Text *out);
