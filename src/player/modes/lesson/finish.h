/* The card at the end of a lesson. Its state is a LessonSession. */
#pragma once

#include "player/modes/mode.h"

extern const ModeOps finish_mode;
