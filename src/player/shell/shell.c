/* Notices, errors and requests. They are only noted here; the next frame shows them. */
#include "player/shell/shell.h"

void shell_free(Shell *shell)
{
    overlay_close(&shell->overlay);
    text_free(&shell->error);
    text_free(&shell->notice);
    free(shell->file_to_edit);
}

void notify(Shell *shell, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_free(&shell->notice);
    text_format_list(&shell->notice, format, arguments);
    va_end(arguments);
}

void show_error(Shell *shell, Diagnostics *diagnostics)
{
    text_free(&shell->error);
    diagnostics_render(diagnostics, shell->phrases, &shell->error);
    diagnostics_free(diagnostics);
    shell->panel = PANEL_ERROR;
}

void clear_error(Shell *shell)
{
    text_free(&shell->error);
    if (shell->panel == PANEL_ERROR)
        shell->panel = PANEL_NONE;
}

void request_editor(Shell *shell, const char *path)
{
    free(shell->file_to_edit);
    shell->file_to_edit = path ? string_copy(path) : NULL;
}

bool read_typed_number(Shell *shell, const char *typed, double *number)
{
    char *end;
    *number = strtod(typed, &end);
    bool is_number = end != typed && !*end && *number >= 0;
    if (!is_number && *typed)
        notify(shell, tr(shell->phrases, "“%s” is not a number from 0 up."), typed);
    return is_number;
}
