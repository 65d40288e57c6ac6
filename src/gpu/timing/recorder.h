/* Where the timing model writes its trace. */
#pragma once

#include "gpu/timing/coalescer.h"
#include "gpu/timing/issue.h"

/* Returns `trace` if cycles up to `now` are to be recorded, else NULL. */
Trace *record_until(const Gpu *gpu, Trace *trace, Cycle now);

void record_block_start(const Gpu *gpu, Trace *trace, const Resident *resident);
void record_block_end(Trace *trace, const Resident *resident, Cycle now);
void record_issue(const Issue *issue, LaneMask alive);
void record_passes(const Gpu *gpu, const Issue *issue, const Passes *passes, Cycle first,
                   int interval);
void record_sectors(const Gpu *gpu, const Issue *issue, const Journey *journey,
                    const Sector *sectors, int count);
void record_access(const Gpu *gpu, const Issue *issue, int sector_count, int ideal_sectors,
                   const Passes *passes);
void record_states(const Gpu *gpu, Trace *trace, const Sm *sm, Cycle now);
