/* Which host memory cudaHostRegister has pinned. */
#pragma once

#include "system/runtime/runtime.h"

/* Whether any part of it is. */
bool is_registered(const Runtime *runtime, const Allocation *allocation);
/* Of a host's allocation, cudaHostRegister may have pinned only a part. */
bool is_pageable_at(const Runtime *runtime, const Allocation *allocation, Address address);
/* The bytes from `address` to the end of the range that it was registered in, or UINT64_MAX. */
uint64_t registered_room(const Runtime *runtime, Address address);
void unregister_for_device(Runtime *runtime, int device);
