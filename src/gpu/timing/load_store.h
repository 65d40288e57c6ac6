/* The load/store unit. Both of these set the issue's `result`. */
#pragma once

#include "gpu/timing/issue.h"

void book_access(Gpu *gpu, Issue *issue);
void book_shuffle(Gpu *gpu, Issue *issue);
