/* The command line's ways of speaking. */
#include "cli/commands.h"

#include <errno.h>
#include <stdio.h>

int print_diagnostics(Diagnostics *diagnostics, int status)
{
    Text text = {0};
    diagnostics_render(diagnostics, &text);
    fputs(text_string(&text), stderr);
    text_free(&text);
    diagnostics_free(diagnostics);
    return status;
}

int print_error(const char *format, ...)
{
    Diagnostics diagnostics = {0};
    va_list arguments;
    va_start(arguments, format);
    report_list(&diagnostics, SEVERITY_ERROR, NO_SPAN, format, arguments);
    va_end(arguments);
    return print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
}

int print_text(Text *text, int status)
{
    fwrite(text_string(text), 1, text->length, stdout);
    bool failed = fflush(stdout) != 0 || ferror(stdout);
    int cause = errno;
    text_free(text);
    /* A reader that has seen enough, such as head, is no error. */
    if (failed && cause != EPIPE)
        return print_error("the output could not be written: %s", strerror(cause));
    return status;
}

int write_text_file(const char *path, Text *text, int status)
{
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(text_string(text), 1, text->length, file) == text->length;
    is_written = file && fclose(file) == 0 && is_written;
    int cause = errno;
    text_free(text);
    return is_written ? status
                      : print_error("'%s' could not be written: %s", path, strerror(cause));
}

int print_text_to(const char *path, Text *text, int status)
{
    if (!path || string_equal(path, "-"))
        return print_text(text, status);
    return write_text_file(path, text, status);
}

void json_dim3(Json *json, const char *key, Dim3 value)
{
    json_begin_array(json, key);
    json_integer(json, NULL, value.x);
    json_integer(json, NULL, value.y);
    json_integer(json, NULL, value.z);
    json_end_array(json);
}
