/* What the program has printed so far. */
#include "base/utf8.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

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
        /* A program may print a zero byte, which must not end the line. */
        uint32_t character = *start ? utf8_next(&start) : (uint32_t)*start++;
        column = character == '\t' ? ROUND_UP(column + 1, TAB_COLUMNS)
                                   : pane_character(row, 0, column, ROLE_TEXT, character);
    }
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    size_t length = 0;
    const char *text = scene->hide_outcome ? NULL : system_output(at->system, &length);
    ShortString status =
        short_format(tr(at->phrases, "exit status %d"), system_exit_status(at->system));
    Pane body = draw_title(at, pane, tr(at->phrases, "Output"),
                           at->is_over && !at->script ? status.text : NULL);
    if (length == 0) {
        draw_notice(body, tr(at->phrases, "Nothing has been printed yet."));
        return;
    }
    const char *end = text + length - (text[length - 1] == '\n'), *start = line_start(text, end);
    /* The output may be very long, so its lines are counted back from the end, and only until
     * one lies above those in sight. That is enough to tell that there is more to scroll to. */
    int64_t wanted = (int64_t)body.height + 1 - MINIMUM(scene->scroll, 0), lines = 1;
    for (; lines < wanted && start > text; lines++)
        start = line_start(text, start - 1);
    Viewport viewport = {
        .content = lines, .visible = body.height, .home = MAXIMUM(0, lines - body.height)};
    for (int64_t above = viewport_scrolled(scene, viewport); above > 0 && body.height > 0; above--)
        start = (const char *)memchr(start, '\n', (size_t)(end - start)) + 1;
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
    return (Heights){.least = 2, .good = 5, .most = 17};
}

const View output_view = {
    .name = "output",
    .title = PHRASE("Output"),
    .least_width = 24,
    .measure = measure,
    .draw = draw,
    .next_change = next_issue,
};
