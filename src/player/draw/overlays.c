/* An overlay is a box in the middle of the screen, or a prompt in place of the key bar. */
#include "player/draw/overlays.h"

#include "base/utf8.h"
#include "player/draw/help.h"
#include "player/shell/glossary.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

enum {
    LEAST_MENU_WIDTH = 36,
    MENU_EXTRA = 11, /* An item's pointer, number, mark and the gaps between them. */
    GLOSSARY_WIDTH = 96,
    GLOSSARY_HEIGHT = 40,
    WORD_COLUMNS = 22,
};

/* Clears a box, and returns the room inside it. */
static Pane open_box(const Shell *shell, Pane screen, int width, int height, const char *hint)
{
    width = MINIMUM(width + 4, screen.width);
    height = MINIMUM(height + 2, screen.height);
    Pane box =
        pane_part(screen, (screen.height - height) / 2, (screen.width - width) / 2, width, height);
    pane_fill(pane_part(screen, box.top, box.left - 1, width + 2, height), ROLE_TEXT, " ");
    pane_box(box, ROLE_KEY);
    pane_format(box, 0, 2, ROLE_TITLE, " %s ", tr(shell->phrases, shell->overlay.title));
    pane_right(box, height - 1, width - 2, ROLE_FAINT, " %s ", hint);
    return pane_part(box, 1, 2, width - 4, height - 2);
}

static void draw_menu(Frame *frame, const Shell *shell, Pane screen)
{
    const Overlay *overlay = &shell->overlay;
    int width = LEAST_MENU_WIDTH;
    array_each (item, &overlay->items) {
        int needed =
            utf8_width(item->label) + (item->detail ? utf8_width(item->detail) : 0) + MENU_EXTRA;
        width = MAXIMUM(width, needed);
    }
    Pane pane = open_box(shell, screen, width, overlay->items.count,
                         tr(shell->phrases, "enter picks, esc closes"));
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
        add_button(frame, row, item->action);
    }
}

static void draw_prompt(const Shell *shell, Pane row)
{
    const Overlay *overlay = &shell->overlay;
    pane_fill(row, ROLE_TEXT, " ");
    int column = pane_format(row, 0, 1, ROLE_KEY, "%s: ", tr(shell->phrases, overlay->title));
    column = pane_text(row, 0, column, ROLE_STRONG, text_string(&overlay->typed));
    column = pane_text(row, 0, column, ROLE_KEY | STYLE_FILLED, " ") + 2;
    if (overlay->typed.length == 0 && overlay->prompt.advice)
        pane_format(row, 0, column, ROLE_FAINT, tr(shell->phrases, overlay->prompt.advice),
                    overlay->prompt.offered);
}

static void draw_help(const Shell *shell, int places, Pane screen)
{
    /* The groups stand apart if the screen has the rows, beside the box's two. */
    int gap = help_draw(shell, places, (Pane){0}, 1) + 2 <= screen.height;
    Pane pane = open_box(shell, screen, HELP_WIDTH, help_draw(shell, places, (Pane){0}, gap),
                         tr(shell->phrases, "the mouse clicks and scrolls; any key closes"));
    help_draw(shell, places, pane, gap);
}

/* Returns the rows that the term takes. */
static int draw_term(const Phrases *phrases, Pane pane, int row, const GlossaryTerm *term)
{
    const char *word = tr(phrases, term->word);
    const char *meaning = tr(phrases, term->meaning);
    int rows = 1;
    pane_text(pane, row, 0, ROLE_KEY, word);
    /* Manuals and profilers use the English word, so a translation keeps it in sight. */
    if (!string_equal(word, term->word))
        pane_text(pane, row + rows++, 0, ROLE_FAINT, term->word);
    if (term->amd_word)
        pane_format(pane, row + rows++, 0, ROLE_FAINT, "AMD: %s", term->amd_word);
    rows = MAXIMUM(rows, prose_height(meaning, pane.width - WORD_COLUMNS));
    pane_prose(pane_part(pane, row, WORD_COLUMNS, pane.width, rows), ROLE_TEXT, meaning);
    return rows;
}

static void draw_glossary(const Shell *shell, Pane screen)
{
    const Phrases *phrases = shell->phrases;
    const char *typed = text_string(&shell->overlay.typed);
    Pane pane = open_box(shell, screen, GLOSSARY_WIDTH, GLOSSARY_HEIGHT,
                         tr(phrases, "type to search, ↑↓ scroll, esc closes"));
    int column = pane_text(pane, 0, 0, ROLE_FAINT, tr(phrases, "Search:")) + 1;
    pane_text(pane, 0, pane_text(pane, 0, column, ROLE_STRONG, typed), ROLE_KEY | STYLE_FILLED,
              " ");
    int index = shell->overlay.cursor;
    const GlossaryTerm *term = glossary_find(phrases, typed, index);
    if (!term)
        pane_text(pane, 2, 0, ROLE_TEXT, tr(phrases, "No word here matches that."));
    for (int row = 2; term && row < pane.height - 1; term = glossary_find(phrases, typed, ++index))
        row += draw_term(phrases, pane, row, term) + 1;
}

void overlay_draw(Frame *frame, const Shell *shell, int places)
{
    Pane screen = canvas_pane(frame->canvas);
    /* While an overlay is open, a click anywhere but on it only closes it. */
    if (shell->overlay.kind != OVERLAY_NONE)
        pane_set_target(screen, (Target){TARGET_NONE});
    switch (shell->overlay.kind) {
    case OVERLAY_NONE: break;
    case OVERLAY_HELP: draw_help(shell, places, screen); break;
    case OVERLAY_GLOSSARY: draw_glossary(shell, screen); break;
    case OVERLAY_MENU: draw_menu(frame, shell, screen); break;
    case OVERLAY_PROMPT: draw_prompt(shell, take_bottom(&screen, 1)); break;
    }
}
