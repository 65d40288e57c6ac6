/* Turns canvas rows into text with ANSI colours. Rows are written as soon as the next are asked
 * for, so a report of any length needs only a small canvas. */
#include "cli/common/page.h"

#include "base/numbers.h"
#include "cli/common/print.h"
#include "platform/console.h"
#include "platform/environment.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>

static bool locale_is_utf8(void)
{
    setlocale(LC_CTYPE, "");
    return string_equal(nl_langinfo(CODESET), "UTF-8");
}

ReportPage page_new(const Options *options)
{
    const char *terminal = environment_variable("TERM");
    return (ReportPage){
        .theme = options_theme(options),
        .has_colours = stream_is_terminal(STANDARD_OUTPUT) && !environment_setting("NO_COLOR") &&
                       terminal && !string_equal(terminal, "dumb"),
        .is_ascii = options->ascii || !locale_is_utf8(),
    };
}

/* The eight basic colours follow the terminal's own scheme, whether that is dark or light. */
static void change_style(ReportPage *page, Style style)
{
    Look look = theme_look(page->theme, 8, false, style);
    text_format(&page->text, "\033[0%s%s%s", look.bold ? ";1" : "", look.dim ? ";2" : "",
                look.reversed ? ";7" : "");
    if (look.foreground != DEFAULT_COLOUR)
        text_format(&page->text, ";3%d", look.foreground);
    if (look.background != DEFAULT_COLOUR)
        text_format(&page->text, ";4%d", look.background);
    text_append(&page->text, "m");
}

static void write_row(ReportPage *page, const Cell *cells)
{
    int end = PAGE_WIDTH;
    while (end > 0 && cells[end - 1].character == ' ')
        end--;
    Style style = ROLE_TEXT;
    for (const Cell *cell = cells; cell < cells + end; cell++) {
        if (page->has_colours && cell->style != style)
            change_style(page, style = cell->style);
        if (cell->character)
            text_append_character(&page->text, cell->character);
    }
    text_append(&page->text, style == ROLE_TEXT ? "\n" : "\033[0m\n");
}

static void write_rows(ReportPage *page)
{
    if (!page->canvas)
        return;
    if (page->is_ascii)
        canvas_to_ascii(page->canvas);
    for (int row = 0; row < page->canvas->height; row++)
        write_row(page, page->canvas->cells + row * PAGE_WIDTH);
    canvas_free(page->canvas);
    page->canvas = NULL;
}

int page_print(ReportPage *page, int status)
{
    write_rows(page);
    arena_free(&page->arena);
    return print_text(&page->text, status);
}

Pane page_rows(ReportPage *page, int count)
{
    write_rows(page);
    page->canvas = canvas_new(PAGE_WIDTH, count);
    return canvas_pane(page->canvas);
}

void page_heading(ReportPage *page, const char *title, const char *remark)
{
    pane_rule(page_rows(page, 2), 1, title, remark);
}

void page_prose(ReportPage *page, const char *label, int indent, Style style, const char *format,
                ...)
{
    Text prose = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&prose, format, arguments);
    va_end(arguments);
    assert(indent < PAGE_WIDTH);
    int width = PAGE_WIDTH - indent;
    Pane pane = page_rows(page, MAXIMUM(prose_height(text_string(&prose), width), 1));
    if (label)
        pane_text(pane, 0, 2, ROLE_FAINT, label);
    pane_prose(pane_part(pane, 0, indent, width, pane.height), style, text_string(&prose));
    text_free(&prose);
}

void draw_share_bar(Pane pane, int row, int column, int width, Style style, double share)
{
    static const char *const parts[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int eighths = (int)lround(fmin(fmax(share, 0), 1) * width * COUNT_OF(parts));
    column = pane_repeat(pane, row, column, style, GLYPH_ACTIVE, eighths / COUNT_OF(parts));
    pane_text(pane, row, column, style, parts[eighths % COUNT_OF(parts)]);
}

ShortString format_counted(int64_t count, const char *one, const char *many)
{
    return short_format("%s %s", format_count(count).text, count == 1 ? one : many);
}
