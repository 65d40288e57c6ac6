/* Every view. Each is defined in the file of its name. */
#pragma once

#include "view/parts.h"

#define VIEWS(X)                                                                                \
    X(source)                                                                                   \
    X(lanes) X(warps) X(banks) X(sectors) X(memory) X(scheduler) X(links) X(counters) X(arrays) \
        X(variables) X(output) X(progress)

#define X(name) extern const View name##_view;
VIEWS(X)
#undef X

/* For a view that leaves the sentence to others. */
bool narrate_nothing(const Scene *scene, Text *sentence);
