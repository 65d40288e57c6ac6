/* Roles to colours. The hues follow Okabe and Ito's palette for colour-blind readers ("Color
 * Universal Design", 2008): what works is blue and what waits is orange, never green against red.
 * Roles that share a glyph, such as a selected lane and its neighbours, also differ in lightness;
 * tests/view/theme.c simulates how far apart they stay. */
#include "view/canvas/theme.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, PLAIN = DEFAULT_COLOUR };
enum { PALETTE_BLACK = 16, PALETTE_WHITE = 231, DARK_TINT = 236, LIGHT_TINT = 254 };

typedef enum { NORMAL, BOLD, QUIET } Weight;

typedef struct Ink {
    int rich[2];  /* Of 256 colours, by theme. */
    int basic[2]; /* Of 8. Yellow cannot be read on white, nor blue on black. */
    Weight weight;
} Ink;

static const Ink inks[ROLE_COUNT] = {
    [ROLE_TEXT] = {{PLAIN, PLAIN}, {PLAIN, PLAIN}},
    [ROLE_FAINT] = {{246, 242}, {PLAIN, PLAIN}, QUIET},
    [ROLE_STRONG] = {{PLAIN, PLAIN}, {PLAIN, PLAIN}, BOLD},
    [ROLE_TITLE] = {{153, 24}, {CYAN, BLUE}, BOLD},
    [ROLE_BORDER] = {{240, 249}, {PLAIN, PLAIN}, QUIET},
    [ROLE_KEY] = {{117, 25}, {CYAN, BLUE}, BOLD},
    [ROLE_FIGURE] = {{222, 130}, {YELLOW, RED}, BOLD},
    [ROLE_SELECTION] = {{169, 126}, {MAGENTA, MAGENTA}, BOLD},
    [ROLE_HIGHLIGHT] = {{227, 54}, {YELLOW, MAGENTA}, BOLD},
    [ROLE_CALLOUT] = {{227, 54}, {YELLOW, MAGENTA}, BOLD},
    [ROLE_GOOD] = {{79, 29}, {GREEN, GREEN}},
    [ROLE_BAD] = {{203, 160}, {RED, RED}, BOLD},
    [ROLE_WARNING] = {{214, 166}, {YELLOW, RED}},
    [ROLE_CODE] = {{152, 24}, {CYAN, BLUE}},
    [ROLE_CODE_KEYWORD] = {{111, 26}, {CYAN, BLUE}},
    [ROLE_CODE_NUMBER] = {{216, 130}, {YELLOW, RED}},
    [ROLE_CODE_COMMENT] = {{245, 243}, {PLAIN, PLAIN}, QUIET},
    [ROLE_CODE_BUILTIN] = {{115, 29}, {GREEN, GREEN}},
    [ROLE_CURRENT_LINE] = {{45, 26}, {CYAN, BLUE}, BOLD},
    [ROLE_ACTIVE] = {{39, 26}, {CYAN, BLUE}},
    [ROLE_WAITING] = {{214, 166}, {YELLOW, RED}},
    [ROLE_STALLED] = {{174, 131}, {RED, MAGENTA}},
    [ROLE_DONE] = {{78, 29}, {GREEN, GREEN}},
    [ROLE_IDLE] = {{243, 245}, {PLAIN, PLAIN}, QUIET},
    [ROLE_READ] = {{81, 31}, {CYAN, BLUE}},
    [ROLE_WRITE] = {{221, 130}, {YELLOW, RED}},
    [ROLE_WASTED] = {{167, 167}, {RED, RED}},
    [ROLE_BARRIER] = {{141, 57}, {MAGENTA, MAGENTA}},
    [ROLE_KERNEL] = {{122, 29}, {GREEN, GREEN}},
    [ROLE_HOST] = {{180, 94}, {WHITE, BLACK}},
    [ROLE_DEVICE] = {{141, 57}, {MAGENTA, MAGENTA}},
    [ROLE_THREAD] = {{147, 61}, {MAGENTA, MAGENTA}},
    [ROLE_SERIES_0] = {{74, 32}, {CYAN, BLUE}},
    [ROLE_SERIES_1] = {{215, 166}, {YELLOW, RED}},
    [ROLE_SERIES_2] = {{122, 29}, {GREEN, GREEN}},
    [ROLE_SERIES_3] = {{141, 57}, {MAGENTA, MAGENTA}},
    [ROLE_SERIES_4] = {{229, 58}, {WHITE, BLACK}},
    [ROLE_SERIES_5] = {{167, 52}, {RED, CYAN}},
    [ROLE_SERIES_6] = {{69, 19}, {CYAN, BLUE}, BOLD},
    [ROLE_SERIES_7] = {{152, 66}, {YELLOW, RED}, BOLD},
};

/* xterm's: 16 basic colours, a 6x6x6 cube, and 24 greys. */
uint32_t palette_rgb(int colour)
{
    static const uint32_t basic[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
                                     0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                     0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    static const uint32_t levels[] = {0, 95, 135, 175, 215, 255};
    colour = CLAMP(colour, 0, 255);
    if (colour < 16)
        return basic[colour];
    if (colour >= 232)
        return 0x010101 * (uint32_t)(8 + 10 * (colour - 232));
    colour -= 16;
    return levels[colour / 36] << 16 | levels[colour / 6 % 6] << 8 | levels[colour % 6];
}

/* By luma, with the weights of ITU-R BT.601. */
static bool is_bright(int colour)
{
    uint32_t rgb = palette_rgb(colour);
    return 299 * (rgb >> 16) + 587 * (rgb >> 8 & 0xff) + 114 * (rgb & 0xff) > 125000;
}

static int ink_colour(const Ink *ink, Theme theme, int colours, bool high_contrast)
{
    if (colours < 8)
        return PLAIN;
    if (colours < 256)
        return ink->basic[theme];
    if (high_contrast && ink->weight == QUIET)
        return theme == THEME_DARK ? 250 : 239;
    return ink->rich[theme];
}

/* Three fifths of the way from a colour of the cube to the theme's ground. */
static int washed(int colour, Theme theme)
{
    int result = 16;
    for (int place = 1; place <= 36; place *= 6) {
        int level = (colour - 16) / place % 6;
        result += place * (theme == THEME_DARK ? (2 * level + 2) / 5 : 5 - 2 * (5 - level) / 5);
    }
    return result;
}

Look theme_look(Theme theme, int colours, bool high_contrast, Style style)
{
    const Ink *ink = &inks[MINIMUM(style & STYLE_ROLE, ROLE_COUNT - 1)];
    bool is_rich = colours >= 256;
    Look look = {
        .foreground = ink_colour(ink, theme, colours, high_contrast),
        .background = PLAIN,
        .bold = ink->weight == BOLD || (style & STYLE_BOLD),
        .underlined = style & STYLE_UNDERLINED,
    };
    if (style & STYLE_FILLED) {
        look.reversed = !is_rich || look.foreground == PLAIN;
        if (!look.reversed) {
            look.background = look.foreground;
            look.foreground = is_bright(look.background) ? PALETTE_BLACK : PALETTE_WHITE;
        }
    } else if ((style & STYLE_WASHED) && is_rich && look.foreground >= 16 &&
               look.foreground <= PALETTE_WHITE) {
        look.background = washed(look.foreground, theme);
        if (style & STYLE_BOLD)
            look.foreground = theme == THEME_DARK ? PALETTE_WHITE : PALETTE_BLACK;
    } else if ((style & STYLE_TINTED) && is_rich) {
        look.background = theme == THEME_DARK ? DARK_TINT : LIGHT_TINT;
    } else {
        look.bold |= (style & STYLE_TINTED) != 0;
        look.dim = ink->weight == QUIET && !is_rich && !high_contrast && !look.bold;
    }
    return look;
}
