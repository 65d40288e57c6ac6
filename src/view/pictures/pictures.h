/* Every view. Each is defined in the file of its name. */
#pragma once

#include "view/parts.h"

/* clang-format off */
#define VIEWS(X) \
    X(source) X(lanes) X(warps) X(threads) X(variables) X(arrays) X(matrix) X(flow) \
    X(banks) X(constant) X(sectors) X(memory) X(cache) \
    X(scheduler) X(sm) X(occupancy) X(grid) \
    X(links) X(spending) X(topology) X(pages) \
    X(counters) X(roofline) X(progress) X(output)
/* clang-format on */

#define X(name) extern const View name##_view;
VIEWS(X)
#undef X

/* Sentences and steps that several views share. */
bool narrate_nothing(const Scene *scene, Text *sentence);
bool narrate_issue(const Scene *scene, Text *sentence);
bool narrate_values(const Scene *scene, Text *sentence);
bool narrate_traffic(const Scene *scene, Text *sentence);
bool narrate_scheduling(const Scene *scene, Text *sentence);
bool narrate_timeline(const Scene *scene, Text *sentence);
Cycle next_scheduling_step(const Scene *scene, Cycle cycle);
Cycle next_block_change(const Scene *scene, Cycle cycle);
