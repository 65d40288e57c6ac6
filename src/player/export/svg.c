/* One frame for a slide. Every character is pinned to its cell, so that any font lines up, and
 * block glyphs are rectangles, so that no font leaves gaps in a bar. */
#include "base/utf8.h"
#include "player/export/film.h"

enum { CELL_WIDTH = 10, CELL_HEIGHT = 20, BASELINE = 15, FONT_SIZE = 16, MARGIN = 10 };

typedef struct {
    const Export *export;
    Text *out;
    bool has_pause;
} Slide;

/* In eighths of a cell. */
typedef struct {
    int left, top, width, height;
    double opacity;
} Patch;

/* Unicode's Block Elements, from U+2580: the upper half, eight bars from below, seven from the
 * left, the right half and three shades. False for any other character. */
static bool patch_of(uint32_t character, Patch *patch)
{
    int index = (int)character - 0x2580;
    *patch = (Patch){.width = 8, .height = 8, .opacity = 1};
    if (index == 0)
        patch->height = 4;
    else if (index >= 1 && index <= 8)
        *patch = (Patch){.top = 8 - index, .width = 8, .height = index, .opacity = 1};
    else if (index >= 9 && index <= 15)
        patch->width = 16 - index;
    else if (index == 16)
        patch->left = patch->width = 4;
    else if (index >= 17 && index <= 19)
        patch->opacity = 0.25 * (index - 16);
    return index >= 0 && index <= 19;
}

static void add_patch(Text *out, int row, int column, Patch patch, uint32_t colour)
{
    text_format(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"",
                (column + patch.left / 8.0) * CELL_WIDTH, (row + patch.top / 8.0) * CELL_HEIGHT,
                patch.width / 8.0 * CELL_WIDTH, patch.height / 8.0 * CELL_HEIGHT, colour);
    if (patch.opacity < 1)
        text_format(out, " opacity=\"%g\"", patch.opacity);
    text_append(out, "/>\n");
}

static void add_run(const Slide *slide, int row, const CellRun *run)
{
    Paint paint = paint_of(slide->export, run->style);
    if (paint.has_paper)
        add_patch(slide->out, row, run->column,
                  (Patch){.width = 8 * run->width, .height = 8, .opacity = 1}, paint.paper);

    /* Never two spaces in a row, nor one at an end: viewers drop those, and their places too. */
    Text words = {0}, places = {0};
    const char *next = text_string(&run->text);
    for (int column = run->column; *next; column++) {
        uint32_t character = utf8_next(&next);
        Patch patch = {0};
        bool follows_space = !words.length || words.bytes[words.length - 1] == ' ';
        if (patch_of(character, &patch)) {
            add_patch(slide->out, row, column, patch, paint.ink);
        } else if (character != ' ' || (!follows_space && next[strspn(next, " ")])) {
            text_append_character(&words, character);
            text_format(&places, "%s%d", places.length ? " " : "", column * CELL_WIDTH);
        }
    }
    if (words.length) {
        text_format(slide->out, "<text x=\"%s\" y=\"%d\" fill=\"#%06x\"%s%s>", text_string(&places),
                    row * CELL_HEIGHT + BASELINE, paint.ink,
                    paint.bold ? " font-weight=\"bold\"" : "",
                    paint.underlined ? " text-decoration=\"underline\"" : "");
        append_xml_escaped(slide->out, text_string(&words));
        text_append(slide->out, "</text>\n");
    }
    text_free(&words);
    text_free(&places);
}

static void draw_frame(const Slide *slide, const Shot *shot)
{
    Text *out = slide->out;
    int width = shot->frame->width * CELL_WIDTH + 2 * MARGIN;
    int height = shot->frame->height * CELL_HEIGHT + 2 * MARGIN;
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\">\n<title>",
                width, height, width, height);
    append_xml_escaped(out, shot->lesson->steps.items[shot->step].title);
    text_format(out,
                "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n"
                "<g transform=\"translate(%d %d)\" font-size=\"%d\" shape-rendering=\"crispEdges\" "
                "font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\">\n",
                paint_of(slide->export, ROLE_TEXT).paper, MARGIN, MARGIN, FONT_SIZE);
    for (int row = 0; row < shot->frame->height; row++)
        for (CellRun run = {0}; next_cell_run(shot->frame, row, &run);)
            add_run(slide, row, &run);
    text_append(out, "</g>\n</svg>\n");
}

/* Keeps the step's first pause, where its author chose to point at something; else its end. */
static void choose_frame(void *context, const Shot *shot)
{
    Slide *slide = context;
    if (!shot->is_stop || slide->has_pause)
        return;
    slide->has_pause = shot->beat > 0;
    text_truncate(slide->out, 0);
    draw_frame(slide, shot);
}

bool export_svg(const Export *export, Text *out, Diagnostics *diagnostics)
{
    Export one_step = *export;
    one_step.step = MAXIMUM(export->step, 0);
    return film_lesson(&one_step, choose_frame, &(Slide){.export = export, .out = out},
                       diagnostics);
}
