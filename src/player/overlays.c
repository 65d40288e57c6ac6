/* What takes the keys while it is open: menus, and prompts for a number or a name. */
#include "base/utf8.h"
#include "player/state.h"
#include "view/glyphs.h"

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

/* Drawing */

Pane overlay_box(Player *player, Pane screen, int width, int height, const char *hint)
{
    width = MINIMUM(width + 4, screen.width);
    height = MINIMUM(height + 2, screen.height);
    Pane box =
        pane_part(screen, (screen.height - height) / 2, (screen.width - width) / 2, width, height);
    pane_fill(pane_part(screen, box.top, box.left - 1, width + 2, height), ROLE_TEXT, " ");
    pane_box(box, ROLE_KEY);
    pane_format(box, 0, 2, ROLE_TITLE, " %s ", tr(player->phrases, player->overlay.title));
    pane_right(box, height - 1, width - 2, ROLE_FAINT, " %s ", hint);
    return pane_part(box, 1, 2, width - 4, height - 2);
}

static void draw_menu(Player *player, Pane screen)
{
    const Overlay *overlay = &player->overlay;
    int width = 36;
    array_each (item, &overlay->items) {
        int needed = utf8_width(item->label) + (item->detail ? utf8_width(item->detail) : 0) + 11;
        width = MAXIMUM(width, needed);
    }
    Pane pane = overlay_box(player, screen, width, overlay->items.count,
                            tr(player->phrases, "enter picks, esc closes"));
    int first = CLAMP(overlay->cursor - pane.height / 2, 0, overlay->items.count - pane.height);
    for (int i = first; i < MINIMUM(overlay->items.count, first + pane.height); i++) {
        const MenuItem *item = &overlay->items.items[i];
        Pane row = pane_part(pane, i - first, 0, pane.width, 1);
        bool is_selected = i == overlay->cursor;
        pane_text(row, 0, 0, ROLE_KEY, is_selected ? GLYPH_POINTER : " ");
        pane_format(row, 0, 1, ROLE_FAINT, "%2d", i + 1);
        int end = pane_text(row, 0, 5, is_selected ? ROLE_KEY : ROLE_TEXT, item->label);
        pane_text(row, 0, end + 1, ROLE_GOOD, item->is_marked ? GLYPH_DONE : "");
        pane_right(row, 0, row.width - 1, ROLE_FAINT, "%s", item->detail ? item->detail : "");
        if (is_selected)
            pane_add_style(row, STYLE_TINTED);
        add_button(player, row, item->action);
    }
}

static void draw_prompt(const Player *player, Pane row)
{
    const Overlay *overlay = &player->overlay;
    pane_fill(row, ROLE_TEXT, " ");
    int column = pane_format(row, 0, 1, ROLE_KEY, "%s: ", tr(player->phrases, overlay->title));
    column = pane_text(row, 0, column, ROLE_STRONG, text_string(&overlay->typed));
    column = pane_text(row, 0, column, ROLE_KEY | STYLE_FILLED, " ") + 2;
    if (overlay->typed.length > 0)
        return;
    if (overlay->kind == OVERLAY_INSPECT)
        pane_text(row, 0, column, ROLE_FAINT,
                  tr(player->phrases, "a name such as i, a[3] or p.x; enter alone lists them all"));
    else if (overlay->cursor > 0)
        pane_format(row, 0, column, ROLE_FAINT, tr(player->phrases, "enter alone takes line %d"),
                    overlay->cursor);
}

void overlay_draw(Player *player, Pane screen)
{
    switch (player->overlay.kind) {
    case OVERLAY_NONE: break;
    case OVERLAY_HELP: help_draw(player, screen); break;
    case OVERLAY_GLOSSARY: glossary_draw(player, screen); break;
    case OVERLAY_MENU: draw_menu(player, screen); break;
    default: draw_prompt(player, pane_part(screen, screen.height - 1, 0, screen.width, 1));
    }
}
