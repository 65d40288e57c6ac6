/* Who gets a key, and in which order. */
#include "player/input.h"

#include "player/timeline/selection.h"
#include "player/viewer/controls.h"

enum { WHEEL_ROWS = 2 };

typedef struct Receivers {
    Shell *shell;
    Mode mode;
    FrameCache *screen;
} Receivers;

static const Frame *frame_of(const Receivers *to)
{
    return screen_frame(to->screen, to->mode, to->shell);
}

/* Escape closes one thing at a time, the topmost first. */
static bool close_something(const Receivers *to)
{
    if (to->shell->panel == PANEL_NONE)
        return to->mode.viewer && viewer_leave(to->mode.viewer);
    to->shell->panel = PANEL_NONE;
    return true;
}

static bool perform_in_shell(const Receivers *to, Action action)
{
    Shell *shell = to->shell;
    switch (action.kind) {
    case ACTION_NONE: return true;
    case ACTION_QUIT: shell->has_quit = true; return true;
    case ACTION_HELP: overlay_open(&shell->overlay, OVERLAY_HELP, PHRASE("Keys")); return true;
    case ACTION_GLOSSARY:
        overlay_open(&shell->overlay, OVERLAY_GLOSSARY, PHRASE("Glossary"));
        return true;
    case ACTION_BLANK: shell->is_blank = true; return true;
    case ACTION_LEAVE: return close_something(to);
    default: return false;
    }
}

static void perform(const Receivers *to, Action action)
{
    const ModeOps *ops = to->mode.ops;
    Viewer *viewer = to->mode.viewer;
    /* With a pane picked, the arrows scroll it: many terminals cannot send them with Shift. */
    if (action.kind == ACTION_SELECT && viewer && viewer->panes.focus != NONE)
        action.kind = ACTION_SCROLL;
    bool is_done =
        perform_in_shell(to, action) || (ops->perform && ops->perform(to->mode.state, action));
    if (!is_done && viewer) {
        bool needs_frame = action_needs_placements(action.kind);
        viewer_perform(viewer, action, needs_frame ? &frame_of(to)->hits.placements : NULL);
    }
    /* An overlay covers the pictures, so they wait for it. */
    if (viewer && to->shell->overlay.kind != OVERLAY_NONE)
        viewer->timeline.playback.is_playing = false;
}

static void click(const Receivers *to, const Frame *frame, Input input)
{
    Viewer *viewer = to->mode.viewer;
    Target target = frame_target(frame, input.row, input.column);
    int track;
    if (to->shell->overlay.kind != OVERLAY_NONE)
        overlay_close(&to->shell->overlay);
    else if (viewer &&
             placed_at(&frame->hits.placements, input.row, input.column, &track) != NONE &&
             track < viewer->timeline.track_count)
        select_target(&viewer->timeline, target, track);
    if (target.kind == TARGET_PLAYER) {
        assert(target.index < frame->hits.buttons.count);
        perform(to, frame->hits.buttons.items[target.index]);
    }
}

/* Over a picture the wheel scrolls it. */
static void turn_wheel(const Receivers *to, Input input)
{
    int direction = input.key == INPUT_WHEEL_DOWN ? 1 : -1, track;
    const PanePlacements *placements = to->mode.viewer ? &frame_of(to)->hits.placements : NULL;
    int pane = placements ? placed_at(placements, input.row, input.column, &track) : NONE;
    if (pane != NONE)
        viewer_scroll(to->mode.viewer, placements, pane, WHEEL_ROWS * direction);
    else
        perform(to, (Action){to->mode.ops->wheel, direction});
}

void input_dispatch(Shell *shell, Mode mode, FrameCache *screen, Input input)
{
    assert(!mode_is_busy(mode));
    const Receivers to = {.shell = shell, .mode = mode, .screen = screen};
    /* A click is meant for the frame that still has the notice in place of the key bar. */
    const Frame *clicked = input.key == INPUT_CLICK ? frame_of(&to) : NULL;
    text_free(&shell->notice);
    if (shell->is_blank && input.key != 'q') {
        shell->is_blank = false;
    } else if (clicked) {
        click(&to, clicked, input);
    } else if (shell->overlay.kind != OVERLAY_NONE) {
        Arena arena = {0};
        perform(&to, overlay_input(&shell->overlay, input, shell->phrases, &arena));
        arena_free(&arena);
    } else if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN) {
        turn_wheel(&to, input);
    } else if (!(mode.ops->type && mode.ops->type(mode.state, input)) && !input.is_pasted) {
        perform(&to, action_for_key(input.key, mode_places(mode, shell)));
    }
}
