/* The host's processor: the same instructions as a warp's, on one lane. Its call frames lie in
 * WINDOW_HOST_STACK, and whatever it cannot do itself it hands to its caller as a trap. */
#pragma once

#include "gpu/trap.h"

typedef struct HostLane HostLane;

typedef enum {
    HOST_PAUSED,   /* It has run the instructions that it was given. */
    HOST_TRAPPED,  /* Serve host_lane_trap(), then call host_lane_finish_trap(). */
    HOST_RETURNED, /* From the function that it was started in. */
    HOST_FAULTED,  /* See host_lane_fault(). */
} HostStop;

/* Lives in `heap`. Each lane has a stack of its own. */
HostLane *host_lane_new(Heap *heap, const Program *program, Memory *memory);
/* Starts the program's function `function`, given one value for each of its arguments. A lane that
 * has returned may be started again. */
void host_lane_start(HostLane *lane, int function, const Argument *arguments, int argument_count);
/* Runs at most `count` instructions. The state is the same however a run is cut into calls. While
 * a trap is unfinished it returns HOST_TRAPPED at once, so a service that must wait can be retried.
 */
HostStop host_lane_run(HostLane *lane, int64_t count);

/* Its `fault` is the lane's own: once that is filled in, the lane stays HOST_FAULTED. */
TrapRequest *host_lane_trap(HostLane *lane);
/* Delivers the request's result, and lets the lane go on. */
void host_lane_finish_trap(HostLane *lane);

int64_t host_lane_instructions(const HostLane *lane);
/* Where it stands: the innermost place in the user's code. */
Span host_lane_span(const HostLane *lane);
/* Its kind is FAULT_NONE until there is one. */
const Fault *host_lane_fault(const HostLane *lane);
/* Stops it with FAULT_ENDLESS, naming the line. */
void host_lane_raise_endless(HostLane *lane);

/* Memory as the host sees it, for services. On a bad address these fault the lane, and return
 * false. */
bool host_lane_read(HostLane *lane, Address from, void *bytes, uint64_t size);
bool host_lane_write(HostLane *lane, Address to, const void *bytes, uint64_t size);
bool host_lane_copy(HostLane *lane, Address to, Address from, uint64_t size);
bool host_lane_fill(HostLane *lane, Address to, uint8_t value, uint64_t size);
/* For a service that goes to the memory by itself: a range that starts on the stack of
 * instrumented code must stay in one variable. */
bool host_lane_check_local(HostLane *lane, Address address, uint64_t size, bool is_write);
