/* The three single rows around the pictures: the header, the scrub bar and the key bar. */
#include "base/file.h"
#include "base/utf8.h"
#include "player/state.h"
#include "view/glyphs.h"
#include "view/wording.h"

enum { MAX_HINTS = 20, LEAST_WIDTH_FOR_CLOCK = 110, HINT_GAP = 3 };

void format_duration(const Player *player, Cycle cycles, Text *out)
{
    if (counts_seconds(player))
        text_append(out, time_words(machine_microseconds(machine_of(player), cycles)).text);
    else
        text_format(out, tr_count(player->phrases, cycles, "%s cycle", "%s cycles"),
                    count_words(cycles).text);
}

static void format_clock(const Player *player, Cycle time, Text *out)
{
    if (counts_seconds(player))
        format_duration(player, time, out);
    else
        text_format(out, tr(player->phrases, "cycle %s"), count_words(time).text);
}

/* The header */

/* Where racers differ in machine or optimiser, their labels say so and the header does not. */
static void describe_setting(const Player *player, Text *out)
{
    const SystemOptions *first = system_options(history_system(player->tracks[0].history));
    const SystemOptions *last =
        system_options(history_system(player->tracks[player->track_count - 1].history));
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

/* The scrub bar */

static int cell_of(const Player *player, Pane bar, Cycle time)
{
    return (int)((double)time / (double)MAXIMUM(player->playback.length, 1) * (bar.width - 1) +
                 0.5);
}

static Cycle time_of(const Player *player, Pane bar, double cell)
{
    return (Cycle)(cell / (bar.width - 1) * (double)player->playback.length + 0.5);
}

/* Returns the cells marked. The letter is the key that jumps there. */
static int draw_marks(const Player *player, Pane bar, EventKind kind, Style style,
                      const char *letter)
{
    const Track *track = &player->tracks[0];
    int count = 0;
    for (Cycle from = -1;; count++) {
        Cycle cycle =
            event_after(track->history, (EventFilter){kind, NONE, 0}, track->first + from);
        if (cycle > track->last)
            return count;
        int cell = cell_of(player, bar, cycle - track->first);
        pane_text(bar, 0, cell, style, letter);
        from = MAXIMUM(cycle - track->first, time_of(player, bar, cell + 0.5) - 1);
    }
}

/* A kind of event that is everywhere marks nothing. */
static void draw_events(const Player *player, Pane bar)
{
    static const struct {
        EventKind kind;
        Role role;
        const char *letter;
    } kinds[] = {{EVENT_MISS, ROLE_STALLED, "m"},
                 {EVENT_DIVERGENCE, ROLE_SERIES_3, "d"},
                 {EVENT_CONFLICT, ROLE_WAITING, "c"}};
    Pane unseen = bar;
    unseen.height = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (draw_marks(player, unseen, kinds[i].kind, 0, "") <= bar.width / 4)
            draw_marks(player, bar, kinds[i].kind, kinds[i].role, kinds[i].letter);
}

void scrub_bar_draw(Player *player, Pane row)
{
    const Playback *playback = &player->playback;
    bool is_hidden = lesson_is_asking(player);
    Text now = {0}, end = {0};
    format_clock(player, playback->length, &now);
    if (counts_seconds(player))
        format_duration(player, playback->length, &end);
    else
        text_append(&end, count_words(playback->length).text);
    int label = MAXIMUM(utf8_width(now.bytes), 8) + utf8_width(end.bytes) + 5;
    text_truncate(&now, 0);
    format_clock(player, playback->time, &now);
    int column =
        pane_right(row, 0, row.width - 1, ROLE_FAINT, " / %s", is_hidden ? "?" : end.bytes);
    pane_right(row, 0, column, ROLE_FIGURE, "%s", now.bytes);
    text_free(&now);
    text_free(&end);

    Pane bar = pane_part(row, 0, 2, row.width - label - 3, 1);
    int head = cell_of(player, bar, playback->time);
    pane_fill(bar, ROLE_BORDER, "─");
    pane_repeat(bar, 0, 0, ROLE_ACTIVE, "━", head);
    if (!is_hidden && !travel_by_event(player) && player->track_count == 1)
        draw_events(player, bar);
    const Stage *stage = player->reading.stage;
    for (int beat = 1; stage && !is_hidden && beat <= stage->pauses.count; beat++)
        pane_text(bar, 0, cell_of(player, bar, lesson_beat_time(player, beat)), ROLE_KEY,
                  GLYPH_MARK);
    pane_text(bar, 0, head, ROLE_STRONG, "●");
    for (int cell = 0; cell < bar.width; cell++)
        add_button(player, pane_part(bar, 0, cell, 1, 1),
                   (Action){ACTION_GO_TO_TIME, time_of(player, bar, cell)});
}

/* The key bar */

typedef struct Hint {
    Action action;
    const char *words;
    const char *keys; /* NULL for the action's own key. */
} Hint;

/* In order of importance: those that do not fit are left out. */
typedef struct Hints {
    Hint list[MAX_HINTS];
    int count;
} Hints;

static void hint_keys(Hints *hints, ActionKind kind, const char *keys, const char *words)
{
    hints->list[hints->count++] = (Hint){{kind, 1}, words, keys};
}

static void hint(Hints *hints, ActionKind kind, const char *words)
{
    hint_keys(hints, kind, NULL, words);
}

static void hint_looking(const Player *player, Hints *hints)
{
    bool by_event = travel_by_event(player);
    hint_keys(hints, ACTION_CYCLE, "←→", by_event ? PHRASE("event") : PHRASE("cycle"));
    if (player->focus != NONE) {
        hint_keys(hints, ACTION_SCROLL, "↑↓", PHRASE("scroll"));
        hint(hints, ACTION_ZOOM, player->is_zoomed ? PHRASE("unzoom") : PHRASE("zoom"));
        hint(hints, ACTION_FOCUS, PHRASE("next pane"));
    }
    if (player->playback.time == player->playback.length)
        hint(hints, ACTION_REPLAY, PHRASE("replay"));
    else if (!by_event)
        hint(hints, ACTION_WHY, PHRASE("why"));
}

static void hint_question(const Player *player, Hints *hints)
{
    bool has_typed = player->reading.guesses[player->reading.step].typed.length > 0;
    if (player->reading.stage->question.choices.count > 0)
        hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("or a digit to choose"));
    else
        hint_keys(hints, ACTION_NONE, "0-9", PHRASE("type a guess"));
    if (has_typed)
        hint(hints, ACTION_ENTER, PHRASE("find out"));
    else
        hint(hints, ACTION_GO_ON, player->options.presenting ? PHRASE("find out") : PHRASE("skip"));
}

static void hint_step(const Player *player, Hints *hints)
{
    const Reading *reading = &player->reading;
    bool is_done = reading->beat == lesson_last_beat(player);
    bool is_last = reading->step == reading->lesson->steps.count - 1;
    bool will_play =
        reading->beat == 0 && player->playback.time == 0 && player->playback.length > 0;
    const Challenge *challenge = lesson_challenge(player);
    if (challenge && !challenge->is_solved) {
        hint(hints, ACTION_EDIT, PHRASE("edit"));
        hint(hints, ACTION_HINT, PHRASE("hint"));
    }
    hint(hints, ACTION_GO_ON,
         is_done     ? (is_last ? PHRASE("finish") : PHRASE("next step"))
         : will_play ? PHRASE("play")
                     : PHRASE("go on"));
    if (reading->knob != NONE)
        hint(hints, ACTION_TURN_KNOB, PHRASE("turn knob"));
    if (reading->knob != NONE && reading->lesson->steps.items[reading->step].knobs.count > 1)
        hint(hints, ACTION_NEXT_KNOB, PHRASE("next knob"));
    if (reading->copy && !challenge)
        hint_keys(hints, ACTION_EDIT, "e E", PHRASE("edit, undo"));
    if (player->track_count > 0)
        hint_looking(player, hints);
    if (player->track_count > 0 && !travel_by_event(player)) {
        if (player->focus == NONE)
            hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("lane"));
        if (!reading->copy && !challenge)
            hint(hints, ACTION_EDIT, PHRASE("edit"));
        hint(hints, ACTION_INSPECT, PHRASE("examine"));
        hint(hints, ACTION_LIST_VIEWS, PHRASE("views"));
    }
    hint(hints, ACTION_LIST_STEPS, PHRASE("steps"));
    hint(hints, ACTION_GLOSSARY, PHRASE("glossary"));
}

static void hint_program(const Player *player, Hints *hints)
{
    hint(hints, ACTION_GO_ON,
         player->tour.breakpoints.count > 0 ? PHRASE("next breakpoint") : PHRASE("play"));
    hint_looking(player, hints);
    hint(hints, ACTION_LIST_TROUBLE, PHRASE("find"));
    hint(hints, ACTION_EDIT, PHRASE("edit"));
    if (!player->tour.options.sanitize)
        hint(hints, ACTION_SANITIZE, PHRASE("check for races"));
    hint(hints, ACTION_LIST_VIEWS, PHRASE("views"));
    hint(hints, ACTION_BREAKPOINT, PHRASE("breakpoint"));
    hint(hints, ACTION_INSPECT, PHRASE("examine"));
    hint(hints, ACTION_FLIP_OPTIMISER, PHRASE("optimiser"));
}

static void gather_hints(const Player *player, Hints *hints)
{
    if (player->screen == SCREEN_MAP) {
        hint(hints, ACTION_ENTER, PHRASE("open"));
        hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("choose"));
        hint(hints, ACTION_GLOSSARY, PHRASE("glossary"));
    } else if (player->screen == SCREEN_FINISH) {
        if (map_next_lesson(player))
            hint(hints, ACTION_ENTER, PHRASE("next lesson"));
        hint(hints, ACTION_LEAVE, PHRASE("course map"));
        hint(hints, ACTION_LIST_STEPS, PHRASE("steps"));
    } else if (player->playback.is_playing) {
        if (player->screen == SCREEN_STEP)
            hint(hints, ACTION_GO_ON, PHRASE("skip ahead"));
        hint(hints, ACTION_PLAY, PHRASE("pause"));
        hint_keys(hints, ACTION_SPEED, "+-", PHRASE("speed"));
    } else if (lesson_is_asking(player)) {
        hint_question(player, hints);
    } else if (player->screen == SCREEN_PROGRAM) {
        hint_program(player, hints);
    } else {
        hint_step(player, hints);
    }
}

/* Draws it if it fits, and returns the column for the next. */
static int draw_hint(Player *player, Pane row, int column, const Hint *hint, bool stands_out)
{
    Text keys = {0};
    bool ascii = player->options.ascii;
    if (!hint->keys)
        key_label(player->phrases, key_for_action(hint->action, player_places(player)), ascii,
                  &keys);
    else if (ascii && string_equal(hint->keys, "←→"))
        text_append(&keys, "left/right");
    else if (ascii && string_equal(hint->keys, "↑↓"))
        text_append(&keys, "up/down");
    else
        text_append(&keys, hint->keys);
    const char *words = tr(player->phrases, hint->words);
    int width = utf8_width(keys.bytes) + 1 + utf8_width(words) + (stands_out ? 2 : 0);
    if (column + width <= row.width) {
        int end = stands_out
                      ? pane_format(row, 0, column, ROLE_KEY | STYLE_FILLED, " %s ", keys.bytes)
                      : pane_text(row, 0, column, ROLE_KEY, keys.bytes);
        pane_text(row, 0, end + 1, stands_out ? ROLE_TEXT : ROLE_FAINT, words);
        add_button(player, pane_part(row, 0, column, width, 1), hint->action);
        column += width + HINT_GAP;
    }
    text_free(&keys);
    return column;
}

/* Returns the column where it starts. */
static int draw_pace(const Player *player, Pane row)
{
    const Playback *playback = &player->playback;
    long long wait = playback_skipping(playback);
    double rate = playback->cycles_per_second;
    Text text = {0};
    if (wait > 0)
        text_format(&text, tr(player->phrases, "▸▸ skipping a wait of %lld cycles"), wait);
    else if (travel_by_event(player))
        text_format(
            &text, tr(player->phrases, "▸ %s× slower than life"),
            count_words((int64_t)(1e6 / (rate * machine_microseconds(machine_of(player), 1))))
                .text);
    else if (playback->is_hurried)
        text_format(&text, tr(player->phrases, "▸▸ sped up: %s cycles a second"),
                    count_words((int64_t)rate).text);
    else
        text_format(&text, tr(player->phrases, "▸ %.0f cycles a second"), rate);
    bool stands_out = wait > 0 || (playback->is_hurried && !travel_by_event(player));
    int start =
        pane_right(row, 0, row.width - 1, stands_out ? ROLE_WARNING : ROLE_FAINT, "%s", text.bytes);
    text_free(&text);
    return start;
}

static int draw_last_hints(Player *player, Pane row)
{
    static const Hint help = {{ACTION_HELP, 1}, PHRASE("help")},
                      quit = {{ACTION_QUIT, 1}, PHRASE("quit")};
    int start = row.width - utf8_width(tr(player->phrases, help.words)) -
                utf8_width(tr(player->phrases, quit.words)) - 5 - HINT_GAP;
    draw_hint(player, row, draw_hint(player, row, start, &help, false), &quit, false);
    return start;
}

void key_bar_draw(Player *player, Pane row)
{
    if (player->notice.length > 0) {
        pane_clipped(row, 0, 1, row.width - 2, ROLE_WARNING, player->notice.bytes);
        return;
    }
    int end = player->playback.is_playing ? draw_pace(player, row) : draw_last_hints(player, row);
    Hints hints = {0};
    gather_hints(player, &hints);
    for (int i = 0, column = 1; i < hints.count; i++)
        column =
            draw_hint(player, pane_part(row, 0, 0, end - 2, 1), column, &hints.list[i], i == 0);
}
