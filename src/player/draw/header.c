/* The top row: where the student is, the setting, and on a wide screen the clock. A lesson's names
 * come first, and what they leave no room for goes into the rule above the story. */
#include "platform/file.h"
#include "player/draw/draw.h"

enum { LEAST_WIDTH_FOR_CLOCK = 110, LEAST_NAME = 10, GAP = 2 };

typedef enum SettingPart { PART_MACHINE, PART_OPTIMISER, PART_COUNT } SettingPart;

/* The parts from `from` to before `to`. Where racers differ in one, their labels tell it. */
static void describe_setting(const Player *player, SettingPart from, SettingPart to, Text *out)
{
    if (player->track_count == 0 || from >= to)
        return;
    const SystemOptions *first = track_options(&player->tracks[0]);
    const SystemOptions *last = track_options(&player->tracks[player->track_count - 1]);
    const GpuSpec *gpu = &first->machine->gpu;
    if (from == PART_MACHINE && string_equal(gpu->name, last->machine->gpu.name)) {
        text_append(out, gpu->name);
        if (*gpu->note)
            text_format(out, " (%s)", tr(player->phrases, gpu->note));
    }
    bool has_code =
        first->program && last->program && !(travel_by_event(player) && player->reading.stage);
    if (to <= PART_OPTIMISER || !has_code ||
        first->program->is_optimised != last->program->is_optimised ||
        (lesson_is_introductory(player) && !first->program->is_optimised))
        return;
    text_format(out, "%s%s", out->length > 0 ? " · " : "",
                tr(player->phrases, first->program->is_optimised ? PHRASE("optimiser on")
                                                                 : PHRASE("optimiser off")));
}

/* Returns the column at which the setting ends. */
static int draw_clock(const Player *player, Pane row, int width)
{
    int end = width - 1;
    if (player->track_count == 0 || width < LEAST_WIDTH_FOR_CLOCK)
        return end;
    Text text = {0};
    format_clock(player, player->playback.time, &text);
    pane_right(row, 0, end, ROLE_FIGURE, "%s", text.bytes);
    text_truncate(&text, 0);
    format_clock(player, player->playback.length, &text);
    end -= (lesson_is_asking(player) ? 10 : MAXIMUM(utf8_width(text.bytes), 10)) + GAP;
    text_free(&text);
    return end;
}

/* Returns the column where it ends. If the two names are too long, the lesson's is cut short. */
static int draw_lesson_title(const Player *player, Pane row, int width)
{
    const Reading *reading = &player->reading;
    const Lesson *lesson = reading->lesson;
    if (player->screen == SCREEN_FINISH)
        return pane_text(row, 0, 1, ROLE_TITLE, lesson->title);
    const char *title = lesson->steps.items[reading->step].title;
    Words number = words("%d/%d", reading->step + 1, lesson->steps.count);
    int room = width - 1 - utf8_width(number.text) - utf8_width(title) - 2 * GAP;
    int column = pane_clipped(row, 0, 1, MAXIMUM(room, LEAST_NAME), ROLE_TITLE, lesson->title);
    column = pane_text(row, 0, column + GAP, ROLE_FAINT, number.text) + GAP;
    return pane_clipped(row, 0, column, width - column, ROLE_STRONG, title);
}

static SettingPart first_part_left_out(const Player *player)
{
    if (player->screen == SCREEN_PROGRAM)
        return PART_COUNT;
    Pane nowhere = pane_part(canvas_pane(player->canvas), 0, 0, 0, 0);
    int end = draw_clock(player, nowhere, player->canvas->width);
    int room = end - draw_lesson_title(player, nowhere, end) - GAP;
    for (SettingPart part = PART_MACHINE; part < PART_COUNT; part++) {
        Text text = {0};
        describe_setting(player, PART_MACHINE, part + 1, &text);
        int width = utf8_width(text_string(&text));
        text_free(&text);
        if (width > room)
            return part;
    }
    return PART_COUNT;
}

void header_draw_overflow(const Player *player, Pane rule)
{
    for (SettingPart to = PART_COUNT; to > PART_MACHINE; to--) {
        Text text = {0};
        describe_setting(player, first_part_left_out(player), to, &text);
        bool fits = text.length > 0 && utf8_width(text.bytes) + 2 * GAP <= rule.width;
        if (fits)
            pane_right(rule, 0, rule.width - 1, ROLE_FAINT, " %s ", text.bytes);
        text_free(&text);
        if (fits)
            return;
    }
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
    Text setting = {0};
    describe_setting(player, PART_MACHINE, first_part_left_out(player), &setting);
    int end = draw_clock(player, row, row.width);
    if (setting.length > 0)
        end = pane_right(row, 0, end, ROLE_FAINT, "%s", setting.bytes) - GAP;
    text_free(&setting);
    if (player->screen == SCREEN_PROGRAM)
        draw_path(player, pane_part(row, 0, 0, end, 1));
    else
        end = draw_lesson_title(player, row, end);
    if (player->screen == SCREEN_STEP)
        add_button(player, pane_part(row, 0, 0, end, 1), (Action){ACTION_LIST_STEPS});
    if (!player->options.presenting)
        pane_add_style(row, STYLE_TINTED);
}
