/* Turns keys and clicks into actions, and hands each to the part of the player that it is for. */
#include "player/state.h"

/* More keys than this during long work are a key held down, and not meant one by one. */
enum { WHEEL_ROWS = 2, MOST_TYPED_AHEAD = 32 };

/* Escape closes one thing at a time, the topmost first. */
static bool close_something(Player *player)
{
    if (player->panel != PANEL_NONE)
        player->panel = PANEL_NONE;
    else if (player->is_zoomed || player->focus != NONE) {
        player->is_zoomed = false;
        player->focus = NONE;
    } else if (player->playback.is_playing)
        travel_to(player, player->playback.time);
    else
        return false;
    return true;
}

static bool perform_anywhere(Player *player, Action action)
{
    switch (action.kind) {
    case ACTION_QUIT: player->has_quit = true; return true;
    case ACTION_HELP: overlay_open(player, OVERLAY_HELP, PHRASE("Keys")); return true;
    case ACTION_GLOSSARY: overlay_open(player, OVERLAY_GLOSSARY, PHRASE("Glossary")); return true;
    case ACTION_BLANK: player->is_blank = true; return true;
    case ACTION_LEAVE: return close_something(player);
    default: return action.kind == ACTION_NONE;
    }
}

static bool perform_on_screen(Player *player, Action action)
{
    switch (player->screen) {
    case SCREEN_MAP: return map_perform(player, action);
    case SCREEN_PROGRAM: return program_perform(player, action);
    default: return lesson_perform(player, action);
    }
}

void perform(Player *player, Action action)
{
    /* With a pane picked, the arrows scroll it: many terminals cannot send them with Shift. */
    if (action.kind == ACTION_SELECT && player->focus != NONE)
        action.kind = ACTION_SCROLL;
    if (perform_anywhere(player, action) || perform_on_screen(player, action))
        return;
    if (player->screen != SCREEN_STEP && player->screen != SCREEN_PROGRAM)
        return;
    if (player->track_count == 0)
        notify(player, "%s", tr(player->phrases, "This step runs no code. Press space to go on."));
    else if (!scenes_perform(player, action))
        travel_perform(player, action);
}

static Slot *slot_under(Player *player, Input input, int *track)
{
    array_each (slot, &player->slots) {
        for (*track = 0; *track < MAX_RACERS; ++*track) {
            Pane pane = slot->drawn[*track];
            if (input.row >= pane.top && input.row < pane.top + pane.height &&
                input.column >= pane.left && input.column < pane.left + pane.width)
                return slot;
        }
    }
    return NULL;
}

static void click(Player *player, Input input)
{
    const Canvas *canvas = player->canvas;
    if (input.row < 0 || input.row >= canvas->height || input.column < 0 ||
        input.column >= canvas->width)
        return;
    Target target = canvas->cells[input.row * canvas->width + input.column].target;
    bool is_button = target.kind == TARGET_PLAYER && target.index < player->buttons.count;
    Action action = is_button ? player->buttons.items[target.index] : (Action){ACTION_NONE};
    int track;
    if (player->overlay.kind != OVERLAY_NONE)
        overlay_close(player);
    else if (!is_button && slot_under(player, input, &track) && track < player->track_count)
        select_target(player, target, track);
    perform(player, action);
}

/* Over a picture the wheel scrolls it; anywhere else it moves time. */
static void turn_wheel(Player *player, Input input)
{
    int direction = input.key == INPUT_WHEEL_DOWN ? 1 : -1;
    int track;
    Slot *slot = slot_under(player, input, &track);
    if (player->screen == SCREEN_MAP)
        perform(player, (Action){ACTION_SELECT, direction});
    else if (slot)
        panes_scroll(player, slot, WHEEL_ROWS * direction);
    else
        perform(player, (Action){ACTION_CYCLE, direction});
}

/* Long work leaves the histories in between cycles, where nothing may look at them. So keys wait,
 * but for those that end the work. */
void input_while_busy(Player *player, Input input)
{
    bool is_command = !input.is_pasted && player->overlay.kind == OVERLAY_NONE;
    if (input.key == 'q' && is_command) {
        player->has_quit = true;
    } else if (input.key == INPUT_ESCAPE && player_is_busy(player)) {
        player->typed_ahead.count = 0;
        if (player->tour.is_exploring)
            program_explore(player, true);
        else
            travel_cancel(player);
    } else if (player->typed_ahead.count < MOST_TYPED_AHEAD) {
        array_push(&player->typed_ahead, input);
    }
}

static void dispatch(Player *player, Input input)
{
    text_free(&player->notice);
    if (player->is_blank && input.key != 'q')
        player->is_blank = false;
    else if (input.key == INPUT_CLICK)
        click(player, input);
    else if (player->overlay.kind != OVERLAY_NONE)
        overlay_input(player, input);
    else if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN)
        turn_wheel(player, input);
    else if (!guess_type(player, input) && !input.is_pasted)
        perform(player, action_for_key(input.key, player_places(player)));
}

void take_typed_ahead(Player *player)
{
    if (player->typed_ahead.count == 0 || player_is_busy(player))
        return;
    Input input = player->typed_ahead.items[0];
    array_remove(&player->typed_ahead, 0);
    screen_draw(player);
    dispatch(player, input);
    travel_work(player);
}

void player_input(Player *player, Input input)
{
    if (player->screen == SCREEN_NOTES)
        player->has_quit =
            !input.is_pasted && action_for_key(input.key, IN_MAP).kind == ACTION_QUIT;
    else if (player_is_busy(player) || player->typed_ahead.count > 0)
        input_while_busy(player, input);
    else
        dispatch(player, input);
    travel_work(player);
}
