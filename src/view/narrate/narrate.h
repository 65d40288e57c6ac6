/* A cycle in words. Each function appends to its text; one that returns false has nothing to say
 * in this cycle, and has appended nothing. */
#pragma once

#include "view/query/context.h"

/* The followed warp's state, and what it waits for. */
bool narrate_warp(const ViewContext *at, Text *out);

/* For View.narrate: the instruction that issues, the value that a lane reads or writes, the
 * schedulers' choice, and the copies and launches under way. */
bool narrate_issue(const Scene *scene, Text *sentence);
bool narrate_values(const Scene *scene, Text *sentence);
bool narrate_scheduling(const Scene *scene, Text *sentence);
bool narrate_timeline(const Scene *scene, Text *sentence);

/* Always has a sentence: the fault, the end of the run, or what the GPU is doing. */
void narrate_run(const Scene *scene, Text *sentence);

/* Why the scene's warp is in its state: a chain of causes as prose, one link a line. */
void scene_explain(const Scene *scene, Text *prose);
/* The value of a variable, or of `a[3]` or `p.x`, in the scene's lane; or why there is none. */
bool scene_inspect(const Scene *scene, const char *expression, Text *out);
