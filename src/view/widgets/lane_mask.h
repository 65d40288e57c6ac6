/* A warp's lanes side by side: a ruler, and a strip that shows its active mask. */
#pragma once

#include "view/widgets/marks.h"

/* Columns for each lane so that a warp fits in `width`; 0 stands for two lanes in a column. */
int lane_pitch(const ViewContext *at, int width);
int lane_column(int lane, int pitch);
int lanes_width(const ViewContext *at, int pitch);
void draw_lane_ruler(const ViewContext *at, Pane row, int pitch);
/* `lanes` get `mark`, `waiting` wait, and the rest of `present` are idle. */
void draw_lane_mask(const ViewContext *at, Pane pane, int pitch, LaneMask lanes, Mark mark,
                    LaneMask waiting, LaneMask present);
