/* The terminal as a device: its modes and size, the signals that come with it, and lending it to an
 * editor. What is drawn on it is tui/'s business.
 *
 * A signal handler may call almost nothing, so ours only write the signal's number into a pipe, and
 * tty_wait() reads it from there (the "self-pipe trick"). */
#pragma once

#include "base/common.h"

/* Remembers the shell's modes, and starts to note signals. False if there is no terminal. */
bool tty_open(void);
/* From here on, a crash or exit() that finds the terminal taken sends `reset`, and gives the shell
 * its modes back. The string is borrowed. */
void tty_guard(const char *reset);
void tty_set_taken(bool is_taken);
/* If a signal asked for the end, this raises it again and does not return. */
void tty_close(void);

void tty_send(const char *sequence);
/* False if the terminal does not tell. */
bool tty_size(int *rows, int *columns);

typedef struct TtyEvents {
    bool is_on_time; /* Nothing happened before the time ran out. */
    bool is_resized, wants_suspending, wants_end;
} TtyEvents;

/* Sleeps until there is input or a signal, or `timeout_ms` has passed (NONE for no limit). */
TtyEvents tty_wait(int timeout_ms);

/* Give the terminal back before these two. */

/* Returns when the shell brings the process back. */
void tty_suspend(void);
/* Runs $VISUAL or $EDITOR on a file, and waits for it. False if none could be started. */
bool tty_run_editor(const char *path);
