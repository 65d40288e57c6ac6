/* Keys, and the actions that they stand for. One table binds them and writes the help screen. */
#pragma once

#include "base/phrases.h"
#include "base/text.h"

/* A key is a Unicode character or one of these. */
enum {
    INPUT_TAB = '\t',
    INPUT_ENTER = '\n',
    INPUT_ESCAPE = 0x1b,
    INPUT_BACKSPACE = 0x7f,
    INPUT_UP = 0x110000, /* Just past the last Unicode character. */
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_SHIFT_UP,
    INPUT_SHIFT_DOWN,
    INPUT_SHIFT_TAB,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_HOME,
    INPUT_END,
    INPUT_CLICK,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
};

typedef struct Input {
    uint32_t key;
    int row, column; /* Of the mouse. */
    bool is_pasted;  /* It may fill in an answer, but is never a command. */
} Input;

typedef enum {
    ACTION_NONE,
    /* For these, `amount` is 1 for forwards and -1 for backwards. */
    ACTION_GO_ON,
    ACTION_CYCLE,
    ACTION_EDGE,
    ACTION_SPEED,
    ACTION_INSTRUCTION,
    ACTION_DIVERGENCE,
    ACTION_CONFLICT,
    ACTION_MISS,
    ACTION_STEP,
    ACTION_TURN_KNOB,
    ACTION_SELECT,
    ACTION_LANE,
    ACTION_WARP,
    ACTION_SM,
    ACTION_FOCUS,
    ACTION_SCROLL,
    ACTION_EDIT,
    ACTION_HINT,
    /* These take nothing. */
    ACTION_PLAY,
    ACTION_REPLAY,
    ACTION_ASK_TIME,
    ACTION_LIST_STEPS,
    ACTION_LIST_CHANGES,
    ACTION_NEXT_KNOB,
    ACTION_ENTER,
    ACTION_LEAVE,
    ACTION_WHY,
    ACTION_INSPECT,
    ACTION_SHOW_INSTRUCTIONS,
    ACTION_FLIP_OPTIMISER,
    ACTION_LIST_VIEWS,
    ACTION_ZOOM,
    ACTION_BREAKPOINT,
    ACTION_LIST_HOTSPOTS,
    ACTION_SANITIZE,
    ACTION_BLANK,
    ACTION_GLOSSARY,
    ACTION_HELP,
    ACTION_QUIT,
    /* Clicks and menus alone give these; `amount` says which time, step, view and so on. */
    ACTION_GO_TO_TIME,
    ACTION_GO_TO_STEP,
    ACTION_GO_TO_LEVEL,
    ACTION_GO_TO_HOTSPOT,
    ACTION_SET_KNOB, /* The value's index * MAX_KNOBS + the knob's. */
    ACTION_CHOOSE,
    ACTION_TOGGLE_VIEW,
    ACTION_PICK_LESSON,
    /* Prompts give these, with a `text`. */
    ACTION_GO_TO_TYPED_TIME,
    ACTION_TOGGLE_BREAKPOINT,
    ACTION_EXAMINE,
} ActionKind;

typedef struct Action {
    ActionKind kind;
    int64_t amount;
    const char *text;
} Action;

/* Where a binding holds. */
enum { IN_MAP = 1, IN_LESSON = 2, IN_PROGRAM = 4, IN_TALK = 8 };

typedef struct KeyBinding {
    const char *heading;              /* Set on the first binding of a group in the help screen. */
    uint32_t forward[2], backward[2]; /* 0 for no key. */
    ActionKind action;
    int places;
    const char *help;
} KeyBinding;

/* Bindings run out with NULL. */
const KeyBinding *binding_at(int index);
/* `places` holds the IN_ flags that are true now. */
Action action_for_key(uint32_t key, int places);
/* The first key that gives `action` there, or 0. */
uint32_t key_for_action(Action action, int places);

/* As the screen shows it: "space", "←", "k". In ASCII, arrows have names. */
void key_label(const Phrases *phrases, uint32_t key, bool ascii, Text *out);
/* From a name such as "space" or "left", or a single character; 0 for anything else. */
uint32_t key_named(const char *name);
