/* Copies and fills. */
#pragma once

#include "system/streams/streams.h"

typedef enum { COPY_BLOCKING, COPY_ASYNC } CopyMode;

CopyShape shape_of_row(Address to, Address from, uint64_t bytes);
/* These take ranges that lie inside live allocations. `is_pageable` is true if either side is host
 * memory that is not pinned. */
void copy_add(Streams *streams, Stream *stream, const CopyShape *shape, CopyMode mode,
              bool is_pageable);
void fill_add(Streams *streams, Stream *stream, const CopyShape *shape, uint8_t value);
void transfer_serve(Streams *streams, StreamOperation *operation);
