/* The main loop: sleep until a key, a signal or the player's next tick, and draw if anything may
 * have changed. While the player is at rest there is no tick, and so no use of the processor. */
#include "tui/tui.h"

#include "platform/clock.h"
#include "platform/console.h"
#include "platform/environment.h"
#include "tui/keyboard.h"
#include "tui/painter.h"
#include "tui/terminal.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>

/* After a longer gap, such as being suspended, an animation goes on where it was. */
enum { LONGEST_TICK_MS = 1100, MOST_KEYS_A_FRAME = 256 };

typedef struct Tui {
    Player *player;
    Keyboard keyboard;
    Painter painter;
    int width, height;
    int64_t last_tick_ms;
    bool has_more_keys;
} Tui;

static bool names_utf8(const char *name)
{
    return strstr(name, "UTF-8") || strstr(name, "utf8") || strstr(name, "UTF8") ||
           strstr(name, "utf-8");
}

/* Only LC_CTYPE: the others would change how numbers are read and written. A UTF-8 locale that is
 * named but not installed, as is common over SSH, still means that the terminal shows UTF-8. */
bool tui_choose_locale(void)
{
    if (!setlocale(LC_CTYPE, "") && names_utf8(environment_locale("LC_CTYPE")))
        setlocale(LC_CTYPE, "C.UTF-8");
    return names_utf8(nl_langinfo(CODESET));
}

const char *tui_problem(void)
{
    if (stream_is_terminal(STANDARD_INPUT) && stream_is_terminal(STANDARD_OUTPUT))
        return NULL;
    return "this needs a terminal, but input or output is redirected; "
           "'warpstep --help' lists the commands that print";
}

/* Some terminals export "foreground;background" as palette numbers, of which 7 and 15 are white. */
static Theme hinted_theme(Theme fallback)
{
    const char *hint = environment_setting("COLORFGBG");
    const char *background = hint ? strrchr(hint, ';') : NULL;
    if (!background)
        return fallback;
    return string_equal(background, ";7") || string_equal(background, ";15") ? THEME_LIGHT
                                                                             : THEME_DARK;
}

static int64_t now_ms(void)
{
    return (int64_t)(wall_seconds() * 1000);
}

static void follow_terminal(Tui *tui)
{
    if (tui->width != COLS || tui->height != LINES)
        player_resize(tui->player, tui->width = COLS, tui->height = LINES);
    if (tui->keyboard.has_theme)
        tui->painter.theme = tui->keyboard.theme;
}

static void draw(Tui *tui)
{
    follow_terminal(tui);
    painter_paint(&tui->painter, player_frame(tui->player));
}

static void edit_if_asked(Tui *tui)
{
    const char *path = player_file_to_edit(tui->player);
    if (path)
        player_edited(tui->player, terminal_edit(path));
}

/* All the keys that are waiting share one frame, so that a slow terminal does not fall behind. */
static void take_keys(Tui *tui)
{
    Input input;
    int count = 0;
    while (count < MOST_KEYS_A_FRAME && !player_has_quit(tui->player) &&
           keyboard_read(&tui->keyboard, &input)) {
        count++;
        player_input(tui->player, input);
        edit_if_asked(tui);
        tui->last_tick_ms = now_ms(); /* What the key has started begins only now. */
    }
    tui->has_more_keys = count == MOST_KEYS_A_FRAME;
}

static bool tick(Tui *tui)
{
    int64_t now = now_ms();
    int elapsed_ms = (int)MINIMUM(now - tui->last_tick_ms, LONGEST_TICK_MS);
    tui->last_tick_ms = now;
    return player_tick(tui->player, elapsed_ms);
}

const char *tui_run(Player *player, TuiOptions options)
{
    const char *problem = terminal_open();
    if (problem)
        return problem;
    Theme theme = options.detect_theme ? hinted_theme(options.theme) : options.theme;
    Tui tui = {.player = player,
               .painter = painter_start(theme, options.high_contrast),
               .last_tick_ms = now_ms()};
    keyboard_start();
    /* The Linux console would print the question. */
    if (options.detect_theme && tui.painter.colours > 0 && !string_starts_with(termname(), "linux"))
        keyboard_ask_theme();

    tick(&tui); /* A lesson stages its first step now, and so is in the first frame. */
    for (bool has_changed = true; !player_has_quit(player);) {
        if (has_changed)
            draw(&tui);
        Wake wake = terminal_wait(tui.has_more_keys ? 0 : player_wait_ms(player));
        if (wake == WAKE_TO_END)
            break;
        has_changed = tick(&tui) || wake == WAKE_EARLY || tui.has_more_keys;
        edit_if_asked(&tui);
        take_keys(&tui);
    }
    painter_free(&tui.painter);
    terminal_close();
    return NULL;
}
