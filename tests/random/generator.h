/* Random programs that mean the same in C and in CUDA C, and have no undefined behaviour. */
#pragma once

#include "base/text.h"

/* Appends a file with the programs of seeds [first, first + count). Compiled as C, it prints a
 * line "SEED HASH HASH" for each. Compiled as CUDA it should print the same, with one hash from
 * the host and the other from a warp whose lanes all have different inputs. */
void generate_batch(Text *out, int first, int count);
