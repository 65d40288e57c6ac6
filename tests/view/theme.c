/* The palette, as a projector shows it and as colour-blind readers see it. */
#include "view/canvas/theme.h"
#include "support/suite.h"

#include <math.h>

typedef struct Triple {
    double of[3];
} Triple;

/* On linear RGB: normal sight, then full protanopia, deuteranopia and tritanopia by the model of
 * Machado, Oliveira and Fernandes (2009). */
static const Triple sights[][3] = {
    {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
    {{{0.152286, 1.052583, -0.204868}},
     {{0.114503, 0.786281, 0.099216}},
     {{-0.003882, -0.048116, 1.051998}}},
    {{{0.367322, 0.860646, -0.227968}},
     {{0.280085, 0.672501, 0.047413}},
     {{-0.011820, 0.042940, 0.968881}}},
    {{{1.255528, -0.076749, -0.178779}},
     {{-0.078411, 0.930809, 0.147602}},
     {{0.004733, 0.691367, 0.303900}}},
};

/* Linear sRGB to CIE XYZ, scaled so that white is 1, 1, 1. */
static const Triple to_xyz[] = {
    {{0.4339, 0.3762, 0.1899}}, {{0.2126, 0.7152, 0.0722}}, {{0.0177, 0.1095, 0.8728}}};

static Triple transform(const Triple rows[3], Triple colour)
{
    Triple result;
    for (int i = 0; i < 3; i++) {
        const double *row = rows[i].of;
        result.of[i] =
            CLAMP(row[0] * colour.of[0] + row[1] * colour.of[1] + row[2] * colour.of[2], 0, 1);
    }
    return result;
}

static Triple seen(int colour, int sight)
{
    Triple linear;
    for (int i = 0; i < 3; i++)
        linear.of[i] =
            pow(((palette_rgb(colour) >> 8 * (2 - i) & 0xff) / 255.0 + 0.055) / 1.055, 2.4);
    return transform(to_xyz, transform(sights[sight], linear));
}

/* As WCAG defines it. */
static double contrast(int a, int b)
{
    double one = seen(a, 0).of[1] + 0.05, other = seen(b, 0).of[1] + 0.05;
    return MAXIMUM(one, other) / MINIMUM(one, other);
}

/* The distance in CIELAB, where about 2 can just be noticed. */
static double difference(int a, int b, int sight)
{
    double change[3];
    for (int i = 0; i < 3; i++)
        change[i] = cbrt(seen(a, sight).of[i]) - cbrt(seen(b, sight).of[i]);
    return hypot(116 * change[1],
                 hypot(500 * (change[0] - change[1]), 200 * (change[1] - change[2])));
}

START_TEST(every_role_can_be_read_on_a_projector)
{
    const int grounds[] = {[THEME_DARK] = 233, [THEME_LIGHT] = 231};
    const Style flags[] = {0, STYLE_FILLED};
    for (Theme theme = THEME_DARK; theme <= THEME_LIGHT; theme++)
        for (int i = 0; i < 2 * ROLE_COUNT; i++) {
            Look look = theme_look(theme, 256, true, i / 2 | flags[i % 2]);
            int ground = look.background == DEFAULT_COLOUR ? grounds[theme] : look.background;
            ck_assert(!look.dim);
            ck_assert_msg(look.foreground == DEFAULT_COLOUR ||
                              contrast(look.foreground, ground) >= 3,
                          "role %d in theme %d", i / 2, theme);
            ck_assert_int_eq(theme_look(theme, 0, false, i / 2).foreground, DEFAULT_COLOUR);
        }
}

static void assert_apart(Role a, Role b, int sight)
{
    enum { LEAST_DIFFERENCE = 12 };
    for (Theme theme = THEME_DARK; theme <= THEME_LIGHT; theme++) {
        double apart = difference(theme_look(theme, 256, false, a).foreground,
                                  theme_look(theme, 256, false, b).foreground, sight);
        ck_assert_msg(apart >= LEAST_DIFFERENCE, "roles %d and %d in theme %d: %.0f", a, b, theme,
                      apart);
    }
}

/* Within a group, roles can stand side by side with the same glyph. */
START_TEST(roles_that_only_colour_separates_stay_apart)
{
    static const Role groups[][7] = {
        {ROLE_SELECTION, ROLE_SERIES_0, ROLE_SERIES_1, ROLE_SERIES_2, ROLE_SERIES_3, ROLE_SERIES_4,
         ROLE_SERIES_5},
        {ROLE_SELECTION, ROLE_HIGHLIGHT, ROLE_ACTIVE, ROLE_WAITING, ROLE_DONE},
        {ROLE_SELECTION, ROLE_READ, ROLE_WRITE},
        {ROLE_ACTIVE, ROLE_KERNEL, ROLE_HOST},
        {ROLE_GOOD, ROLE_WARNING},
    };
    for (int group = 0; group < COUNT_OF(groups); group++)
        for (int a = 1; a < COUNT_OF(groups[0]) && groups[group][a] != ROLE_TEXT; a++)
            for (int b = 0; b < a; b++)
                assert_apart(groups[group][a], groups[group][b], _i);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_role_can_be_read_on_a_projector);
    tcase_add_loop_test(tests, roles_that_only_colour_separates_stay_apart, 0, COUNT_OF(sights));
}
