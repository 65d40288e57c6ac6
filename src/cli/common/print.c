/* Every write is checked here, so that no command can end well with its output lost. */
#include "cli/common/print.h"

#include "cli/common/options.h"
#include "platform/console.h"
#include "platform/file.h"
#include "platform/translation.h"

#include <errno.h>
#include <stdio.h>

/* Like standard error itself, it belongs to the whole process. */
static const char *printed_language;

void print_in_language(const char *language)
{
    printed_language = language;
}

int print_diagnostics(Diagnostics *diagnostics, int status)
{
    /* Most runs have nothing to say, and need not read the catalogue. */
    Diagnostics of_catalogue = {0};
    Phrases *phrases =
        diagnostics->list.count ? phrases_of_interface(printed_language, &of_catalogue) : NULL;
    Text text = {0};
    diagnostics_render(diagnostics, phrases, &text);
    phrases_free(phrases);
    diagnostics_free(&of_catalogue);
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

/* As with other Unix tools, output that cannot be written ends the command. That is quiet if its
 * reader, such as head, has merely seen enough. */
static _Noreturn void give_up_output(void)
{
    if (errno == EPIPE)
        exit_for_closed_pipe();
    exit_at_once(print_error("the output could not be written: %s", strerror(errno)));
}

void output_write(const char *bytes, size_t length)
{
    if (fwrite(bytes, 1, length, stdout) != length)
        give_up_output();
}

void output_flush(void)
{
    if (fflush(stdout) != 0)
        give_up_output();
}

int print_text(Text *text, int status)
{
    output_write(text_string(text), text->length);
    text_free(text);
    output_flush();
    return status;
}

int write_text_file(const char *path, Text *text, int status)
{
    if (!file_replace(path, text_string(text), text->length) && errno != EPIPE)
        status = print_error("'%s' could not be written: %s", path, strerror(errno));
    text_free(text);
    return status;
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
