/* Which files belong to one student's submission, so that it cannot borrow from another. */
#pragma once

#include "base/arena.h"

typedef ARRAY(const char *) Submissions; /* The paths of all that are marked together. */

/* The real paths of the headers beside the submission, and then NULL. There are none if it shares
 * its folder with another submission or a lesson, since nobody can tell whose they are. */
const char *const *submission_headers(Arena *arena, const char *path, const Submissions *all);
