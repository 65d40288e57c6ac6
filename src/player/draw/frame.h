/* A frame is what drawing returns: the cells of the screen, and a hit map that tells what stands
 * where. Drawing reads constant state and writes nothing but the frame. */
#pragma once

#include "player/panes/arrange.h"
#include "player/shell/keys.h"

typedef struct HitMap {
    ARRAY(Action) buttons; /* What the cells with TARGET_PLAYER do. */
    PanePlacements placements;
} HitMap;

typedef struct Frame {
    Canvas *canvas;
    HitMap hits;
} Frame;

/* A zeroed frame may be resized; either way it is blank afterwards. */
void frame_resize(Frame *frame, int width, int height);
void frame_clear(Frame *frame);
void frame_free(Frame *frame);

/* The blank rows between one part and the next: 1 on a tall screen, else 0. */
int frame_padding(const Frame *frame);
/* Makes a click in `pane` perform `action`. */
void add_button(Frame *frame, Pane pane, Action action);
/* What a click on that cell means; TARGET_NONE outside the screen. */
Target frame_target(const Frame *frame, int row, int column);
