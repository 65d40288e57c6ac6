/* The measures of the story's box. */
#include "player/draw/text_box.h"

#include "view/widgets/title.h"

enum { WIDEST_PROSE = 116 }; /* Longer lines are hard to read. */

int text_box_prose_width(int width)
{
    return MINIMUM(width - 2 * MARGIN, WIDEST_PROSE);
}

int text_box_height(const Frame *frame, int prose_rows)
{
    return 1 + prose_rows + 2 * frame_padding(frame);
}

Pane text_box_draw(const Frame *frame, Pane box)
{
    pane_rule(pane_part(box, 0, 0, box.width, 1), 0, NULL, NULL);
    return pane_part(box, 1 + frame_padding(frame), MARGIN, text_box_prose_width(box.width),
                     box.height);
}
