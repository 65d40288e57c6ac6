/* Enters and leaves the terminal's modes, and lends the terminal to an editor. */
#include "tui/terminal.h"

#include "base/phrases.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* Mouse buttons, reported in the form that has no limit on columns; and bracketed paste. */
#define OUR_MODES_ON "\033[?1000h\033[?1006h\033[?2004h"
#define OUR_MODES_OFF "\033[?2004l\033[?1006l\033[?1000l"
/* What endwin() would send, for when it cannot be called: plain text, cursor, keypad, screen. */
#define CURSES_MODES_OFF "\033[0m\033[?25h\033[?1l\033>\033[?1049l"

enum { ESCAPE_DELAY_MS = 25, COMMAND_NOT_RUN = 126 };

static const int noted_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGTSTP};
static const int fatal_signals[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT, SIGXCPU};

/* Signal handlers and atexit() take no context, so this is the one piece of global state. */
static struct {
    SCREEN *screen;
    struct termios shell_modes;
    volatile sig_atomic_t is_taken;
    int signal_pipe[2];
    int ending_signal;
} terminal;

void terminal_send(const char *sequence)
{
    ssize_t written = write(STDOUT_FILENO, sequence, strlen(sequence));
    (void)written; /* A terminal that is gone is noticed when next waiting for it. */
}

static void give_back_in_haste(void)
{
    if (!terminal.is_taken)
        return;
    terminal.is_taken = false;
    terminal_send(OUR_MODES_OFF CURSES_MODES_OFF);
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.shell_modes);
}

static void on_fatal_signal(int number)
{
    give_back_in_haste();
    raise(number);
}

static void on_noted_signal(int number)
{
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    ssize_t written = write(terminal.signal_pipe[1], &byte, 1);
    (void)written; /* A full pipe wakes the loop as well. */
    errno = saved;
}

static void set_handler(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void note_signals(void)
{
    for (int i = 0; i < COUNT_OF(noted_signals); i++)
        set_handler(noted_signals[i], on_noted_signal, SA_RESTART);
}

/* A stack overflow leaves no stack for its handler, so that gets its own. */
static void catch_crashes(void)
{
    static char spare_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        set_handler(fatal_signals[i], on_fatal_signal, SA_RESETHAND | SA_ONSTACK);
}

static void follow_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

static void take(void)
{
    terminal.is_taken = true;
    refresh();
    follow_size();
    curs_set(0);
    terminal_send(OUR_MODES_ON);
}

static void give_back(void)
{
    terminal_send(OUR_MODES_OFF);
    endwin();
    terminal.is_taken = false;
}

static bool open_signal_pipe(void)
{
    if (pipe(terminal.signal_pipe) != 0)
        return false;
    for (int end = 0; end < 2; end++) {
        fcntl(terminal.signal_pipe[end], F_SETFL, O_NONBLOCK);
        fcntl(terminal.signal_pipe[end], F_SETFD, FD_CLOEXEC);
    }
    return true;
}

const char *terminal_open(void)
{
    if (tcgetattr(STDIN_FILENO, &terminal.shell_modes) != 0 || !open_signal_pipe())
        return "the terminal cannot be set up";
    /* Curses leaves alone the signals that have a handler, and takes these variables as fixed. */
    note_signals();
    unsetenv("LINES");
    unsetenv("COLUMNS");
    terminal.screen = newterm(NULL, stdout, stdin);
    if (!terminal.screen)
        return "this kind of terminal is unknown; try again with TERM=xterm-256color";
    if (!tigetstr("cup")) {
        endwin();
        return "this terminal cannot move its cursor; try again with TERM=xterm-256color";
    }
    catch_crashes();
    atexit(give_back_in_haste);
    /* Past a limit on file sizes, saving then fails as on a full disk, and the player says so. */
    set_handler(SIGXFSZ, SIG_IGN, 0);
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    typeahead(NONE);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    take();
    return NULL;
}

void terminal_close(void)
{
    give_back();
    delscreen(terminal.screen);
    for (int i = 0; i < COUNT_OF(noted_signals); i++)
        set_handler(noted_signals[i], SIG_DFL, 0);
    if (terminal.ending_signal)
        raise(terminal.ending_signal);
}

/* The whole group stops, as it would have had we not caught the signal. */
static void suspend(void)
{
    give_back();
    set_handler(SIGTSTP, SIG_DFL, 0);
    kill(0, SIGTSTP);
    note_signals();
    take();
}

Wake terminal_wait(int timeout_ms)
{
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN}, {terminal.signal_pipe[0], POLLIN}};
    if (terminal.ending_signal)
        return WAKE_TO_END;
    Wake wake = poll(sources, COUNT_OF(sources), timeout_ms) == 0 ? WAKE_ON_TIME : WAKE_EARLY;
    unsigned char number;
    while (read(terminal.signal_pipe[0], &number, 1) == 1) {
        wake = WAKE_EARLY;
        if (number == SIGWINCH)
            follow_size();
        else if (number == SIGTSTP)
            suspend();
        else
            terminal.ending_signal = number;
    }
    bool is_gone = sources[0].revents & (POLLHUP | POLLERR | POLLNVAL) || !isatty(STDIN_FILENO);
    return terminal.ending_signal || is_gone ? WAKE_TO_END : wake;
}

/* The shell splits an editor such as "code --wait" into words, but never parses the path. */
static void become_editor(const char *path)
{
    const char *script =
        "editor=${VISUAL:-$EDITOR}\n"
        "[ -n \"$editor\" ] || editor=$(command -v nano || command -v vi) || exit 127\n"
        "case $1 in -*) set -- \"./$1\" ;; esac\n"
        "eval \"exec $editor\" '\"$1\"'";
    set_handler(SIGINT, SIG_DFL, 0);
    set_handler(SIGQUIT, SIG_DFL, 0);
    set_handler(SIGXFSZ, SIG_DFL, 0);
    execl("/bin/sh", "sh", "-c", script, "sh", path, (char *)NULL);
    _exit(COMMAND_NOT_RUN);
}

const char *terminal_edit(const char *path)
{
    give_back();
    /* Keys such as Ctrl-C reach both of us, and are meant for the editor. */
    set_handler(SIGINT, SIG_IGN, 0);
    set_handler(SIGQUIT, SIG_IGN, 0);
    set_handler(SIGTSTP, SIG_DFL, 0);
    pid_t child = fork();
    if (child == 0)
        become_editor(path);
    int status = 0;
    bool has_run = child > 0 && waitpid(child, &status, 0) == child &&
                   !(WIFEXITED(status) && WEXITSTATUS(status) >= COMMAND_NOT_RUN);
    note_signals();
    catch_crashes();
    take();
    return has_run ? NULL
                   : PHRASE("No editor started. Set $EDITOR, or edit the file in another window.");
}
