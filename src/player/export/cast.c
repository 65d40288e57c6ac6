/* An asciinema recording (format version 2): a header line, then a line for each change. */
#include "player/export/film.h"

typedef struct {
    const Export *export;
    Text *out;
    Text *rows; /* As last sent. */
    int64_t milliseconds;
} CastRecording;

static void append_style(Text *out, const Export *export, Style style)
{
    Look look = theme_look(export->theme, 256, export->player.presenting, style);
    text_format(out, "\\u001b[0%s%s%s%s", look.bold ? ";1" : "", look.dim ? ";2" : "",
                look.underlined ? ";4" : "", look.reversed ? ";7" : "");
    if (look.foreground != DEFAULT_COLOUR)
        text_format(out, ";38;5;%d", look.foreground);
    if (look.background != DEFAULT_COLOUR)
        text_format(out, ";48;5;%d", look.background);
    text_append(out, "m");
}

/* Cells hold no control characters, so only these two need escaping in a JSON string. */
static void append_cells(Text *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            text_append(out, "\\");
        text_append_bytes(out, text, 1);
    }
}

static void record_frame(void *context, const Shot *shot)
{
    CastRecording *recording = context;
    text_format(recording->out, "[%.3f, \"o\", \"", (double)recording->milliseconds / 1000);
    for (int row = 0; row < shot->frame->height; row++) {
        Text now = {0};
        for (CellRun run = {0}; next_cell_run(shot->frame, row, &run);) {
            append_style(&now, recording->export, run.style);
            append_cells(&now, text_string(&run.text));
        }
        if (!string_equal(text_string(&now), text_string(&recording->rows[row])))
            text_format(recording->out, "\\u001b[%d;1H%s", row + 1, text_string(&now));
        text_free(&recording->rows[row]);
        recording->rows[row] = now;
    }
    text_append(recording->out, "\"]\n");
    recording->milliseconds += shot->milliseconds;
}

bool export_cast(const Export *export, Text *out, Diagnostics *diagnostics)
{
    CastRecording recording = {
        .export = export, .out = out, .rows = allocate((size_t) export->height * sizeof(Text))};
    text_format(out, "{\"version\": 2, \"width\": %d, \"height\": %d}\n", export->width,
                export->height);
    text_append(out, "[0.000, \"o\", \"\\u001b[?25l\\u001b[2J\"]\n");
    bool is_filmed = film_lesson(export, record_frame, &recording, diagnostics);
    text_format(out, "[%.3f, \"o\", \"\\u001b[0m\\u001b[%d;1H\\u001b[?25h\"]\n",
                (double)recording.milliseconds / 1000, export->height);
    for (int row = 0; row < export->height; row++)
        text_free(&recording.rows[row]);
    free(recording.rows);
    return is_filmed;
}
