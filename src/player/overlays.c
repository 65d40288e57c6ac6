/* What takes the keys while it is open: menus, and prompts for a number or a name. */
#include "base/utf8.h"
#include "player/state.h"

#include <math.h>

/* In a menu of up to ten items a digit picks one; in a longer one, digits move the cursor. */
enum { MOST_DIRECT_ITEMS = 10, MAX_TYPED_BYTES = 60, PAGE_ROWS = 10 };

void overlay_close(Player *player)
{
    arena_free(&player->overlay.arena);
    text_free(&player->overlay.typed);
    player->overlay = (Overlay){OVERLAY_NONE};
}

void overlay_open(Player *player, OverlayKind kind, const char *title)
{
    overlay_close(player);
    player->overlay.kind = kind;
    player->overlay.title = title;
    player->playback.is_playing = false;
}

/* It copies the label, since a reload may free a lesson while its menu is open. */
void overlay_add_item(Player *player, MenuItem item)
{
    Overlay *overlay = &player->overlay;
    item.label = arena_string(&overlay->arena, item.label);
    arena_push(&overlay->arena, &overlay->items, item);
}

bool type_into(Text *text, uint32_t key)
{
    if (key == INPUT_BACKSPACE) {
        size_t length = text->length;
        while (length > 0 && (text->bytes[--length] & 0xc0) == 0x80)
            continue;
        if (text->length > 0)
            text_truncate(text, length);
        return true;
    }
    if (key >= INPUT_UP || character_is_control(key))
        return false;
    if (text->length < MAX_TYPED_BYTES)
        text_append_character(text, key);
    return true;
}

static int rows_moved_by(uint32_t key)
{
    switch (key) {
    case INPUT_UP:
    case INPUT_WHEEL_UP: return -1;
    case INPUT_DOWN:
    case INPUT_WHEEL_DOWN: return 1;
    case INPUT_PAGE_UP: return -PAGE_ROWS;
    case INPUT_PAGE_DOWN: return PAGE_ROWS;
    default: return 0;
    }
}

static void menu_input(Player *player, uint32_t key)
{
    Overlay *overlay = &player->overlay;
    int count = overlay->items.count;
    int numbered = key == '0' ? 9 : (int)key - '1';
    bool is_number = key >= '0' && key <= '9' && numbered < count;
    if (is_number && count > MOST_DIRECT_ITEMS) {
        int longer = 10 * (overlay->cursor + 1) + (int)key - '0';
        bool goes_on = overlay->typed.length == 1 && longer <= count;
        overlay->cursor = goes_on ? longer - 1 : numbered;
        text_free(&overlay->typed);
        if (!goes_on)
            type_into(&overlay->typed, key);
        return;
    }
    if (rows_moved_by(key) != 0) {
        text_free(&overlay->typed);
        overlay->cursor = CLAMP(overlay->cursor + rows_moved_by(key), 0, count - 1);
        return;
    }
    Action action = {ACTION_NONE};
    if (count > 0 && (is_number || key == INPUT_ENTER || key == ' '))
        action = overlay->items.items[is_number ? numbered : overlay->cursor].action;
    overlay_close(player);
    perform(player, action);
}

static void submit_number(Player *player, OverlayKind kind, const char *typed)
{
    char *end;
    double number = strtod(typed, &end);
    if (end == typed || *end || !(number >= 0)) {
        notify(player, tr(player->phrases, "“%s” is not a number from 0 up."), typed);
    } else if (kind == OVERLAY_BREAKPOINT) {
        program_toggle_breakpoint(player, (int)fmin(number, INT32_MAX));
    } else if (player->track_count > 0) {
        if (travel_by_event(player))
            number = round(number / machine_microseconds(machine_of(player), 1));
        travel_to(player, (Cycle)fmin(number, (double)player->playback.length));
    }
}

static void submit(Player *player)
{
    Overlay *overlay = &player->overlay;
    if (overlay->kind == OVERLAY_BREAKPOINT && overlay->typed.length == 0 && overlay->cursor > 0)
        text_format(&overlay->typed, "%d", overlay->cursor);
    OverlayKind kind = overlay->kind;
    char *typed = text_take(&overlay->typed);
    overlay_close(player);
    if (kind == OVERLAY_INSPECT) {
        text_free(&player->expression);
        text_append(&player->expression, typed);
        player->panel = *typed ? PANEL_VARIABLE : PANEL_NONE;
        if (!*typed && player->track_count > 0)
            slots_show(player, view_named("variables"));
    } else if (*typed) {
        submit_number(player, kind, typed);
    }
    free(typed);
}

void overlay_input(Player *player, Input input)
{
    Overlay *overlay = &player->overlay;
    bool scrolls = overlay->kind == OVERLAY_HELP || overlay->kind == OVERLAY_GLOSSARY;
    if (input.is_pasted) {
        if (overlay->kind != OVERLAY_HELP && overlay->kind != OVERLAY_MENU)
            type_into(&overlay->typed, input.key);
    } else if (overlay->kind == OVERLAY_MENU) {
        menu_input(player, input.key);
    } else if (scrolls && rows_moved_by(input.key) != 0) {
        overlay->cursor += rows_moved_by(input.key);
    } else if (input.key == INPUT_ESCAPE || overlay->kind == OVERLAY_HELP ||
               (scrolls && input.key == INPUT_ENTER)) {
        overlay_close(player);
    } else if (input.key == INPUT_ENTER) {
        submit(player);
    } else if (type_into(&overlay->typed, input.key) && scrolls) {
        overlay->cursor = 0;
    }
}
