/* Arrays as matrices side by side, so that the shape of an access shows: a row, a column, a tile.
 * A matrix that is too large is shown as a window around the selected lane's element. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/arrays.h"
#include "view/query/values.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

#include <inttypes.h>
#include <math.h>

enum { GAP = 2, MAX_MATRICES = 5, MOST_CELLS = 1 << 16, VALUE_PITCH = 3, MAX_PITCH = 6 };

/* A pointer carries no shape. The row length is taken from a declaration, else from a square
 * size, else from the last whole-number argument that divides the size. */
static int64_t row_length(const ViewContext *at, const Array *array)
{
    int64_t side = llround(sqrt((double)array->cells)), length = 0;
    if (array->columns)
        return array->columns;
    if (side * side == array->cells)
        return side;
    array_each (parameter, &at->launch->kernel->parameters) {
        ValueType type = parameter->type->value;
        if (parameter->type->kind != DATA_SCALAR || value_is_float(type) || array->is_shared)
            continue;
        int64_t value = (int64_t)scalar_bits(type, at->launch->arguments + parameter->offset);
        /* Among several that fit, a name such as `width` or `cols` wins. */
        if (value > 1 && value < array->cells && array->cells % value == 0 &&
            (!length || (parameter->name && strchr("wc", parameter->name[0]))))
            length = value;
    }
    return length ? length : MINIMUM(array->cells, at->spec->warp_size);
}

static Mark touch_mark(const ViewContext *at, const CellAccess *touch)
{
    if (touch->is_current) {
        Mark mark = access_mark(touch->use == USE_WRITE, !touch->is_under_way);
        return (Mark){mark.glyph,
                      lane_style(at, touch->lanes, mark.style) |
                          (touch->is_under_way ? STYLE_WASHED | STYLE_BOLD : STYLE_FILLED)};
    }
    if (touch->use)
        return touch->was_written ? (Mark){GLYPH_RAN, ROLE_WRITE} : (Mark){GLYPH_HELD, ROLE_READ};
    return MARK_IDLE;
}

/* The part of a matrix that is in sight. */
typedef struct Window {
    int64_t length, rows; /* Of the whole. */
    int64_t top, left;
    int across, down;
} Window;

static void draw_cell(const ViewContext *at, Pane pane, const Array *array, int64_t cell,
                      const CellAccess *touch)
{
    Mark mark = touch_mark(at, touch);
    if (touch->is_current)
        pane_fill(pane, mark.style, " ");
    ShortString value;
    bool has_value =
        pane.width >= VALUE_PITCH && array_value(at, array, cell, touch, pane.width - 1, &value);
    if (has_value && utf8_width(value.text) >= pane.width)
        value = short_format(GLYPH_MORE);
    /* Every value in shared memory is a new one, so none needs to stand out. */
    bool is_new = touch->was_written && !array->is_shared;
    Style style = touch->is_current || is_new ? mark.style : touch->use ? ROLE_TEXT : ROLE_FAINT;
    if (pane.width >= VALUE_PITCH && !has_value && !touch->is_current)
        mark = MARK_IDLE;
    if (has_value)
        pane_right(pane, 0, pane.width, style, "%s", value.text);
    /* An arrow stands by its own value, however wide the cell. */
    int column = has_value                  ? MAXIMUM(0, pane.width - utf8_width(value.text) - 1)
                 : pane.width < VALUE_PITCH ? 0
                                            : pane.width - 1;
    if (!has_value || touch->is_current)
        draw_mark(pane, 0, column, mark);
    pane_set_place(pane, element_target(array->name, cell));
    if (touch->lanes)
        pane_set_target(pane, (Target){TARGET_LANE, __builtin_ctzll(touch->lanes)});
}

static void draw_cells(const ViewContext *at, Pane pane, const Array *array, Window window,
                       int pitch)
{
    int64_t first = window.top * window.length + window.left;
    int span = (int)MINIMUM((window.down - 1) * window.length + window.across, MOST_CELLS);
    CellAccess *touches = allocate((size_t)span * sizeof *touches);
    array_touches(at, array, first, span, touches);
    for (int y = 0; y < window.down; y++)
        for (int64_t x = 0, i = y * window.length;
             x < window.across && i < span && first + i < array->cells; x++, i++)
            draw_cell(at, pane_part(pane, y, (int)x * pitch, pitch, 1), array, first + i,
                      &touches[i]);
    if (array->is_shared)
        pane_add_style(pane_part(pane, 0, 0, window.across * pitch, window.down), STYLE_TINTED);
    free(touches);
}

/* The rows and columns in sight, with a mark on each side on which the matrix goes on. */
static void draw_extent(Pane row, Window window)
{
    int64_t bottom = window.top + window.down, right = window.left + window.across;
    ShortString rows = short_format("%s[%" PRId64 "-%" PRId64 "]%s", window.top ? GLYPH_UP : "",
                                    window.top, bottom - 1, bottom < window.rows ? GLYPH_DOWN : "");
    ShortString columns =
        short_format("%s[%" PRId64 "-%" PRId64 "]%s", window.left ? GLYPH_BACK : "", window.left,
                     right - 1, right < window.length ? GLYPH_POINTER : "");
    pane_clipped(row, 0, 0, row.width, ROLE_FAINT,
                 short_format("%s %s", rows.text, columns.text).text);
}

/* The window moves a page at a time, so that it holds still while the focus moves within it. */
static void draw_matrix(const ViewContext *at, Pane pane, const Array *array, int pitch)
{
    Pane head = take_top(&pane, 1);
    Window window = {.length = row_length(at, array)};
    window.rows = DIVIDE_UP(array->cells, window.length);
    window.across = (int)MINIMUM(window.length, pane.width / pitch);
    bool is_cropped = window.across < window.length || window.rows > pane.height;
    Pane extent = take_top(&pane, is_cropped && pane.height > 1);
    window.down = (int)MINIMUM(window.rows, pane.height);
    if (window.across < 1 || window.down < 1)
        return;
    int64_t focus = MINIMUM(array_focus(at, array), array->cells - 1);
    window.top = viewport_scrolled(
        at->scene, (Viewport){.content = window.rows,
                              .visible = window.down,
                              .home = focus / window.length / window.down * window.down});
    window.left = MINIMUM(focus % window.length / window.across * window.across,
                          window.length - window.across);
    int column = pane_text(head, 0, 0, ROLE_CODE | STYLE_BOLD, array->name);
    pane_clipped(
        head, 0, column + 1, head.width - column - 1, ROLE_FAINT,
        short_format("%s×%s", format_count(window.rows).text, format_count(window.length).text)
            .text);
    draw_extent(extent, window);
    draw_cells(at, pane, array, window, pitch);
}

/* The most columns that any one matrix may take. Narrow ones, such as tiles, stay whole. */
static int widest_share(const ViewContext *at, const Arrays *arrays, int count, int room)
{
    assert(count <= MAX_MATRICES);
    int64_t lengths[MAX_MATRICES];
    for (int i = 0; i < count; i++)
        lengths[i] = row_length(at, &arrays->items[i]);
    for (int share = room; share > 1; share--) {
        int64_t total = 0;
        for (int i = 0; i < count; i++)
            total += MINIMUM(lengths[i], share);
        if (total <= room)
            return share;
    }
    return 1;
}

static void draw_key(const ViewContext *at, Pane *body, const Arrays *arrays, bool has_values)
{
    draw_footer(
        at, body, 4, {MARK_ASKED, PHRASE("asked for")},
        {{GLYPH_READ, ROLE_READ | STYLE_FILLED}, PHRASE("read")},
        {MARK_SENT, PHRASE("being written")},
        {{GLYPH_WRITE, ROLE_WRITE | STYLE_FILLED}, PHRASE("written")},
        {{GLYPH_HELD, ROLE_READ}, has_values ? NULL : PHRASE("read earlier")},
        {{has_values ? "7" : GLYPH_RAN, ROLE_WRITE},
         has_values ? PHRASE("new value") : PHRASE("changed")},
        {MARK_IDLE, has_values ? PHRASE("no value") : PHRASE("untouched")},
        {{GLYPH_MORE, ROLE_FAINT}, has_values ? PHRASE("too wide") : NULL},
        {{" ", ROLE_TEXT | STYLE_TINTED}, arrays_have_shared(arrays) ? PHRASE("shared") : NULL});
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Arrays arrays = at->launch ? arrays_of(at) : (Arrays){0};
    Pane body = draw_title(at, pane, tr(at->phrases, "Matrices"), NULL);
    draw_remark(at, pane, arrays_remark(at).text);
    int count = MINIMUM(arrays.count, MAX_MATRICES), room = body.width - GAP * (count - 1);
    int64_t total = 0, rule_rows = 0;
    if (count == 0) {
        draw_key(at, &body, &arrays, false);
        draw_notice(body, tr(at->phrases, "No arrays are on the GPU now."));
        return;
    }
    int share = widest_share(at, &arrays, count, room);
    for (int i = 0; i < count; i++) {
        int64_t length = row_length(at, &arrays.items[i]);
        total += MINIMUM(length, share);
        rule_rows = CLAMP(1 + DIVIDE_UP(arrays.items[i].cells, length), rule_rows, body.height);
    }
    int pitch = (int)CLAMP(room / MAXIMUM(total, 1), 1, MAX_PITCH);
    draw_key(at, &body, &arrays, pitch >= VALUE_PITCH);
    for (int i = 0, left = 0; i < count; i++) {
        int width = (int)(MINIMUM(row_length(at, &arrays.items[i]), share) * pitch +
                          MAXIMUM(0, room - total * pitch) / count);
        draw_matrix(at, pane_part(body, 0, left, width, body.height), &arrays.items[i], pitch);
        /* Numbers side by side would read as one wide matrix. */
        for (int row = 0; i > 0 && row < rule_rows; row++)
            pane_text(body, row, left - 1, ROLE_BORDER, "│");
        left += width + GAP;
    }
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    const ViewContext *at = context_of(scene);
    Arrays arrays = at->launch && at->script ? arrays_of(at) : (Arrays){0};
    int rows = arrays.count ? 4 : 16;
    for (int i = 0; i < arrays.count; i++)
        rows = (int)CLAMP(DIVIDE_UP(arrays.items[i].cells, row_length(at, &arrays.items[i])), rows,
                          64);
    return (Heights){.least = 4,
                     .good = scene->race.label ? RACER_ROWS : 4 + MINIMUM(rows, 8),
                     .most = MAXIMUM(11, 4 + rows)};
}

const View matrix_view = {
    .name = "matrix",
    .title = PHRASE("Matrices"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_values,
    .next_change = next_value_change,
};
