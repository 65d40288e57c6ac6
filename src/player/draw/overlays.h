/* Menus, prompts, the help and the glossary, drawn over the rest of the frame. */
#pragma once

#include "player/draw/frame.h"
#include "player/shell/shell.h"

/* The help lists the keys of `places`. */
void overlay_draw(Frame *frame, const Shell *shell, int places);
