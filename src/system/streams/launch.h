/* Launches of kernels. */
#pragma once

#include "system/streams/streams.h"

/* Takes a launch that fits the GPU, and copies its arguments. */
void launch_add(Streams *streams, Stream *stream, const Launch *launch);
void launch_serve(Streams *streams, StreamOperation *operation);
/* After the GPUs have run: finishes the launches that have ended or faulted. */
void launches_collect(Streams *streams);
/* Whether anything but the running kernels can still change memory. If not, a kernel that spins
 * on a flag is in a deadlock. */
bool kernels_may_be_woken(const Streams *streams);
