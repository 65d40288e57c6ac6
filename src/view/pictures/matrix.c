/* Arrays as matrices side by side, so that the shape of an access shows: a row, a column, a tile.
 * A matrix that is too large is shown as a window around the selected lane's element. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/arrays.h"
#include "view/query/changes.h"
#include "view/query/values.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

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
    if (touch->is_current)
        return (Mark){
            touch->use == USE_WRITE ? GLYPH_WRITE : GLYPH_READ,
            lane_style(at, touch->lanes, touch->use == USE_WRITE ? ROLE_WRITE : ROLE_READ) |
                STYLE_FILLED};
    if (touch->use)
        return touch->was_written ? (Mark){GLYPH_RAN, ROLE_WRITE} : (Mark){GLYPH_HELD, ROLE_READ};
    return MARK_IDLE;
}

static void draw_cell(const ViewContext *at, Pane pane, const Array *array, int64_t cell,
                      const CellAccess *touch)
{
    Mark mark = touch_mark(at, touch);
    ShortString value;
    if (touch->is_current)
        pane_fill(pane, mark.style, " ");
    bool has_value = pane.width >= VALUE_PITCH &&
                     array_value(at, array, cell, touch, pane.width - 1, &value) &&
                     utf8_width(value.text) < pane.width;
    if (has_value)
        pane_right(pane, 0, pane.width, touch->use ? mark.style : ROLE_FAINT, "%s", value.text);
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

/* The window moves a page at a time, so that it holds still while the focus moves within it. */
static void draw_matrix(const ViewContext *at, Pane pane, const Array *array, int pitch)
{
    Pane head = take_top(&pane, 1);
    int64_t length = row_length(at, array), rows = DIVIDE_UP(array->cells, length),
            focus = array_focus(at, array);
    int across = (int)MINIMUM(length, pane.width / pitch), down = (int)MINIMUM(rows, pane.height);
    if (across < 1 || down < 1)
        return;
    int64_t top = viewport_scrolled(
        at->scene,
        (Viewport){.content = rows, .visible = down, .home = focus / length / down * down});
    int64_t left = MINIMUM(focus % length / across * across, length - across);
    int column = pane_text(head, 0, 0, ROLE_CODE | STYLE_BOLD, array->name);
    ShortString size =
        top || left ? short_format(tr(at->phrases, "from [%s][%s]"), format_count(top).text,
                                   format_count(left).text)
                    : short_format("%s×%s", format_count(rows).text, format_count(length).text);
    pane_clipped(head, 0, column + 1, head.width - column - 1, ROLE_FAINT, size.text);
    int span = (int)MINIMUM((down - 1) * length + across, MOST_CELLS);
    CellAccess *touches = allocate((size_t)span * sizeof *touches);
    array_touches(at, array, top * length + left, span, touches);
    for (int y = 0; y < down; y++)
        for (int64_t x = 0, i = y * length;
             x < across && i < span && top * length + left + i < array->cells; x++, i++)
            draw_cell(at, pane_part(pane, y, (int)x * pitch, pitch, 1), array,
                      top * length + left + i, &touches[i]);
    if (array->is_shared)
        pane_add_style(pane_part(pane, 0, 0, across * pitch, down), STYLE_TINTED);
    free(touches);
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

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Arrays arrays = at->launch ? arrays_of(at) : (Arrays){0};
    Pane body = draw_title(at, pane, tr(at->phrases, "Matrices"), NULL);
    ShortString remark = arrays_remark(at);
    if (*remark.text && !at->is_race)
        pane_right(pane, 0, pane.width - 1, ROLE_FAINT, " %s ", remark.text);
    draw_footer(at, &body, 9, {{GLYPH_READ, ROLE_READ | STYLE_FILLED}, PHRASE("read now")},
                {{GLYPH_WRITE, ROLE_WRITE | STYLE_FILLED}, PHRASE("written now")},
                {{GLYPH_HELD, ROLE_READ}, PHRASE("read")},
                {{GLYPH_RAN, ROLE_WRITE}, PHRASE("written")},
                {{" ", ROLE_TEXT | STYLE_TINTED},
                 arrays_have_shared(&arrays) ? PHRASE("shared memory") : NULL});
    int count = MINIMUM(arrays.count, MAX_MATRICES), room = body.width - GAP * (count - 1);
    int64_t total = 0, rule_rows = 0;
    if (count == 0) {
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
    for (int i = 0, left = 0; i < count; i++) {
        int width = (int)(MINIMUM(row_length(at, &arrays.items[i]), share) * pitch +
                          MAXIMUM(0, room - total * pitch) / count);
        draw_matrix(at, pane_part(body, 0, left, width, body.height), &arrays.items[i], pitch);
        /* Numbers side by side would read as one wide matrix. */
        for (int row = 0; i > 0 && row < rule_rows; row++)
            pane_text(body, row, left - 1, ROLE_IDLE, "│");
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
                     .good = scene->race.label ? RACER_ROWS : 2 + MINIMUM(rows, 8),
                     .most = MAXIMUM(11, 4 + rows)};
}

const View matrix_view = {
    .name = "matrix",
    .title = PHRASE("Matrices"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_values,
    .next_change = next_issue,
};
