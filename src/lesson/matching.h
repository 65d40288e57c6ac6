/* Tells which steps of a lesson are which steps of an earlier version of it. */
#pragma once

#include "lesson/outline.h"

/* For each step of `now`, its index in `before`, or NONE if it is new or there is doubt. No index
 * comes twice. The caller frees the list. */
int *match_steps(const Outline *before, const Outline *now) NEVER_NULL;

/* The same, or apart by a slip of the finger. */
bool titles_are_alike(const char *a, const char *b);
