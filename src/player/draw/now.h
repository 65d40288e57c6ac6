/* The sentence under the pictures, on what happens in this cycle. */
#pragma once

#include "player/draw/pictures.h"

void now_draw(const Pictures *pictures, Pane pane);
