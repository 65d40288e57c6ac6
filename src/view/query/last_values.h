/* A warp's registers go when it ends. So that its variables can still be shown, the player goes
 * back to just before the warp's last instruction and takes a copy of them. */
#pragma once

#include "base/short_string.h"
#include "view/query/context.h"

enum { MAX_VARIABLES = 64, VARIABLE_COLUMNS = 8 };

typedef struct VariableList {
    const Variable *items[MAX_VARIABLES];
    int count;
} VariableList;

/* The user's own variables in a function, which may be NULL. */
VariableList variables_of(const ViewContext *at, const Function *function);
/* The function that the selected lane is in; NULL unless the followed warp is running. */
const Function *function_of_warp(const ViewContext *at);

/* The cycle at which the history must stand for last_values_take(); NEVER if the scene's warp has
 * not ended, if the scene has its values already, or if they are too far back to be worth it. */
Cycle last_values_cycle(const Scene *scene);
/* Release them with free(). */
LastValues *last_values_take(const Scene *scene) NEVER_NULL;

/* The variables in the scene's copy; NULL unless the followed warp has ended and the copy is its.
 */
const VariableList *last_variables(const ViewContext *at);
/* From that copy if there is one, or else from the machine. False where there is no value. */
bool value_in_lane(const ViewContext *at, const Variable *variable, int lane, ShortString *out);
