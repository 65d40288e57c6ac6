/* The process's standard input, output and error, where C's own <stdio.h> is not enough. */
#pragma once

#include "base/common.h"

typedef enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR } StandardStream;

bool stream_is_terminal(StandardStream stream);
/* Waits for some input, but unlike fread() not for a full buffer. Returns how many bytes came: 0 at
 * the end, and NONE after a failure, with errno set. */
int standard_input_read(char *buffer, int size);

/* Ends the process without flushing anything. */
_Noreturn void exit_at_once(int status);
/* Likewise, with the status that a shell shows for a process whose reader has gone. */
_Noreturn void exit_for_closed_pipe(void);
