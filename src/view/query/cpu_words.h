/* A CPU runs kernels on the same model as a GPU, but it has no SMs, warps or blocks. */
#pragma once

#include "base/phrases.h"
#include "gpu/spec.h"

bool is_cpu(const GpuSpec *spec);
/* Borrows `language`, and says its phrases in a CPU's words. It needs no release. */
Phrases cpu_words(const Phrases *language);
