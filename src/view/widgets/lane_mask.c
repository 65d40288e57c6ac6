/* Where a warp is wider than the pane, two lanes share a column as its left and right halves. */
#include "view/widgets/lane_mask.h"

enum { MAX_LANE_PITCH = 4 };

int lane_pitch(const ViewContext *at, int width)
{
    return CLAMP(width / at->spec->warp_size, 0, MAX_LANE_PITCH);
}

int lanes_width(const ViewContext *at, int pitch)
{
    return pitch ? at->spec->warp_size * pitch : DIVIDE_UP(at->spec->warp_size, 2);
}

int lane_column(int lane, int pitch)
{
    return pitch ? lane * pitch : lane / 2;
}

void draw_lane_ruler(const ViewContext *at, Pane row, int pitch)
{
    /* How many lanes lie between two numbers, at each pitch. */
    static const int steps[MAX_LANE_PITCH + 1] = {16, 8, 4, 1, 1};
    assert(pitch >= 0 && pitch <= MAX_LANE_PITCH);
    int chosen = lane_column(at->lane, pitch);
    for (int lane = 0; lane < at->spec->warp_size; lane++) {
        int column = lane_column(lane, pitch);
        pane_set_target(pane_part(row, 0, column, MAXIMUM(pitch, 1), 1),
                        (Target){TARGET_LANE, lane});
        if (lane % steps[pitch] == 0 && (at->is_race || abs(column - chosen) > 2))
            pane_format(row, 0, column, lane_style(at, (LaneMask)1 << lane, ROLE_FAINT), "%d",
                        lane);
    }
    if (!at->is_race)
        pane_format(row, 0, chosen, ROLE_SELECTION, "%d", at->lane);
}

/* `pair` has a bit for each of two lanes that share a column, and at least one is set. */
static Mark pair_mark(LaneMask pair, Mark mark)
{
    static const char *const halves[] = {"", "▌", "▐"};
    assert(pair >= 1 && pair <= 3);
    return pair == 3 ? mark : (Mark){halves[pair], mark.style};
}

void draw_lane_mask(const ViewContext *at, Pane pane, int pitch, LaneMask lanes, Mark mark,
                    LaneMask waiting, LaneMask present)
{
    for (int lane = 0; lane < at->spec->warp_size; lane += pitch ? 1 : 2) {
        LaneMask own = (LaneMask)(pitch ? 1 : 3) << lane;
        Pane cell =
            pane_part(pane, 0, lane_column(lane, pitch), MAXIMUM(pitch - 1, 1), pane.height);
        pane_set_target(cell, (Target){TARGET_LANE, lane});
        if (!(own & (lanes | waiting))) {
            if (own & present)
                pane_text(cell, (pane.height - 1) / 2, 0, lane_style(at, own, ROLE_IDLE),
                          GLYPH_IDLE);
            continue;
        }
        Mark shown = !(own & lanes) ? MARK_WAITING
                     : pitch        ? mark
                                    : pair_mark(lanes >> lane & 3, mark);
        /* Only a solid or shaded glyph makes one shape of a large cell. Others would repeat as a
         * pattern. */
        if (string_equal(shown.glyph, GLYPH_RAN))
            cell.height = MINIMUM(cell.height, 1);
        if (strstr(GLYPH_DONE GLYPH_REQUEST GLYPH_DATA, shown.glyph))
            cell = pane_part(cell, 0, 0, 1, 1);
        pane_fill(cell, lane_style(at, own, shown.style), shown.glyph);
    }
}
