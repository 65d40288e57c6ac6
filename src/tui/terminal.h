/* Taking over the terminal, and giving it back on every way out: quitting, exit(), a signal, a
 * crash, suspending and running an editor. */
#pragma once

#include "base/common.h"

/* Returns NULL, or why it cannot be used. */
const char *terminal_open(void);
/* If a signal asked for the end, this raises it again and does not return. */
void terminal_close(void);

typedef enum { WAKE_ON_TIME, WAKE_EARLY, WAKE_TO_END } Wake;

/* Sleeps until there is input or a signal, or `timeout_ms` has passed (NONE for no limit). It
 * handles resizing and suspending itself. */
Wake terminal_wait(int timeout_ms);

/* Runs the user's editor on a file. Returns NULL, or a sentence on why it did not run. */
const char *terminal_edit(const char *path);
