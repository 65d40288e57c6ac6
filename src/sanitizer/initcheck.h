/* Uses of uninitialised values. Each follow function carries shadows through one kind of step. */
#pragma once

#include "gpu/execute/collective.h"
#include "sanitizer/shadow.h"

void follow_registers(WarpStep *step, const Op *op, const Effect *effect);
void follow_access(WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *spots);
/* For a copy, whose bytes go from memory to memory. */
void follow_copy(const Op *op, const Effect *effect, const LaneShadow *from, const LaneShadow *to);
void follow_shuffle(Executor *executor, const Warp *warp, const Collective *collective);
void follow_passed_value(WarpStep *step, RowRef from, WarpCall *to, int word, int rows,
                         LaneMask lanes);

void check_service_read(Executor *executor, const Warp *warp, int lane, Address from,
                        uint64_t size);
/* The host loads a byte in this state, which a kernel may have copied from uninitialised memory. */
void check_host_load(Sanitizer *sanitizer, const HostLane *lane, const Instruction *load,
                     int state);
