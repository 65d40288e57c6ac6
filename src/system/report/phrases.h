/* The parts that faults and findings share.
 *
 * Each part is a Message that a sentence takes in with `%p`: a subject, a clause, or a whole
 * sentence of advice. None is glued to another, so a translation can put them in its own order. */
#pragma once

#include "system/report/report.h"

/* "thread 5 of block (1, 2)", with as many coordinates as the launch uses; or "the host". */
const Message *name_thread(Arena *arena, LaunchShape shape, Dim3 block, Dim3 thread);
/* "the host reads x". */
const Message *tell_use(Arena *arena, const Message *who, AccessMode mode, const Message *what);
/* "thread 3 of block 0 writes out[i] at index 1000". */
const Message *tell_access(Arena *arena, const Message *who, const AccessFacts *facts);
/* "4 floats", "1 element" or, with no type, "16 bytes". */
const Message *name_count(Arena *arena, unsigned long long count, const DataType *element);
