/* Misused barriers and masks. */
#pragma once

#include "gpu/execute/collective.h"

/* These lanes do something that shows how far they have got: an access, a trap or a test. */
void note_work(const WarpStep *step, const Effect *effect, LaneMask lanes);
void check_barrier(Executor *executor, ThreadBlock *block);
void check_masks(Executor *executor, const Warp *warp, const Collective *collective);
