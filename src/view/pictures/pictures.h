/* A view is one picture of a run at one cycle. It is a function of the scene, keeps no state, and
 * never knows which lesson it serves. */
#pragma once

#include "view/canvas/canvas.h"
#include "view/query/scene.h"
#include "view/widgets/heights.h"

typedef struct View {
    const char *name;  /* As a lesson's `show` writes it. */
    const char *title; /* For tr(). */
    int least_width;
    /* The same at every cycle of a run, so that the layout holds still. */
    Heights (*measure)(const Scene *scene, int width);
    /* Draws the title rule in the first row, then the picture and its legend. */
    void (*draw)(const Scene *scene, Pane pane);
    /* One sentence on what this picture shows in this cycle; false if it has nothing to say.
     * NULL in a view that never has. It is not called while a prediction is open. */
    bool (*narrate)(const Scene *scene, Text *sentence);
    /* The next cycle after `cycle` in which this picture changes, or NEVER. */
    Cycle (*next_change)(const Scene *scene, Cycle cycle);
    bool steps_by_event; /* Its time scale is too coarse for single cycles. */
} View;

/* Every view, in the order of the menu. `banks_view` is defined in banks.c, and so on. */
/* clang-format off */
#define VIEWS(X) \
    X(source) X(lanes) X(warps) X(threads) X(variables) X(arrays) X(matrix) X(flow) \
    X(banks) X(constant) X(atomics) X(sectors) X(memory) X(cache) \
    X(scheduler) X(sm) X(occupancy) X(grid) \
    X(calls) X(links) X(spending) X(topology) X(pages) \
    X(counters) X(roofline) X(progress) X(output)
/* clang-format on */

#define X(name) extern const View name##_view;
VIEWS(X)
#undef X
