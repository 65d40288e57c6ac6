/* Which of a call's local arrays an access means, so that it cannot stray into the next. */
#pragma once

#include "isa/program.h"

/* A local array of numbers, which an access names and so must stay inside. */
typedef struct LocalArray {
    const Variable *variable; /* NULL for none. */
    uint32_t start, end;      /* In its call's frame. */
} LocalArray;

/* Only unoptimised code has any, since the optimiser merges accesses and shares frame space. */
LocalArray local_array_of(const Program *program, const Instruction *instruction, bool is_write);
