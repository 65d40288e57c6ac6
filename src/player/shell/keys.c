/* The table of bindings, and the names of keys. */
#include "player/shell/keys.h"

#include "base/phrases.h"
#include "base/utf8.h"

enum { IN_RUN = IN_LESSON | IN_PROGRAM, ANYWHERE = IN_MAP | IN_RUN };

/* clang-format off */
static const KeyBinding bindings[] = {
    {PHRASE("Time"),
           {' ', INPUT_PAGE_DOWN}, {INPUT_PAGE_UP, INPUT_BACKSPACE}, ACTION_GO_ON, ANYWHERE,
     PHRASE("go on, go back")},
    {NULL, {INPUT_RIGHT}, {INPUT_LEFT}, ACTION_CYCLE, ANYWHERE, PHRASE("one cycle")},
    {NULL, {'p'}, {0}, ACTION_PLAY, IN_RUN, PHRASE("play or pause")},
    {NULL, {'+', '='}, {'-'}, ACTION_SPEED, IN_RUN, PHRASE("faster, slower")},
    {NULL, {'r'}, {0}, ACTION_REPLAY, IN_RUN, PHRASE("replay from the start")},
    {NULL, {INPUT_END}, {INPUT_HOME}, ACTION_EDGE, ANYWHERE, PHRASE("last, first cycle")},
    {NULL, {'g'}, {0}, ACTION_ASK_TIME, IN_RUN, PHRASE("go to a cycle")},
    {PHRASE("Try things"),
           {'k'}, {'K'}, ACTION_TURN_KNOB, IN_LESSON, PHRASE("turn the knob")},
    {NULL, {'j'}, {0}, ACTION_NEXT_KNOB, IN_LESSON, PHRASE("pick the next knob")},
    {NULL, {'e'}, {'E'}, ACTION_EDIT, IN_LESSON, PHRASE("edit the code, undo edits")},
    {NULL, {'e'}, {0}, ACTION_EDIT, IN_PROGRAM, PHRASE("edit the file")},
    {NULL, {'b'}, {0}, ACTION_BREAKPOINT, IN_PROGRAM, PHRASE("set or clear a breakpoint")},
    {NULL, {'h'}, {'H'}, ACTION_HINT, IN_LESSON, PHRASE("hint, solution")},
    {NULL, {'o'}, {0}, ACTION_FLIP_OPTIMISER, IN_RUN, PHRASE("optimiser on or off")},
    {PHRASE("Look closer"),
           {'w'}, {0}, ACTION_WHY, IN_RUN, PHRASE("why is this warp waiting?")},
    {NULL, {'x'}, {0}, ACTION_INSPECT, IN_RUN, PHRASE("examine a variable")},
    {NULL, {'f'}, {0}, ACTION_LIST_HOTSPOTS, IN_PROGRAM, PHRASE("find bugs and slow lines")},
    {NULL, {'F'}, {0}, ACTION_SANITIZE, IN_PROGRAM, PHRASE("check for races")},
    {NULL, {'i'}, {0}, ACTION_SHOW_INSTRUCTIONS, IN_RUN, PHRASE("show the instructions")},
    {NULL, {'v'}, {0}, ACTION_LIST_VIEWS, ANYWHERE, PHRASE("choose the views")},
    {NULL, {INPUT_TAB}, {INPUT_SHIFT_TAB}, ACTION_FOCUS, IN_RUN, PHRASE("pick a pane")},
    {NULL, {'z'}, {0}, ACTION_ZOOM, IN_RUN, PHRASE("zoom the pane")},
    {NULL, {INPUT_SHIFT_DOWN}, {INPUT_SHIFT_UP}, ACTION_SCROLL, IN_RUN, PHRASE("scroll the pane")},
    {PHRASE("Next, previous"),
           {'n'}, {'N'}, ACTION_INSTRUCTION, IN_RUN, PHRASE("instruction")},
    {NULL, {'d'}, {'D'}, ACTION_DIVERGENCE, IN_RUN, PHRASE("divergence")},
    {NULL, {'c'}, {'C'}, ACTION_CONFLICT, IN_RUN, PHRASE("bank conflict, lane queue")},
    {NULL, {'m'}, {'M'}, ACTION_MISS, IN_RUN, PHRASE("cache miss")},
    {NULL, {']'}, {'['}, ACTION_STEP, IN_LESSON, PHRASE("step of the lesson")},
    {NULL, {'l'}, {'L'}, ACTION_LANE, IN_RUN, PHRASE("lane")},
    {NULL, {'>'}, {'<'}, ACTION_WARP, IN_RUN, PHRASE("warp")},
    {NULL, {'}'}, {'{'}, ACTION_SM, IN_RUN, PHRASE("SM")},
    {PHRASE("Get around"),
           {INPUT_DOWN}, {INPUT_UP}, ACTION_SELECT, ANYWHERE, PHRASE("select")},
    {NULL, {INPUT_ENTER}, {0}, ACTION_ENTER, ANYWHERE, PHRASE("answer, open")},
    {NULL, {INPUT_ESCAPE}, {0}, ACTION_LEAVE, ANYWHERE, PHRASE("close, go up")},
    {NULL, {'s'}, {0}, ACTION_LIST_STEPS, IN_LESSON, PHRASE("jump to any step")},
    {NULL, {'b', '.'}, {0}, ACTION_BLANK, IN_TALK, PHRASE("blank the screen")},
    {NULL, {'u'}, {0}, ACTION_LIST_CHANGES, IN_LESSON, PHRASE("changes to the machine")},
    {NULL, {'/'}, {0}, ACTION_GLOSSARY, ANYWHERE, PHRASE("glossary")},
    {NULL, {'?'}, {0}, ACTION_HELP, ANYWHERE, PHRASE("these keys")},
    {NULL, {'q'}, {0}, ACTION_QUIT, ANYWHERE, PHRASE("quit")},
};
/* clang-format on */

static const struct {
    uint32_t key;
    const char *name, *label;
} named_keys[] = {
    {' ', "space", PHRASE("space")},
    {INPUT_TAB, "tab", "tab"},
    {INPUT_ENTER, "enter", PHRASE("enter")},
    {INPUT_ESCAPE, "escape", "esc"},
    {INPUT_BACKSPACE, "backspace", "bksp"},
    {INPUT_UP, "up", "↑"},
    {INPUT_DOWN, "down", "↓"},
    {INPUT_LEFT, "left", "←"},
    {INPUT_RIGHT, "right", "→"},
    {INPUT_SHIFT_UP, "shift-up", "shift-↑"},
    {INPUT_SHIFT_DOWN, "shift-down", "shift-↓"},
    {INPUT_SHIFT_TAB, "shift-tab", "shift-tab"},
    {INPUT_PAGE_UP, "page-up", "PgUp"},
    {INPUT_PAGE_DOWN, "page-down", "PgDn"},
    {INPUT_HOME, "home", "home"},
    {INPUT_END, "end", "end"},
};

const KeyBinding *binding_at(int index)
{
    return index < COUNT_OF(bindings) ? &bindings[index] : NULL;
}

Action action_for_key(uint32_t key, int places)
{
    for (int i = 0; key && i < COUNT_OF(bindings); i++) {
        const KeyBinding *binding = &bindings[i];
        if (!(binding->places & places))
            continue;
        if (key == binding->forward[0] || key == binding->forward[1])
            return (Action){binding->action, 1};
        if (key == binding->backward[0] || key == binding->backward[1])
            return (Action){binding->action, -1};
    }
    return (Action){ACTION_NONE};
}

uint32_t key_for_action(Action action, int places)
{
    for (int i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].action == action.kind && (bindings[i].places & places))
            return action.amount < 0 ? bindings[i].backward[0] : bindings[i].forward[0];
    return 0;
}

void key_label(const Phrases *phrases, uint32_t key, bool ascii, Text *out)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].key == key) {
            const char *label = tr(phrases, named_keys[i].label);
            bool needs_utf8 = (size_t)utf8_width(label) < strlen(label);
            text_append(out, ascii && needs_utf8 ? named_keys[i].name : label);
            return;
        }
    }
    text_append_character(out, key);
}

uint32_t key_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++)
        if (string_equal(named_keys[i].name, name))
            return named_keys[i].key;
    uint32_t character = *name ? utf8_next(&name) : 0;
    return *name ? 0 : character;
}
