/* The player's life: it is made, lets time pass, and hands out frames. */
#include "player/state.h"

Player *player_new(const PlayerOptions *options)
{
    Player *player = allocate(sizeof *player);
    player->options = *options;
    player->phrases = options->phrases;
    player->canvas = canvas_new(LEAST_WIDTH, LEAST_HEIGHT);
    player->focus = NONE;
    return player;
}

void player_free(Player *player)
{
    lesson_close(player);
    program_close(player);
    overlay_close(player);
    notes_close(player);
    watch_clear(&player->watch);
    if (player->course)
        course_free(player->course);
    playback_free(&player->playback);
    array_free(&player->slots);
    array_free(&player->buttons);
    array_free(&player->typed_ahead);
    text_free(&player->expression);
    text_free(&player->error);
    text_free(&player->notice);
    canvas_free(player->canvas);
    free(player);
}

void player_resize(Player *player, int width, int height)
{
    canvas_free(player->canvas);
    player->canvas = canvas_new(MAXIMUM(width, 1), MAXIMUM(height, 1));
    slots_forget_places(player);
}

void notify(Player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_free(&player->notice);
    text_format_list(&player->notice, format, arguments);
    va_end(arguments);
}

void show_error(Player *player, Diagnostics *diagnostics)
{
    text_free(&player->error);
    diagnostics_render(diagnostics, &player->error);
    diagnostics_free(diagnostics);
    player->panel = PANEL_ERROR;
}

void clear_error(Player *player)
{
    text_free(&player->error);
    if (player->panel == PANEL_ERROR)
        player->panel = PANEL_NONE;
}

int player_places(const Player *player)
{
    int talk = player->options.presenting ? IN_TALK : 0;
    switch (player->screen) {
    case SCREEN_MAP: return IN_MAP | talk;
    case SCREEN_PROGRAM: return IN_PROGRAM | talk;
    default: return IN_LESSON | talk;
    }
}

bool player_is_busy(const Player *player)
{
    return player->tour.is_exploring || player->is_seeking || player->search.direction != 0;
}

bool player_is_moving(const Player *player)
{
    return player_is_busy(player) || player->typed_ahead.count > 0 || player->playback.is_playing;
}

static void reload(Player *player)
{
    player->buttons.count = 0; /* They may name knobs and steps that are about to go. */
    if (player->screen == SCREEN_PROGRAM)
        program_reload(player);
    else
        lesson_reload(player);
}

bool player_tick(Player *player, int elapsed_ms)
{
    if (player->screen == SCREEN_NOTES)
        return notes_tick(player, elapsed_ms);
    bool has_changed = player_is_moving(player);
    if (player->reading.is_unstaged) {
        lesson_open_step(player, player->reading.step);
    } else if (watch_tick(&player->watch, elapsed_ms)) {
        reload(player);
        has_changed = true;
    } else if (player->tour.is_exploring) {
        program_explore(player, false);
    } else if (!player_is_busy(player)) {
        travel_tick(player, elapsed_ms);
    }
    travel_work(player);
    if (!has_changed && check_is_due(player)) /* Else a frame is waiting to be shown. */
        has_changed = check_on(player);
    take_typed_ahead(player);
    return has_changed;
}

int player_wait_ms(const Player *player)
{
    if (player_is_busy(player) || player->typed_ahead.count > 0 || check_is_due(player))
        return 0;
    if (player->playback.is_playing)
        return playback_wait_ms(&player->playback);
    return watch_wait_ms(&player->watch);
}

const Canvas *player_frame(Player *player)
{
    screen_draw(player);
    notes_publish(player);
    if (player->options.ascii)
        canvas_to_ascii(player->canvas);
    return player->canvas;
}

bool player_has_quit(const Player *player)
{
    return player->has_quit;
}

const char *player_file_to_edit(const Player *player)
{
    return player->file_to_edit;
}

void player_edited(Player *player, const char *problem)
{
    player->file_to_edit = NULL;
    if (watch_look(&player->watch))
        reload(player);
    if (problem)
        notify(player, "%s", tr(player->phrases, problem));
    travel_work(player);
}
