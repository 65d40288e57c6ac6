/* How a phase of a copy or a launch looks, and what it is called, wherever it is drawn. */
#pragma once

#include "base/short_string.h"
#include "view/widgets/marks.h"

#define MARK_PAGE_FAULT ((Mark){"▓", ROLE_BAD})

Mark activity_mark(const Activity *activity, ActivityPhase phase);
/* A payload's size, a kernel's name, or the name of the phase. */
ShortString phase_label(const Phrases *phrases, const Activity *activity, ActivityPhase phase);
