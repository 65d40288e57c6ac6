/* One page that plays a lesson's frames: assets/templates/page.html with the film inside it.
 * Most rows stay the same from frame to frame, so each distinct row is stored once. */
#include "base/json.h"
#include "platform/data.h"
#include "platform/text_file.h"
#include "player/export/film.h"

#define FILM_MARK "/* FILM */ null"

typedef struct {
    const Export *export;
    Arena arena;
    Map row_numbers;
    ARRAY(const char *) rows; /* Runs as "style width text", with tabs between. */
    ARRAY(Style) styles;
    Text frames; /* A line for each: "milliseconds step is_stop row row...". */
    const char *title;
    ARRAY(const char *) step_titles;
} HtmlPage;

static int style_number(HtmlPage *page, Style style)
{
    for (int i = 0; i < page->styles.count; i++)
        if (page->styles.items[i] == style)
            return i;
    arena_push(&page->arena, &page->styles, style);
    return page->styles.count - 1;
}

static int row_number(HtmlPage *page, const Canvas *frame, int row)
{
    Text runs = {0};
    for (CellRun run = {0}; next_cell_run(frame, row, &run);)
        text_format(&runs, "%s%d %d %s", run.column ? "\t" : "", style_number(page, run.style),
                    run.width, text_string(&run.text));
    int *number = map_get(&page->row_numbers, text_string(&runs));
    if (!number) {
        number = arena_copy(&page->arena, &page->rows.count, sizeof *number);
        arena_push(&page->arena, &page->rows, arena_string(&page->arena, text_string(&runs)));
        map_put(&page->arena, &page->row_numbers, *array_last(&page->rows), number);
    }
    text_free(&runs);
    return *number;
}

static void add_frame(void *context, const Shot *shot)
{
    HtmlPage *page = context;
    if (!page->title) {
        page->title = arena_string(&page->arena, shot->lesson->title);
        array_each (step, &shot->lesson->steps)
            arena_push(&page->arena, &page->step_titles, arena_string(&page->arena, step->title));
    }
    text_format(&page->frames, "%s%d %d %d", page->frames.length ? "\n" : "", shot->milliseconds,
                shot->step, shot->is_stop);
    for (int row = 0; row < shot->frame->height; row++)
        text_format(&page->frames, " %d", row_number(page, shot->frame, row));
}

static const char *css_of(HtmlPage *page, Style style, bool with_paper)
{
    Paint paint = paint_of(page->export, style);
    const char *paper = arena_format(&page->arena, ";background:#%06x", paint.paper);
    return arena_format(&page->arena, "color:#%06x%s%s%s", paint.ink,
                        paint.has_paper || with_paper ? paper : "",
                        paint.bold ? ";font-weight:bold" : "",
                        paint.underlined ? ";text-decoration:underline" : "");
}

static void write_strings(Json *json, const char *key, const char *const *strings, int count)
{
    json_begin_array(json, key);
    for (int i = 0; i < count; i++)
        json_string(json, NULL, strings[i]);
    json_end_array(json);
}

static void write_film(HtmlPage *page, Text *out)
{
    const PlayerOptions *options = &page->export->player;
    Json json = {out};
    json_begin_object(&json, NULL);
    json_string(&json, "title", page->title);
    json_string(&json, "language", options->language ? options->language : "en");
    json_string(&json, "back", tr(options->phrases, "Back"));
    json_string(&json, "on", tr(options->phrases, "Go on"));
    json_string(&json, "keys", tr(options->phrases, "Space goes on; the arrows move one frame."));
    json_integer(&json, "width", page->export->width);
    json_string(&json, "page", css_of(page, ROLE_TEXT, true));
    json_begin_array(&json, "styles");
    array_each (style, &page->styles)
        json_string(&json, NULL, css_of(page, *style, false));
    json_end_array(&json);
    write_strings(&json, "steps", page->step_titles.items, page->step_titles.count);
    write_strings(&json, "rows", page->rows.items, page->rows.count);
    json_text(&json, "frames", &page->frames);
    json_end_object(&json);
}

static void write_page(HtmlPage *page, const char *template, const char *mark, Text *out)
{
    Text film = {0};
    write_film(page, &film);
    text_append_bytes(out, template, (size_t)(mark - template));
    /* With no '<' left, nothing that a lesson says can end the script element. */
    for (const char *next = text_string(&film); *next; next++)
        text_append_bytes(out, *next == '<' ? "\\u003c" : next, *next == '<' ? 6 : 1);
    text_append(out, mark + strlen(FILM_MARK));
    text_free(&film);
}

bool export_html(const Export *export, Text *out, Diagnostics *diagnostics)
{
    char *path = data_path("assets/templates/page.html");
    Text template = {0};
    FileProblem problem = text_file_read(path, TEXT_UTF8_ONLY, &template);
    const char *mark = strstr(text_string(&template), FILM_MARK);
    if (problem.kind != FILE_IS_FINE)
        report_error(diagnostics, NO_SPAN, "%p",
                     file_problem_message(&diagnostics->arena, problem, path));
    else if (!mark)
        report_error(diagnostics, NO_SPAN, "'%s' is damaged", path);

    HtmlPage page = {.export = export};
    bool is_filmed = mark && film_lesson(export, add_frame, &page, diagnostics);
    if (is_filmed)
        write_page(&page, text_string(&template), mark, out);
    text_free(&page.frames);
    arena_free(&page.arena);
    text_free(&template);
    free(path);
    return is_filmed;
}
