/* Turns a key or a click into an action, and hands that to the shell, the mode or its viewer. */
#pragma once

#include "player/screen.h"

/* The mode must not be busy. A frame is drawn only if the input depends on what stands where. */
void input_dispatch(Shell *shell, Mode mode, FrameCache *screen, Input input);
