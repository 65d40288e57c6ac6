/* How a cell looks, by what it means. theme.h turns that into colours. */
#pragma once

#include "base/common.h"

/* One idea has one role, in every view. */
#define ROLES(X)    \
    X(TEXT)         \
    X(FAINT)        \
    X(STRONG)       \
    X(TITLE)        \
    X(BORDER)       \
    X(KEY)          \
    X(FIGURE)       \
    X(SELECTION)    \
    X(HIGHLIGHT)    \
    X(CALLOUT)      \
    X(GOOD)         \
    X(BAD)          \
    X(WARNING)      \
    X(CODE)         \
    X(CODE_KEYWORD) \
    X(CODE_NUMBER)  \
    X(CODE_COMMENT) \
    X(CODE_BUILTIN) \
    X(CURRENT_LINE) \
    X(ACTIVE)       \
    X(WAITING)      \
    X(STALLED)      \
    X(DONE)         \
    X(IDLE)         \
    X(READ)         \
    X(WRITE)        \
    X(WASTED)       \
    X(BARRIER)      \
    X(KERNEL)       \
    X(HOST)         \
    X(DEVICE)       \
    X(THREAD)       \
    X(SERIES_0)     \
    X(SERIES_1)     \
    X(SERIES_2)     \
    X(SERIES_3)     \
    X(SERIES_4)     \
    X(SERIES_5)     \
    X(SERIES_6)     \
    X(SERIES_7)

typedef enum {
#define X(name) ROLE_##name,
    ROLES(X)
#undef X
        ROLE_COUNT
} Role;

/* Or-ed onto a role. FILLED makes the role's colour the background, under readable text. TINTED
 * keeps the role's colour and lays a grey band behind it, and WASHED a shade of its own, on which
 * bold text is white or black. */
enum {
    STYLE_ROLE = 0xff,
    STYLE_BOLD = 0x100,
    STYLE_FILLED = 0x200,
    STYLE_UNDERLINED = 0x400,
    STYLE_TINTED = 0x800,
    STYLE_WASHED = 0x1000,
    STYLE_BIG = 0x2000, /* Changes no colour. The cell is part of a big digit, and is not a mark. */
};
typedef int Style;
