/* Unified memory: where each page is, and what moving it costs. A node is a GPU or NODE_HOST. */
#pragma once

#include "system/streams/streams.h"

void managed_add(Streams *streams, Address address, uint64_t size);
/* The cycle from which the pages are on `node`, which touches them at `now`. */
Cycle managed_touch(Streams *streams, Address address, uint64_t size, int node, Cycle now);
void managed_touch_on_host(Streams *streams, Address address, uint64_t size);
/* Puts the pages that nobody has touched on `node`, at no cost. */
void managed_populate(Streams *streams, Address address, uint64_t size, int node);
void prefetch_add(Streams *streams, Stream *stream, Address address, uint64_t size, int node);
void prefetch_serve(Streams *streams, StreamOperation *operation);

Residency managed_residency(const Streams *streams, Address address);
/* The node whose memory holds the allocation, managed or not. */
int allocation_node(const Streams *streams, const Allocation *allocation);
