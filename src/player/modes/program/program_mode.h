/* A .cu file on the screen. Its state is a ProgramSession. */
#pragma once

#include "player/modes/mode.h"

extern const ModeOps program_mode;
