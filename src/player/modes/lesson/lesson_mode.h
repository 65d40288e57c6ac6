/* A lesson's step on the screen. Its state is a LessonSession. */
#pragma once

#include "player/modes/mode.h"

extern const ModeOps lesson_mode;
