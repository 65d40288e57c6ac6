/* Enters and leaves curses and the terminal's other modes, around all that interrupts them. */
#include "tui/terminal.h"

#include "base/message.h"
#include "platform/environment.h"
#include "platform/tty.h"

#include <curses.h>

/* Mouse buttons, reported in the form that has no limit on columns; and bracketed paste. */
#define OUR_MODES_ON "\033[?1000h\033[?1006h\033[?2004h"
#define OUR_MODES_OFF "\033[?2004l\033[?1006l\033[?1000l"
/* What endwin() would send, for when it cannot be called: plain text, cursor, keypad, screen. */
#define CURSES_MODES_OFF "\033[0m\033[?25h\033[?1l\033>\033[?1049l"

/* Curses waits so long to tell the Esc key from the start of a sequence. Its own second is felt. */
enum { ESCAPE_DELAY_MS = 25 };

/* A process has one terminal, and curses itself keeps it in globals. */
static SCREEN *screen;

static void follow_size(void)
{
    int rows, columns;
    if (tty_size(&rows, &columns))
        resize_term(rows, columns);
    clearok(curscr, TRUE);
}

static void take(void)
{
    tty_set_taken(true);
    refresh();
    follow_size();
    curs_set(0);
    tty_send(OUR_MODES_ON);
}

static void give_back(void)
{
    tty_send(OUR_MODES_OFF);
    endwin();
    tty_set_taken(false);
}

const char *terminal_open(void)
{
    /* First, because curses leaves alone the signals that have a handler. */
    if (!tty_open())
        return MESSAGE("the terminal cannot be set up");
    /* Curses would take these as the size for good. */
    environment_remove("LINES");
    environment_remove("COLUMNS");
    screen = newterm(NULL, stdout, stdin);
    if (!screen)
        return MESSAGE("this kind of terminal is unknown; try again with TERM=xterm-256color");
    if (!tigetstr("cup")) {
        endwin();
        return MESSAGE("this terminal cannot move its cursor; try again with TERM=xterm-256color");
    }
    tty_guard(OUR_MODES_OFF CURSES_MODES_OFF);
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    typeahead(NONE); /* Or curses would leave a frame half drawn when a key is waiting. */
    if (!environment_variable("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    take();
    return NULL;
}

void terminal_close(void)
{
    give_back();
    delscreen(screen);
    tty_close();
}

Wake terminal_wait(int timeout_ms)
{
    TtyEvents events = tty_wait(timeout_ms);
    if (events.is_resized)
        follow_size();
    if (events.wants_suspending) {
        give_back();
        tty_suspend();
        take();
    }
    return events.wants_end ? WAKE_TO_END : events.is_on_time ? WAKE_ON_TIME : WAKE_EARLY;
}

const char *terminal_edit(const char *path)
{
    give_back();
    bool has_run = tty_run_editor(path);
    take();
    return has_run ? NULL
                   : PHRASE("No editor started. Set $EDITOR, or edit the file in another window.");
}
