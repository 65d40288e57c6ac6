/* For the tests that run `warpstep profile` and read its JSON. */
#pragma once

#include "base/text.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>

/* Writes a program that launches `kernel(float *data)`, whose body starts on line 2. */
static inline const char *profiled_program(const char *body, const char *launch)
{
    char *text = string_format("__global__ void kernel(float *data) { int t = threadIdx.x, "
                               "i = blockIdx.x * blockDim.x + t;\n%s\n}\n"
                               "int main() { float *data; cudaMalloc(&data, 4 << 20);\n%s\n"
                               "cudaDeviceSynchronize(); printf(\"done\\n\"); }\n",
                               body, launch);
    const char *path = scratch_file("slow.cu", text);
    free(text);
    return path;
}

static inline double json_number_at(const char *json, const char *key)
{
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    assert_contains(json, quoted);
    return strtod(strstr(json, quoted) + strlen(quoted), NULL);
}
