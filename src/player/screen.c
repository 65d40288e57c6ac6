/* What is the same in every mode's frame. */
#include "player/screen.h"

#include "player/draw/overlays.h"
#include "player/viewer/transport.h"
#include "view/canvas/prose.h"

enum { TOO_SMALL_COLUMNS = 44 };

static void draw_too_small(const Shell *shell, Pane screen)
{
    char *prose = string_format(tr(shell->phrases,
                                   "**This window is too small.**\nIt is %d by %d, and "
                                   "warpstep needs %d by %d. Enlarge it, or press q to quit."),
                                screen.width, screen.height, LEAST_WIDTH, LEAST_HEIGHT);
    int width = CLAMP(screen.width - 2, 2, TOO_SMALL_COLUMNS);
    int top = MAXIMUM(0, (screen.height - prose_height(prose, width)) / 2);
    pane_prose(pane_part(screen, top, (screen.width - width) / 2, width, screen.height), ROLE_TEXT,
               prose);
    free(prose);
}

static void draw_progress(Mode mode, Pane row)
{
    Text text = {0};
    if (mode_has_own_work(mode))
        mode.ops->describe_work(mode.state, &text);
    else
        transport_describe_work(mode.viewer, &text);
    pane_fill(row, ROLE_TEXT, " ");
    pane_text(row, 0, 1, ROLE_WARNING, text_string(&text));
    text_free(&text);
}

static void draw_page(Frame *frame, Mode mode, const Shell *shell)
{
    Pane body = canvas_pane(frame->canvas);
    KeyBar bar = {.shell = shell, .viewer = mode.viewer, .places = mode_places(mode, shell)};
    if (mode.ops->hint)
        mode.ops->hint(mode.state, &bar.hints);
    /* A hall has no keys to press. A notice for the speaker covers the last row while it lasts. */
    bool is_for_hall = shell->options.presenting && mode.viewer;
    Pane last_row = pane_part(body, body.height - 1, 0, body.width, 1);
    take_bottom(&body, !is_for_hall);
    mode.ops->draw(mode.state, frame, body);
    if (!is_for_hall || shell->notice.length > 0) {
        pane_fill(last_row, ROLE_TEXT, " ");
        key_bar_draw(frame, &bar, last_row);
    }
    overlay_draw(frame, shell, bar.places | mode.ops->more_help);
}

static void draw(Frame *frame, Mode mode, const Shell *shell)
{
    Pane whole = canvas_pane(frame->canvas);
    bool is_too_small = whole.width < LEAST_WIDTH || whole.height < LEAST_HEIGHT;
    if (mode_is_busy(mode) && !is_too_small) {
        draw_progress(mode, take_bottom(&whole, 1));
        return;
    }
    frame_clear(frame);
    if (mode.ops->is_bare)
        mode.ops->draw(mode.state, frame, whole);
    else if (is_too_small)
        draw_too_small(shell, whole);
    else if (!shell->is_blank)
        draw_page(frame, mode, shell);
}

const Frame *screen_frame(FrameCache *screen, Mode mode, const Shell *shell)
{
    if (!screen->is_current) {
        draw(&screen->frame, mode, shell);
        if (shell->options.ascii)
            canvas_to_ascii(screen->frame.canvas);
        screen->is_current = true;
    }
    return &screen->frame;
}
