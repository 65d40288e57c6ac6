/* The shell is what stands around every mode: the options, and the ways to address the user. */
#pragma once

#include "base/diagnostics.h"
#include "player/shell/options.h"
#include "player/shell/overlay.h"

typedef enum { MODE_MAP, MODE_LESSON, MODE_FINISH, MODE_PROGRAM, MODE_NOTES, MODE_COUNT } ModeKind;

/* A panel stands in for the prose. It takes no keys, so it follows along while time moves. */
typedef enum { PANEL_NONE, PANEL_WHY, PANEL_VARIABLE, PANEL_HINTS, PANEL_ERROR } Panel;

typedef struct Shell {
    PlayerOptions options;
    const Phrases *phrases;
    int width, height; /* Of the screen. */
    ModeKind mode;     /* A mode hands over to another by setting this. */

    Overlay overlay;
    Panel panel;
    Text error;    /* For PANEL_ERROR. */
    Text notice;   /* In place of the key bar, until the next key. */
    bool is_blank; /* In a talk, until the next key. */

    /* Requests to the front end. */
    char *file_to_edit;
    bool has_quit;
} Shell;

void shell_free(Shell *shell);
void notify(Shell *shell, const char *format, ...) PRINTF_LIKE(2);
/* Shows the messages in the error panel, and frees them. */
void show_error(Shell *shell, Diagnostics *diagnostics);
void clear_error(Shell *shell);
/* Asks for the user's editor. NULL takes the request back. */
void request_editor(Shell *shell, const char *path);
/* What a prompt was given, if it is a number from 0 up. Anything else but nothing gets a notice. */
bool read_typed_number(Shell *shell, const char *typed, double *number);
