#include <cooperative_groups.h>

__global__ void step()
{
    cooperative_groups::sync(cooperative_groups::this_grid()); // error: synchronising a whole grid
}
