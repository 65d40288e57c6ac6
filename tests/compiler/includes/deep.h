#if __COUNTER__ + 1 < DEPTH
#include "deep.h"
#endif
