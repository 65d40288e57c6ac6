/* warpstep export: a lesson as a handout, a slide, a page, a recording or a program. */
#include "player/export/export.h"
#include "cli/commands.h"
#include "platform/translation.h"

enum { MOST_WIDTH = 240, MOST_HEIGHT = 70 };

typedef struct {
    const char *name;
    Exporter *write;
    int width, height;
} ExportFormat;

static const ExportFormat formats[] = {
    {"text", export_text, LEAST_WIDTH, LEAST_HEIGHT},
    {"svg", export_svg, 100, 30},
    {"html", export_html, 100, 30},
    {"cast", export_cast, 100, 30},
    {"cu", export_cuda},
};

static const ExportFormat *find_format(const char *name)
{
    for (int i = 0; name && i < COUNT_OF(formats); i++)
        if (string_equal(formats[i].name, name))
            return &formats[i];
    return NULL;
}

static bool read_size(const char *size, Export *export)
{
    char *end;
    long width = strtol(size, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    export->width = (int)CLAMP(width, LEAST_WIDTH, MOST_WIDTH);
    export->height = (int)CLAMP(height, LEAST_HEIGHT, MOST_HEIGHT);
    return !*end && export->width == width && export->height == height;
}

int command_export(const Options *options)
{
    const ExportFormat *format = find_format(options->format);
    if (!format && options->format)
        return print_error("--format takes text, svg, html, cast or cu, not '%s'", options->format);
    if (!format)
        return print_error("export needs --format with text, svg, html, cast or cu");
    Export export = {
        .lesson = options->operands.items[0],
        .step = options->step == NONE ? NONE : options->step - 1,
        .width = format->width,
        .height = format->height,
        .theme = options_theme(options),
        .player = {.presenting = options->present, .ascii = options->ascii},
    };
    if (options->size && !read_size(options->size, &export))
        return print_error("--size takes columns and rows from %dx%d to %dx%d, not '%s'",
                           LEAST_WIDTH, LEAST_HEIGHT, MOST_WIDTH, MOST_HEIGHT, options->size);

    Diagnostics diagnostics = {0};
    export.player.language = language_choose(options->language, &diagnostics);
    Phrases *phrases = phrases_of_interface(export.player.language, &diagnostics);
    export.player.phrases = phrases;
    Text text = {0};
    bool is_made = !diagnostics.error_count && format->write(&export, &text, &diagnostics);
    int status = print_diagnostics(&diagnostics, EXIT_BAD_INPUT);
    if (is_made)
        status = print_text_to(options->output, &text, EXIT_FINE);
    text_free(&text);
    phrases_free(phrases);
    return status;
}
