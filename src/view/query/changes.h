/* The next cycle in which a picture changes. The player steps from one to the next, so that no key
 * press is spent on a cycle that looks like the last. */
#pragma once

#include "view/query/scene.h"

/* Lowers `*next` to `candidate` if that lies after `cycle`. */
void offer_cycle(Cycle *next, Cycle cycle, Cycle candidate);
/* For View.next_change: the next issue of any warp on the watched SM. */
Cycle next_issue(const Scene *scene, Cycle cycle);
/* Likewise: the next cycle in which any warp changes its state. */
Cycle next_state_change(const Scene *scene, Cycle cycle);
/* Likewise: every event of the timeline, and about TIMELINE_STEPS ticks in which packets move. */
enum { TIMELINE_STEPS = 48, FEW_ACTIVITIES = 24 /* Up to this many are told apart. */ };
Cycle next_timeline_step(const Scene *scene, Cycle cycle);
/* Likewise: the timeline's steps, and the start and end of each block. */
Cycle next_block_change(const Scene *scene, Cycle cycle);
/* Likewise: the changes of state, and a few steps within a long stall. */
Cycle next_scheduling_step(const Scene *scene, Cycle cycle);
