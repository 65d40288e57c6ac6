/* Only the lines in sight are written, since a script may have thousands. */
#include "view/widgets/call.h"

#include "base/utf8.h"
#include "view/canvas/glyphs.h"
#include "view/query/call_text.h"
#include "view/widgets/code.h"

enum { POINTER_COLUMNS = 2 };

int call_line_count(const ViewContext *at)
{
    return at->script ? at->script->buffers.count + at->script->commands.count : 0;
}

int current_call_line(const ViewContext *at)
{
    if (!at->script || at->scene->hide_outcome || at->is_over)
        return NONE;
    int command = system_current_command(at->system);
    return command == NONE ? NONE : at->script->buffers.count + command;
}

/* A call's last argument is often its stream, which a cut at the right edge would lose. */
static bool drop_longest_argument(Text *call)
{
    const char *text = text_string(call), *longest = NULL;
    size_t most = strlen(GLYPH_MORE), length;
    for (const char *at = strrchr(text, '('); at && *at && *at != ')'; at += length) {
        at += strspn(at, "(, ");
        length = strcspn(at, ",)");
        if (length > most) {
            longest = at;
            most = length;
        }
    }
    if (!longest)
        return false;
    Text shorter = {0};
    text_format(&shorter, "%.*s" GLYPH_MORE "%s", (int)(longest - text), text, longest + most);
    text_free(call);
    *call = shorter;
    return true;
}

void call_line_text(const ViewContext *at, int line, int width, Text *out)
{
    assert(line >= 0 && line < call_line_count(at));
    const Script *script = at->script;
    int command = line - script->buffers.count;
    Text call = {0};
    if (command < 0)
        buffer_allocation_text(script, &script->buffers.items[line], &call);
    else
        command_call_text(script, at->program, &script->commands.items[command], &call);
    while (utf8_width(text_string(&call)) > width && drop_longest_argument(&call)) {
    }
    text_append(out, text_string(&call));
    text_free(&call);
}

void draw_call_line(const ViewContext *at, Pane row, int line)
{
    Pane code = pane_part(row, 0, POINTER_COLUMNS, row.width, 1);
    Text text = {0};
    Arena arena = {0};
    call_line_text(at, line, code.width, &text);
    draw_code(code, source_new(&arena, "", text_string(&text)), 1, 0, false);
    arena_free(&arena);
    text_free(&text);
    if (line == current_call_line(at)) {
        pane_text(row, 0, 0, ROLE_CURRENT_LINE, GLYPH_POINTER);
        pane_add_style(row, STYLE_TINTED);
    }
}
