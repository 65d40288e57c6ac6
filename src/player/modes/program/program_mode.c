/* What the keys do in a program, and what it does between them. */
#include "player/modes/program/program_mode.h"

#include "player/modes/program/page.h"
#include "player/modes/program/session.h"
#include "player/timeline/search.h"
#include "player/timeline/selection.h"
#include "player/viewer/controls.h"
#include "player/viewer/transport.h"

#include <math.h>

static bool runs_on_gpu(const Program *program, int line)
{
    for (int pc = 0; pc < program->code.count; pc++) {
        Span span = program->code.items[pc].span;
        if (span.line == line && span.source == program->sources.items[0] &&
            program_function_at(program, pc)->kind != FUNCTION_HOST)
            return true;
    }
    return false;
}

static void toggle_breakpoint(ProgramSession *session, const char *typed)
{
    Shell *shell = session->shell;
    Timeline *timeline = &session->viewer.timeline;
    double number;
    if (!read_typed_number(shell, typed, &number))
        return;
    int line = (int)fmin(number, INT32_MAX);
    for (int i = 0; i < timeline->breakpoints.count; i++) {
        if (timeline->breakpoints.items[i] == line) {
            array_remove(&timeline->breakpoints, i);
            notify(shell, tr(shell->phrases, "Cleared the breakpoint on line %d."), line);
            return;
        }
    }
    if (runs_on_gpu(session->build.system.program, line)) {
        array_push(&timeline->breakpoints, line);
        notify(shell, tr(shell->phrases, "Breakpoint on line %d: space goes there."), line);
    } else {
        notify(shell, tr(shell->phrases, "Line %d has no instruction that runs on the GPU."), line);
    }
}

/* It offers the line that was clicked, or else the one where the warp stands. */
static void ask_breakpoint(ProgramSession *session)
{
    Scene scene = viewer_scene(&session->viewer, 0);
    const Trace *trace = history_trace(scene.history);
    int warp = scene_warp(&scene), line = scene.line;
    int issue = warp == NONE ? NONE : trace_issue_at(trace, warp, scene.cycle);
    if (line == 0 && issue != NONE)
        line = session->build.system.program->code.items[trace->issues.items[issue].pc].span.line;
    overlay_open_prompt(&session->shell->overlay, PHRASE("Breakpoint on line"),
                        (Prompt){.action = ACTION_TOGGLE_BREAKPOINT,
                                 .advice = line > 0 ? PHRASE("enter alone takes line %d") : NULL,
                                 .offered = line});
}

static void list_hotspots(ProgramSession *session)
{
    Overlay *overlay = &session->shell->overlay;
    const Phrases *phrases = session->shell->phrases;
    overlay_open(overlay, OVERLAY_MENU, PHRASE("Go to"));
    for (int i = 0; i < session->hotspots.list.count; i++) {
        const Hotspot *hotspot = &session->hotspots.list.items[i];
        char *place = arena_format(&overlay->arena, tr(phrases, "line %d"), hotspot->line);
        overlay_add_item(overlay, (MenuItem){.label = hotspot->title,
                                             .detail = place,
                                             .action = {ACTION_GO_TO_HOTSPOT, i}});
    }
    overlay_add_item(overlay, (MenuItem){.label = tr(phrases, "Check for races and memory errors"),
                                         .is_marked = session->options.sanitize,
                                         .action = {ACTION_SANITIZE}});
}

static void go_on(ProgramSession *session, int direction)
{
    Timeline *timeline = &session->viewer.timeline;
    session->visited = NULL;
    if (timeline->breakpoints.count > 0)
        search_start(timeline, (TimelineSearch){.direction = direction,
                                                .for_breakpoint = true,
                                                .from = timeline->playback.time});
    else if (direction < 0)
        timeline_go_to(timeline, 0);
    else
        transport_toggle(&session->viewer);
}

/* A launch opens at its end, with its totals; an SM that is idle then, at its first instruction. */
static void descend(ProgramSession *session)
{
    Shell *shell = session->shell;
    Timeline *timeline = &session->viewer.timeline;
    const Playback *playback = &timeline->playback;
    if (!launch_has_run(program_activity(session))) {
        notify(shell, "%s", tr(shell->phrases, "Only a launch opens: pick one with ↑ ↓ first."));
        return;
    }
    program_set_level(session, MINIMUM(session->level + 1, LEVEL_LANE));
    if (session->level == LEVEL_SM && (playback->time == 0 || playback->time == playback->length)) {
        timeline_go_to(timeline, 0);
        search_start(timeline,
                     (TimelineSearch){.direction = 1, .kind = EVENT_INSTRUCTION, .from = -1});
    }
}

/* The arrows pick what Enter would open. */
static void select_below(ProgramSession *session, int direction)
{
    static const ActionKind actions[] = {[LEVEL_LAUNCH] = ACTION_SM,
                                         [LEVEL_SM] = ACTION_WARP,
                                         [LEVEL_WARP] = ACTION_LANE,
                                         [LEVEL_LANE] = ACTION_LANE};
    Timeline *timeline = &session->viewer.timeline;
    int count = history_outcome(session->history)->activities.count;
    if (session->level != LEVEL_TIMELINE) {
        viewer_perform(&session->viewer, (Action){actions[session->level], direction}, NULL);
    } else if (count > 0) {
        timeline->selection.activity =
            CLAMP(timeline->selection.activity + direction, 0, count - 1);
        select_sm(timeline, timeline->selection.sm); /* It may be on another GPU. */
    }
}

static bool perform(void *state, Action action)
{
    ProgramSession *session = state;
    int amount = (int)action.amount;
    switch (action.kind) {
    case ACTION_GO_ON: go_on(session, amount); break;
    case ACTION_SELECT: select_below(session, amount); break;
    case ACTION_ENTER: descend(session); break;
    case ACTION_LEAVE:
        session->visited = NULL;
        program_set_level(session,
                          session->level > LEVEL_TIMELINE ? session->level - 1 : LEVEL_TIMELINE);
        break;
    case ACTION_GO_TO_LEVEL: program_set_level(session, (ProgramLevel)amount); break;
    case ACTION_BREAKPOINT: ask_breakpoint(session); break;
    case ACTION_TOGGLE_BREAKPOINT: toggle_breakpoint(session, action.text); break;
    case ACTION_LIST_HOTSPOTS: list_hotspots(session); break;
    case ACTION_GO_TO_HOTSPOT:
        assert(amount < session->hotspots.list.count);
        program_visit(session, &session->hotspots.list.items[amount]);
        break;
    case ACTION_SANITIZE: program_rebuild(session, (BuildOptions){.sanitize = true}); break;
    case ACTION_FLIP_OPTIMISER:
        /* From the sanitizer's unoptimised build, this goes back to the usual one. */
        program_rebuild(session,
                        (BuildOptions){.flip_optimiser = !session->options.sanitize &&
                                                         !session->options.flip_optimiser});
        break;
    case ACTION_EDIT: request_editor(session->shell, session->builder.path); break;
    default: return false;
    }
    return true;
}

static void hint_program(const void *state, KeyHints *hints)
{
    const ProgramSession *session = state;
    const Timeline *timeline = &session->viewer.timeline;
    if (timeline->playback.is_playing) {
        hint_playing(hints);
        return;
    }
    if (session->viewer.panes.focus != NONE)
        hint_focus(hints, &session->viewer);
    if (session->background.kind)
        hint(hints, ACTION_SANITIZE, PHRASE("show the bug"));
    hint(hints, ACTION_GO_ON,
         timeline->breakpoints.count > 0 ? PHRASE("next breakpoint") : PHRASE("play"));
    hint(hints, ACTION_LIST_HOTSPOTS, PHRASE("find"));
    if (session->level == LEVEL_TIMELINE)
        hint(hints, ACTION_EDIT, PHRASE("edit"));
    hint_looking(hints, &session->viewer);
}

static void reload(ProgramSession *session)
{
    Shell *shell = session->shell;
    if (program_rebuild(session, session->options))
        notify(shell, tr(shell->phrases, "Reloaded %s."), session->builder.path);
}

/* A save is seen even while the program runs, since it may mend an endless loop. */
static bool tick(void *state, int elapsed_ms)
{
    ProgramSession *session = state;
    if (watch_tick(&session->watch, elapsed_ms)) {
        reload(session);
        return true;
    }
    if (session->is_exploring)
        program_explore(session, false);
    else
        transport_tick(&session->viewer, elapsed_ms);
    return false;
}

static int wait_ms(const void *state)
{
    const ProgramSession *session = state;
    return session->background.slices_left > 0 ? 0 : watch_wait_ms(&session->watch);
}

/* The upper levels are too coarse to show what a search has found, so it leads down. */
static void catch_up(void *state)
{
    ProgramSession *session = state;
    Timeline *timeline = &session->viewer.timeline;
    if (!transport_work(&session->viewer) || session->level >= LEVEL_SM)
        return;
    int launch =
        launch_at(session->history, track_cycle(timeline->tracks, timeline->playback.time));
    if (launch != NONE) {
        timeline->selection.activity = launch;
        program_set_level(session, LEVEL_WARP);
        transport_work(&session->viewer);
    }
}

static bool idle(void *state)
{
    ProgramSession *session = state;
    return session->background.slices_left > 0 && background_work(&session->background);
}

static void edited(void *state)
{
    ProgramSession *session = state;
    if (watch_look(&session->watch))
        reload(session);
}

static bool is_busy(const void *state)
{
    const ProgramSession *session = state;
    return session->is_exploring;
}

static void describe_work(const void *state, Text *out)
{
    const ProgramSession *session = state;
    Cycle cycle = system_now(history_system(session->history));
    text_format(
        out, tr(session->shell->phrases, "Running the program: %.1f µs so far. Esc stops it here."),
        machine_microseconds(session->build.system.machine, cycle));
}

static void cancel(void *state)
{
    program_explore(state, true);
}

const ModeOps program_mode = {
    .places = IN_PROGRAM,
    .wheel = ACTION_CYCLE,
    .perform = perform,
    .hint = hint_program,
    .draw = program_page_draw,
    .tick = tick,
    .wait_ms = wait_ms,
    .catch_up = catch_up,
    .idle = idle,
    .edited = edited,
    .is_busy = is_busy,
    .describe_work = describe_work,
    .cancel = cancel,
};
