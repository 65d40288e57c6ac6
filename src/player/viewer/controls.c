/* One dispatch over the actions that move in time, select, and choose pictures. */
#include "player/viewer/controls.h"

#include "player/timeline/search.h"
#include "player/timeline/selection.h"
#include "player/viewer/transport.h"

#include <math.h>

bool action_needs_placements(ActionKind kind)
{
    return kind == ACTION_FOCUS || kind == ACTION_SCROLL || kind == ACTION_LIST_VIEWS ||
           kind == ACTION_TOGGLE_VIEW || kind == ACTION_SHOW_INSTRUCTIONS;
}

static bool is_on_screen(const Viewer *viewer, const PanePlacements *placements, const View *view)
{
    return is_placed(placements, panes_find(&viewer->panes, view));
}

static void list_views(Viewer *viewer, const PanePlacements *placements)
{
    Shell *shell = viewer->shell;
    overlay_open(&shell->overlay, OVERLAY_MENU, PHRASE("Show or hide a view"));
    for (int i = 0; view_at(i); i++) {
        const View *view = view_at(i);
        overlay_add_item(&shell->overlay,
                         (MenuItem){.label = tr(shell->phrases, view->title),
                                    .detail = view->name,
                                    .is_marked = is_on_screen(viewer, placements, view),
                                    .action = {ACTION_TOGGLE_VIEW, i}});
    }
}

/* One that is in the set but has no room counts as hidden. */
static void toggle_view(Viewer *viewer, const PanePlacements *placements, const View *view)
{
    if (is_on_screen(viewer, placements, view))
        panes_remove(&viewer->panes, panes_find(&viewer->panes, view));
    else
        viewer_show(viewer, view);
}

static int focused_or_main(const PaneSet *panes)
{
    if (panes->focus != NONE || panes->count == 0)
        return panes->focus;
    return (int)(panes_main(panes) - panes->items);
}

/* Zoomed, every picture is in reach; otherwise only those on the screen. */
static void move_focus(PaneSet *panes, const PanePlacements *placements, int direction)
{
    int count = panes->count;
    int index = panes->focus != NONE ? panes->focus : direction > 0 ? count - 1 : 0;
    for (int tries = 0; tries < count; tries++) {
        index = (index + direction + count) % count;
        if (panes->is_zoomed || is_placed(placements, index)) {
            panes->focus = index;
            return;
        }
    }
}

void viewer_scroll(Viewer *viewer, const PanePlacements *placements, int pane, int rows)
{
    if (!is_placed(placements, pane))
        return;
    int *scroll = &viewer->panes.items[pane].scroll;
    *scroll = viewports_scroll(&placements->items[pane].viewports, *scroll, rows);
}

bool viewer_leave(Viewer *viewer)
{
    Timeline *timeline = &viewer->timeline;
    if (viewer->panes.focus != NONE)
        panes_unfocus(&viewer->panes);
    else if (timeline->playback.is_playing)
        timeline_go_to(timeline, timeline->playback.time);
    else
        return false;
    return true;
}

static void go_to_typed_time(Viewer *viewer, const char *typed)
{
    Timeline *timeline = &viewer->timeline;
    double number;
    if (!read_typed_number(viewer->shell, typed, &number))
        return;
    if (panes_step_by_event(&viewer->panes))
        number = round(number / machine_microseconds(timeline_machine(timeline), 1));
    timeline_go_to(timeline, (Cycle)fmin(number, (double)timeline->playback.length));
}

/* With no name, all variables are shown. */
static void examine(Viewer *viewer, const char *expression)
{
    text_free(&viewer->expression);
    text_append(&viewer->expression, expression);
    viewer->shell->panel = *expression ? PANEL_VARIABLE : PANEL_NONE;
    if (!*expression)
        viewer_show(viewer, &variables_view);
}

static void search_for(Timeline *timeline, EventKind kind, int direction)
{
    search_start(
        timeline,
        (TimelineSearch){.direction = direction, .kind = kind, .from = timeline->playback.time});
}

void viewer_perform(Viewer *viewer, Action action, const PanePlacements *placements)
{
    assert(placements || !action_needs_placements(action.kind));
    Shell *shell = viewer->shell;
    Timeline *timeline = &viewer->timeline;
    Selection *selection = &timeline->selection;
    PaneSet *panes = &viewer->panes;
    int direction = action.amount < 0 ? -1 : 1;
    int lanes = timeline_machine(timeline)->gpu.warp_size;
    switch (action.kind) {
    /* Time */
    case ACTION_CYCLE: transport_step(viewer, direction); break;
    case ACTION_EDGE:
        timeline_go_to(timeline, direction > 0 ? timeline->playback.length : 0);
        break;
    case ACTION_GO_TO_TIME: timeline_go_to(timeline, action.amount); break;
    case ACTION_GO_TO_TYPED_TIME: go_to_typed_time(viewer, action.text); break;
    case ACTION_ASK_TIME:
        overlay_open_prompt(&shell->overlay,
                            panes_step_by_event(panes) ? PHRASE("Go to microsecond")
                                                       : PHRASE("Go to cycle"),
                            (Prompt){.action = ACTION_GO_TO_TYPED_TIME});
        break;
    case ACTION_PLAY: transport_toggle(viewer); break;
    case ACTION_REPLAY:
        timeline_go_to(timeline, 0);
        transport_toggle(viewer);
        break;
    case ACTION_SPEED: transport_change_speed(viewer, direction); break;
    case ACTION_INSTRUCTION: search_for(timeline, EVENT_INSTRUCTION, direction); break;
    case ACTION_DIVERGENCE: search_for(timeline, EVENT_DIVERGENCE, direction); break;
    case ACTION_CONFLICT: search_for(timeline, EVENT_CONFLICT, direction); break;
    case ACTION_MISS: search_for(timeline, EVENT_MISS, direction); break;

    /* Selection */
    case ACTION_SELECT:
    case ACTION_LANE: selection->lane = (selection->lane + direction + lanes) % lanes; break;
    case ACTION_WARP:
        if (!select_next_warp(timeline, direction))
            notify(shell, "%s", tr(shell->phrases, "This is the only warp on this SM now."));
        break;
    case ACTION_SM:
        select_sm(timeline, selection->sm + direction);
        notify(shell, tr(shell->phrases, "Watching SM %d."), selection->sm);
        break;

    /* Panels */
    case ACTION_WHY: shell->panel = shell->panel == PANEL_WHY ? PANEL_NONE : PANEL_WHY; break;
    case ACTION_INSPECT:
        overlay_open_prompt(
            &shell->overlay, PHRASE("Examine"),
            (Prompt){.action = ACTION_EXAMINE,
                     .advice =
                         PHRASE("a name such as i, a[3] or p.x; enter alone lists them all")});
        break;
    case ACTION_EXAMINE: examine(viewer, action.text); break;

    /* Pictures */
    case ACTION_SHOW_INSTRUCTIONS:
        /* They stand beside the source, so asking for them brings that in. */
        viewer->show_instructions = !viewer->show_instructions;
        if (viewer->show_instructions && !is_on_screen(viewer, placements, &source_view))
            viewer_show(viewer, &source_view);
        break;
    case ACTION_LIST_VIEWS: list_views(viewer, placements); break;
    case ACTION_TOGGLE_VIEW: toggle_view(viewer, placements, view_at((int)action.amount)); break;
    case ACTION_FOCUS: move_focus(panes, placements, direction); break;
    case ACTION_SCROLL: viewer_scroll(viewer, placements, focused_or_main(panes), direction); break;
    case ACTION_ZOOM:
        panes->focus = panes->is_zoomed ? NONE : focused_or_main(panes);
        panes->is_zoomed = panes->focus != NONE;
        break;
    default: break;
    }
}
