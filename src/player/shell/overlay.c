/* Keys in menus, prompts and the glossary. */
#include "player/shell/overlay.h"

#include "base/utf8.h"
#include "player/shell/glossary.h"

/* In a menu of up to ten items a digit picks one; in a longer one, digits move the cursor. */
enum { MOST_DIRECT_ITEMS = 10, MAX_TYPED_BYTES = 60, PAGE_ROWS = 10 };

void overlay_close(Overlay *overlay)
{
    arena_free(&overlay->arena);
    text_free(&overlay->typed);
    *overlay = (Overlay){.kind = OVERLAY_NONE};
}

void overlay_open(Overlay *overlay, OverlayKind kind, const char *title)
{
    overlay_close(overlay);
    overlay->kind = kind;
    overlay->title = title;
}

void overlay_open_prompt(Overlay *overlay, const char *title, Prompt prompt)
{
    overlay_open(overlay, OVERLAY_PROMPT, title);
    overlay->prompt = prompt;
}

/* It copies the label, since a reload may free a lesson while its menu is open. */
void overlay_add_item(Overlay *overlay, MenuItem item)
{
    assert(overlay->kind == OVERLAY_MENU);
    item.label = arena_string(&overlay->arena, item.label);
    item.detail = item.detail ? arena_string(&overlay->arena, item.detail) : NULL;
    arena_push(&overlay->arena, &overlay->items, item);
}

bool type_into(Text *text, uint32_t key)
{
    if (key == INPUT_BACKSPACE) {
        /* Back over UTF-8's continuation bytes, to the start of the character. */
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

/* Two digits in a row make one number, if the menu is that long. */
static void type_item_number(Overlay *overlay, uint32_t key, int numbered)
{
    int longer = 10 * (overlay->cursor + 1) + (int)key - '0';
    bool goes_on = overlay->typed.length == 1 && longer <= overlay->items.count;
    overlay->cursor = goes_on ? longer - 1 : numbered;
    text_free(&overlay->typed);
    if (!goes_on)
        type_into(&overlay->typed, key);
}

static Action menu_input(Overlay *overlay, uint32_t key)
{
    Action action = {ACTION_NONE};
    int count = overlay->items.count;
    int numbered = key == '0' ? 9 : (int)key - '1';
    bool is_number = key >= '0' && key <= '9' && numbered < count;
    if (is_number && count > MOST_DIRECT_ITEMS) {
        type_item_number(overlay, key, numbered);
    } else if (rows_moved_by(key) != 0) {
        text_free(&overlay->typed);
        overlay->cursor = CLAMP(overlay->cursor + rows_moved_by(key), 0, count - 1);
    } else {
        if (count > 0 && (is_number || key == INPUT_ENTER || key == ' '))
            action = overlay->items.items[is_number ? numbered : overlay->cursor].action;
        overlay_close(overlay);
    }
    return action;
}

static void glossary_input(Overlay *overlay, Input input, const Phrases *phrases)
{
    if (input.is_pasted)
        type_into(&overlay->typed, input.key);
    else if (input.key == INPUT_ESCAPE || input.key == INPUT_ENTER)
        overlay_close(overlay);
    else if (type_into(&overlay->typed, input.key))
        overlay->cursor = 0;
    else
        overlay->cursor = MAXIMUM(overlay->cursor + rows_moved_by(input.key), 0);
    while (overlay->cursor > 0 &&
           !glossary_find(phrases, text_string(&overlay->typed), overlay->cursor))
        overlay->cursor--;
}

static Action prompt_input(Overlay *overlay, Input input, Arena *arena)
{
    Action action = {ACTION_NONE};
    if (input.is_pasted || (input.key != INPUT_ENTER && input.key != INPUT_ESCAPE)) {
        type_into(&overlay->typed, input.key);
        return action;
    }
    if (overlay->typed.length == 0 && overlay->prompt.offered > 0)
        text_format(&overlay->typed, "%d", overlay->prompt.offered);
    if (input.key == INPUT_ENTER)
        action = (Action){.kind = overlay->prompt.action,
                          .text = arena_string(arena, text_string(&overlay->typed))};
    overlay_close(overlay);
    return action;
}

Action overlay_input(Overlay *overlay, Input input, const Phrases *phrases, Arena *arena)
{
    switch (overlay->kind) {
    case OVERLAY_NONE: break;
    case OVERLAY_HELP:
        /* A stray turn of the wheel is not meant as "any key". */
        if (!input.is_pasted && rows_moved_by(input.key) == 0)
            overlay_close(overlay);
        break;
    case OVERLAY_GLOSSARY: glossary_input(overlay, input, phrases); break;
    case OVERLAY_MENU:
        return input.is_pasted ? (Action){ACTION_NONE} : menu_input(overlay, input.key);
    case OVERLAY_PROMPT: return prompt_input(overlay, input, arena);
    }
    return (Action){ACTION_NONE};
}
