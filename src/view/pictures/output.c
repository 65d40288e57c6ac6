/* What the program has printed so far. */
#include "view/pictures/pictures.h"

/* The start of the line that ends at `end`. */
static const char *line_start(const char *text, const char *end)
{
    while (end > text && end[-1] != '\n')
        end--;
    return end;
}

static void draw_line(Pane row, const char *start, const char *end)
{
    enum { TAB_COLUMNS = 8 };
    for (int column = 0; start < end && column < row.width;) {
        uint32_t character = *start ? utf8_next(&start) : (uint32_t)*start++;
        column = character == '\t' ? ROUND_UP(column + 1, TAB_COLUMNS)
                                   : pane_character(row, 0, column, ROLE_TEXT, character);
    }
}

static void draw(const Scene *scene, Pane pane)
{
    const Moment *at = moment_of(scene);
    size_t length = 0;
    const char *text = scene->hide_outcome ? NULL : system_output(at->system, &length);
    Words status = words(tr(at->phrases, "exit status %d"), system_exit_status(at->system));
    Pane body = draw_title(at, pane, tr(at->phrases, "Output"),
                           at->is_over && !at->script ? status.text : NULL);
    if (length == 0) {
        draw_notice(body, tr(at->phrases, "Nothing has been printed yet."));
        return;
    }
    const char *end = text + length - (text[length - 1] == '\n'), *start = line_start(text, end);
    for (int64_t rows = 1; rows < body.height - (int64_t)MINIMUM(scene->scroll, 0) && start > text;
         rows++)
        start = line_start(text, start - 1);
    for (int row = 0; row < body.height && start <= end; row++) {
        const char *stop = memchr(start, '\n', (size_t)(end - start));
        draw_line(pane_part(body, row, 0, body.width, 1), start, stop ? stop : end);
        start = (stop ? stop : end) + 1;
    }
}

static Heights measure(const Scene *scene, int width)
{
    (void)scene;
    (void)width;
    return (Heights){2, 5, 17};
}

const View output_view = {"output", PHRASE("Output"), 24,        measure,
                          draw,     narrate_nothing,  next_issue};
