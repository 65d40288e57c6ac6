/* The top row: where the student is, the machine, and on a wide screen the clock. */
#include "base/file.h"
#include "player/draw/draw.h"

enum { LEAST_WIDTH_FOR_CLOCK = 110 };

/* Where racers differ in machine or optimiser, their labels say so and the header does not. */
static void describe_setting(const Player *player, Text *out)
{
    const SystemOptions *first = track_options(&player->tracks[0]);
    const SystemOptions *last = track_options(&player->tracks[player->track_count - 1]);
    const GpuSpec *gpu = &first->machine->gpu;
    if (string_equal(gpu->name, last->machine->gpu.name)) {
        text_append(out, gpu->name);
        if (*gpu->note)
            text_format(out, " (%s)", tr(player->phrases, gpu->note));
    }
    bool has_code =
        first->program && last->program && !(travel_by_event(player) && player->reading.stage);
    if (has_code && first->program->is_optimised == last->program->is_optimised)
        text_format(out, "%s%s", out->length > 0 ? " · " : "",
                    tr(player->phrases, first->program->is_optimised ? PHRASE("optimiser on")
                                                                     : PHRASE("optimiser off")));
}

/* Returns the column where it starts. */
static int draw_setting(const Player *player, Pane row)
{
    int end = row.width - 1;
    if (player->track_count == 0)
        return end;
    Text text = {0};
    if (row.width >= LEAST_WIDTH_FOR_CLOCK) {
        format_clock(player, player->playback.time, &text);
        pane_right(row, 0, end, ROLE_FIGURE, "%s", text.bytes);
        text_truncate(&text, 0);
        format_clock(player, player->playback.length, &text);
        end -= (lesson_is_asking(player) ? 10 : MAXIMUM(utf8_width(text.bytes), 10)) + 2;
        text_truncate(&text, 0);
    }
    describe_setting(player, &text);
    end = pane_right(row, 0, end, ROLE_FAINT, "%s", text_string(&text));
    text_free(&text);
    return end;
}

static void draw_lesson_title(Player *player, Pane row)
{
    const Reading *reading = &player->reading;
    const Lesson *lesson = reading->lesson;
    if (player->screen == SCREEN_FINISH) {
        pane_text(row, 0, 1, ROLE_TITLE, lesson->title);
        return;
    }
    const char *title = lesson->steps.items[reading->step].title;
    int column = 1;
    if (utf8_width(lesson->title) + utf8_width(title) + 9 <= row.width)
        column = pane_text(row, 0, column, ROLE_TITLE, lesson->title) + 2;
    column =
        pane_format(row, 0, column, ROLE_FAINT, "%d/%d", reading->step + 1, lesson->steps.count) +
        2;
    column = pane_clipped(row, 0, column, row.width - column, ROLE_STRONG, title);
    add_button(player, pane_part(row, 0, 0, column, 1), (Action){ACTION_LIST_STEPS});
}

static void name_level(const Player *player, Level level, Text *out)
{
    Scene scene = scene_of(player, 0);
    int warp = level == LEVEL_WARP ? scene_warp(&scene) : NONE;
    switch (level) {
    case LEVEL_TIMELINE: text_append(out, path_name(player->tour.builder.path)); break;
    case LEVEL_LAUNCH: text_append(out, program_activity(player)->run->launch.kernel->name); break;
    case LEVEL_SM: text_format(out, tr(player->phrases, "SM %d"), player->selection.sm); break;
    case LEVEL_WARP:
        if (warp == NONE)
            text_append(out, tr(player->phrases, "warp"));
        else
            text_format(out, tr(player->phrases, "warp %d"),
                        history_trace(scene.history)->warps.items[warp].index);
        break;
    case LEVEL_LANE: text_format(out, tr(player->phrases, "lane %d"), scene.lane); break;
    }
}

static int draw_path_from(Player *player, Pane row, Level first)
{
    int column = 1;
    for (Level level = first; level <= player->tour.level; level++) {
        Text name = {0};
        name_level(player, level, &name);
        if (level > first)
            column = pane_text(row, 0, column, ROLE_FAINT, " " GLYPH_POINTER " ");
        int start = column;
        column = pane_text(row, 0, column, level == player->tour.level ? ROLE_STRONG : ROLE_TITLE,
                           name.bytes);
        add_button(player, pane_part(row, 0, start, column - start, 1),
                   (Action){ACTION_GO_TO_LEVEL, level});
        text_free(&name);
    }
    return column;
}

static void draw_path(Player *player, Pane row)
{
    Level first = LEVEL_TIMELINE;
    while (first < player->tour.level &&
           draw_path_from(player, pane_part(row, 0, 0, 0, 0), first) > row.width)
        first++;
    draw_path_from(player, row, first);
}

void header_draw(Player *player, Pane row)
{
    Pane left = pane_part(row, 0, 0, draw_setting(player, row) - 2, 1);
    if (player->screen == SCREEN_PROGRAM)
        draw_path(player, left);
    else
        draw_lesson_title(player, left);
    if (!player->options.presenting)
        pane_add_style(row, STYLE_TINTED);
}
