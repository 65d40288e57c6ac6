/* Uses of uninitialised values. Each follow function carries shadows through one kind of step. */
#pragma once

#include "gpu/execute/collective.h"
#include "sanitizer/shadow.h"

void follow_registers(WarpStep *step, const Op *op, const Effect *effect);
void follow_access(WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *spots);
void follow_undefine(WarpStep *step, const Op *op, const Effect *effect);
/* For a copy, whose bytes go from memory to memory. */
void follow_copy(const WarpStep *step, const Op *op, const Effect *effect, const LaneShadow *from,
                 const LaneShadow *to);
void follow_shuffle(Executor *executor, const Warp *warp, const Collective *collective);
void follow_passed_value(WarpStep *step, RowRef from, WarpCall *to, int word, int rows,
                         LaneMask lanes);

/* Takes the registers that the instruction has left without a shadow out of the call's summary. */
void summarise_shadows(const WarpStep *step, const Op *op);

void check_service_read(Executor *executor, const Warp *warp, int lane, Address from,
                        uint64_t size);
