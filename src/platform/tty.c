/* POSIX's terminal interface and signals. */
#include "platform/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* A shell exits with this status or the next for a command that it could not start. */
enum { COMMAND_NOT_RUN = 126 };

static const int noted_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGTSTP};
static const int fatal_signals[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT, SIGXCPU};

/* Global, because signal handlers and atexit() take no context. */
static struct {
    struct termios shell_modes;
    const char *reset;
    volatile sig_atomic_t is_taken;
    int signal_pipe[2];
    int ending_signal;
} tty;

void tty_send(const char *sequence)
{
    ssize_t written = write(STDOUT_FILENO, sequence, strlen(sequence));
    (void)written; /* A terminal that is gone is noticed when next waiting for it. */
}

static void give_back_in_haste(void)
{
    if (!tty.is_taken)
        return;
    tty.is_taken = false;
    tty_send(tty.reset);
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.shell_modes);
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
    ssize_t written = write(tty.signal_pipe[1], &byte, 1);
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

static bool open_signal_pipe(void)
{
    if (pipe(tty.signal_pipe) != 0)
        return false;
    for (int end = 0; end < 2; end++) {
        fcntl(tty.signal_pipe[end], F_SETFL, O_NONBLOCK);
        fcntl(tty.signal_pipe[end], F_SETFD, FD_CLOEXEC);
    }
    return true;
}

bool tty_open(void)
{
    if (tcgetattr(STDIN_FILENO, &tty.shell_modes) != 0 || !open_signal_pipe())
        return false;
    note_signals();
    return true;
}

void tty_guard(const char *reset)
{
    tty.reset = reset;
    catch_crashes();
    atexit(give_back_in_haste);
    /* Past a limit on file sizes, saving then fails as on a full disk, and the player says so. */
    set_handler(SIGXFSZ, SIG_IGN, 0);
}

void tty_set_taken(bool is_taken)
{
    assert(tty.reset && "tty_guard() comes first");
    tty.is_taken = is_taken;
}

void tty_close(void)
{
    for (int i = 0; i < COUNT_OF(noted_signals); i++)
        set_handler(noted_signals[i], SIG_DFL, 0);
    if (tty.ending_signal)
        raise(tty.ending_signal);
}

bool tty_size(int *rows, int *columns)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *rows = size.ws_row;
    *columns = size.ws_col;
    return *rows > 0 && *columns > 0;
}

TtyEvents tty_wait(int timeout_ms)
{
    if (tty.ending_signal)
        return (TtyEvents){.wants_end = true};
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = tty.signal_pipe[0], .events = POLLIN}};
    TtyEvents events = {.is_on_time = poll(sources, COUNT_OF(sources), timeout_ms) == 0};
    unsigned char number;
    while (read(tty.signal_pipe[0], &number, 1) == 1) {
        events.is_on_time = false;
        if (number == SIGWINCH)
            events.is_resized = true;
        else if (number == SIGTSTP)
            events.wants_suspending = true;
        else
            tty.ending_signal = number;
    }
    bool is_gone = sources[0].revents & (POLLHUP | POLLERR | POLLNVAL) || !isatty(STDIN_FILENO);
    events.wants_end = tty.ending_signal || is_gone;
    return events;
}

/* The whole group stops, as it would have had we not caught the signal. */
void tty_suspend(void)
{
    set_handler(SIGTSTP, SIG_DFL, 0);
    kill(0, SIGTSTP);
    note_signals();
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

bool tty_run_editor(const char *path)
{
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
    return has_run;
}
