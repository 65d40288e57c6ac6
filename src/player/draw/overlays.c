/* Menus and prompts, drawn over the rest of the frame. */
#include "player/draw/draw.h"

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
