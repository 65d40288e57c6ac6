/* Advice on a profile: the few changes that are most worth trying. */
#pragma once

#include "analysis/profile.h"

/* Fills in `profile->advice`. */
void profile_advise(Profile *profile);
