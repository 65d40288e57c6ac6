/* Divergence and reconvergence: keeping a warp's list of paths. */
#pragma once

#include "gpu/execute/state.h"

/* Does nothing for a path with no lanes. Call order_paths() afterwards. */
void add_path(Executor *executor, Warp *warp, Path path);
/* Sorts the paths so that the next to run comes first, and merges those that have reconverged. */
void order_paths(Warp *warp);
