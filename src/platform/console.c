/* POSIX numbers its standard files as StandardStream does. */
#include "platform/console.h"

#include <signal.h>
#include <unistd.h>

enum { KILLED_BY_SIGNAL = 128 };

bool stream_is_terminal(StandardStream stream)
{
    return isatty((int)stream);
}

int standard_input_read(char *buffer, int size)
{
    return (int)read(STDIN_FILENO, buffer, (size_t)size);
}

void exit_at_once(int status)
{
    _exit(status);
}

void exit_for_closed_pipe(void)
{
    _exit(KILLED_BY_SIGNAL + SIGPIPE);
}
