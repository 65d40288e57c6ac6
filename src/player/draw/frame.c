/* The frame's memory, and its buttons. */
#include "player/draw/frame.h"

enum { LEAST_HEIGHT_FOR_PADDING = 40 };

static void forget_hits(HitMap *hits)
{
    hits->buttons.count = 0;
    hits->placements.count = 0;
}

void frame_resize(Frame *frame, int width, int height)
{
    assert(width > 0 && height > 0);
    if (frame->canvas)
        canvas_free(frame->canvas);
    frame->canvas = canvas_new(width, height);
    forget_hits(&frame->hits);
}

void frame_clear(Frame *frame)
{
    Pane screen = canvas_pane(frame->canvas);
    pane_fill(screen, ROLE_TEXT, " ");
    pane_set_target(screen, (Target){TARGET_NONE});
    forget_hits(&frame->hits);
}

void frame_free(Frame *frame)
{
    canvas_free(frame->canvas);
    array_free(&frame->hits.buttons);
}

int frame_padding(const Frame *frame)
{
    return frame->canvas->height >= LEAST_HEIGHT_FOR_PADDING;
}

void add_button(Frame *frame, Pane pane, Action action)
{
    /* Parts are measured by drawing them into an empty pane. */
    if (pane.width == 0 || pane.height == 0)
        return;
    pane_set_target(pane, (Target){TARGET_PLAYER, frame->hits.buttons.count});
    array_push(&frame->hits.buttons, action);
}

Target frame_target(const Frame *frame, int row, int column)
{
    const Canvas *canvas = frame->canvas;
    if (row < 0 || row >= canvas->height || column < 0 || column >= canvas->width)
        return (Target){TARGET_NONE};
    return canvas->cells[row * canvas->width + column].target;
}
