/* Puts a program's frame together. */
#include "player/modes/program/page.h"

#include "base/short_string.h"
#include "platform/file.h"
#include "player/draw/header.h"
#include "player/draw/now.h"
#include "player/draw/panels.h"
#include "player/draw/text_box.h"
#include "player/draw/time_bar.h"
#include "player/modes/program/session.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

static void name_level(const ProgramSession *session, ProgramLevel level, Text *out)
{
    const Phrases *phrases = session->shell->phrases;
    Scene scene = viewer_scene(&session->viewer, 0);
    int warp = level == LEVEL_WARP ? scene_warp(&scene) : NONE;
    switch (level) {
    case LEVEL_TIMELINE: text_append(out, path_name(session->builder.path)); break;
    case LEVEL_LAUNCH: text_append(out, program_activity(session)->run->launch.kernel->name); break;
    case LEVEL_SM:
        text_format(out, tr(phrases, "SM %d"), session->viewer.timeline.selection.sm);
        break;
    case LEVEL_WARP:
        if (warp == NONE)
            text_append(out, tr(phrases, "warp"));
        else
            text_format(out, tr(phrases, "warp %d"),
                        history_trace(scene.history)->warps.items[warp].index);
        break;
    case LEVEL_LANE: text_format(out, tr(phrases, "lane %d"), scene.lane); break;
    }
}

/* The levels down to the one shown, as breadcrumbs. Returns the column where they end. */
static int draw_path_from(const ProgramSession *session, Frame *frame, Pane row, ProgramLevel first)
{
    int column = 1;
    for (ProgramLevel level = first; level <= session->level; level++) {
        Text name = {0};
        name_level(session, level, &name);
        if (level > first)
            column = pane_text(row, 0, column, ROLE_FAINT, " " GLYPH_POINTER " ");
        int start = column;
        column = pane_text(row, 0, column, level == session->level ? ROLE_STRONG : ROLE_TITLE,
                           name.bytes);
        add_button(frame, pane_part(row, 0, start, column - start, 1),
                   (Action){ACTION_GO_TO_LEVEL, level});
        text_free(&name);
    }
    return column;
}

/* A path that is too long loses its upper levels. */
static void draw_header(const ProgramSession *session, Frame *frame, Pane row)
{
    int end = header_draw_right(&(Header){.viewer = &session->viewer}, row, PART_COUNT);
    Pane path = pane_part(row, 0, 0, end, 1);
    ProgramLevel first = LEVEL_TIMELINE;
    while (first < session->level && draw_path_from(session, frame, (Pane){0}, first) > path.width)
        first++;
    draw_path_from(session, frame, path, first);
    header_tint(session->shell, row);
}

static const char *story_of(const ProgramSession *session)
{
    static const char *const advice[] = {
        [LEVEL_TIMELINE] = PHRASE(
            "Pick a launch with ↑ ↓ and open it with **enter**; **f** finds bugs and slow lines."),
        [LEVEL_LAUNCH] =
            PHRASE("Pick an SM with ↑ ↓ and open it with **enter**, to see its warps take turns."),
        [LEVEL_SM] =
            PHRASE("Pick a warp with ↑ ↓ and open it with **enter**; **w** says why it waits."),
        [LEVEL_WARP] =
            PHRASE("Pick a lane with ↑ ↓ and open it with **enter**; **n** runs one instruction."),
        [LEVEL_LANE] = PHRASE(
            "**x** examines a variable, **b** sets a breakpoint, and **esc** goes up a level."),
    };
    return session->visited ? session->visited->explanation
                            : tr(session->shell->phrases, advice[session->level]);
}

/* The sentence on this cycle would then say the same again. */
static bool story_tells_fault(const ProgramSession *session)
{
    const Fault *fault = system_fault(history_system(session->viewer.timeline.tracks[0].history));
    const Hotspot *hotspot = session->visited;
    return fault && hotspot && hotspot_is_bug(hotspot) && hotspot->line == fault->span.line;
}

/* It names the hotspot, or else what the background sanitizer has found. */
static void draw_rule(const ProgramSession *session, Frame *frame, Pane row)
{
    const Phrases *phrases = session->shell->phrases;
    const Hotspot *hotspot = session->visited;
    if (hotspot) {
        bool is_bug = hotspot_is_bug(hotspot);
        pane_format(row, 0, 1, (is_bug ? ROLE_BAD : ROLE_WARNING) | STYLE_FILLED | STYLE_BOLD,
                    " %s%s ", is_bug ? GLYPH_FAULT " " : "", hotspot->title);
        if (session->hotspots.list.count > 1)
            pane_right(row, 0, row.width - 1, ROLE_FAINT, tr(phrases, " %d of %d; f lists them "),
                       (int)(hotspot - session->hotspots.list.items) + 1,
                       session->hotspots.list.count);
    } else if (session->background.kind) {
        int end = pane_format(row, 0, 1, ROLE_BAD | STYLE_FILLED | STYLE_BOLD,
                              tr(phrases, " ✗ The sanitizer finds a bug (%s). F shows it. "),
                              session->background.kind);
        add_button(frame, pane_part(row, 0, 0, end, 1), (Action){ACTION_SANITIZE});
    }
}

void program_page_draw(const void *state, Frame *frame, Pane body)
{
    const ProgramSession *session = state;
    Pictures pictures = pictures_of(&session->viewer, frame);
    draw_header(session, frame, take_top(&body, 1));
    time_bar_draw(frame, &session->viewer, &(TimeBar){0}, take_bottom(&body, 1));

    int rows =
        text_box_height(frame, prose_height(story_of(session), text_box_prose_width(body.width)));
    PanelRoom room = {.area = body, .least_rows = rows};
    Pane story = take_story(&pictures, &body, rows);
    Pane now = pictures_draw(frame, &pictures, body);
    if (story.height == 0 || !story_tells_fault(session))
        now_draw(&pictures, now);
    Pane prose = text_box_draw(frame, story);
    draw_rule(session, frame, take_top(&story, 1));
    pane_prose(prose, session->visited ? ROLE_TEXT : ROLE_FAINT, story_of(session));

    panel_draw_error(session->shell, room, true);
    panel_draw_answer(&pictures, room);
}
