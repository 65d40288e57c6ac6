/* The kernel's arrays with their real values, marked where lanes read and write them. */
#include "view/query/arrays.h"
#include "base/utf8.h"
#include "view/canvas/big.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/elements.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum {
    NAME_COLUMNS = 8,
    LEAST_CELL = 4,
    WIDEST_CELL = 8,
    SAMPLED_CELLS = 64,

    /* For a projector: a cell as high as big digits, and at most as wide as four and an arrow. */
    TALL_ROWS = 3,
    WIDEST_TALL_CELL = 19,
    LEAST_CELL_FOR_BIG = 14,
    LEAST_WIDTH_FOR_TALL = 100,
    MOST_TALL_HEIGHT = 27,
};

typedef struct CellGrid {
    int left;         /* Columns for names and indices. */
    int cell, across; /* Columns of a cell, and cells in a row of the picture. */
    bool is_tall;
} CellGrid;

/* From one row of cells to the next. */
static int row_pitch(CellGrid grid)
{
    return grid.is_tall ? TALL_ROWS + 1 : 1;
}

/* The element that holds a cell, or just its row where the cell starts one: "[3][12]", "[3]". */
static ShortString index_text(const Array *array, int64_t cell)
{
    const DataType *part = array->type.element;
    if (array->columns && cell % array->columns)
        part = part->element;
    Text index = {0};
    type_part(&array->type, (uint64_t)(cell * array->cell_bytes), part ? part->size : 0, &index);
    ShortString result = short_format("%s", text_string(&index));
    text_free(&index);
    return result;
}

/* The widest value at the array's start, and around the cell that is kept in sight. */
static int widest_value(const ViewContext *at, const Array *array)
{
    const int64_t firsts[] = {0, MAXIMUM(0, array_focus(at, array) - SAMPLED_CELLS / 2)};
    int widest = 0;
    for (int part = 0; part < (firsts[1] ? 2 : 1); part++) {
        CellAccess touches[SAMPLED_CELLS] = {0};
        if (array->is_shared)
            array_touches(at, array, firsts[part], SAMPLED_CELLS, touches);
        for (int i = 0; i < SAMPLED_CELLS && firsts[part] + i < array->cells; i++) {
            ShortString value;
            if (array_value(at, array, firsts[part] + i, &touches[i], WIDEST_CELL - 2, &value))
                widest = MAXIMUM(widest, utf8_width(value.text));
        }
    }
    return widest;
}

/* One width for all arrays, so that equal indices stand above each other. */
static CellGrid grid_for(const ViewContext *at, const Arrays *arrays, int width)
{
    int cell = at->scene->audience.is_projected ? LEAST_CELL + 2 : LEAST_CELL;
    for (const Array *array = arrays->items; array < arrays->items + arrays->count; array++) {
        int wanted = widest_value(at, array) + 1;
        cell = CLAMP(wanted, cell, WIDEST_CELL);
    }
    int left = 0;
    int64_t longest = arrays->count ? 1 : INT32_MAX;
    for (const Array *array = arrays->items; array < arrays->items + arrays->count; array++) {
        ShortString last = index_text(array, array->cells - 1);
        longest = MAXIMUM(longest, array->columns ? array->columns : array->cells);
        left = MAXIMUM(left,
                       MINIMUM(utf8_width(array->name), NAME_COLUMNS) + utf8_width(last.text) + 2);
    }
    /* A row holds a power of two of cells, or one and a half times that, up to a warp of them.
     * Strides then show as columns. The last column is kept for the mark that more follows. */
    int room = MAXIMUM(1, width - left - 1), across = 1;
    while (2 * across * cell <= room && across < 32)
        across *= 2;
    if (across < 32 && room / cell >= across * 3 / 2)
        across = across * 3 / 2;
    across = (int)MINIMUM(across, longest);
    return (CellGrid){
        .left = left, .cell = CLAMP(room / across, cell, WIDEST_CELL), .across = across};
}

static int64_t row_length(const Array *array, CellGrid grid)
{
    return array->columns ? array->columns : grid.across;
}

/* In big digits if it has only those and they fit, and else in the middle of a box. */
static void draw_tall_value(Pane pane, Style style, const char *arrow, const char *value)
{
    int start = pane.width - big_width(value, 1);
    if (pane.width >= LEAST_CELL_FOR_BIG && start >= 3 && !value[strspn(value, "0123456789.-")]) {
        pane_big(pane, 0, start, 1, style & ~(STYLE_FILLED | STYLE_WASHED), value);
        pane_text(pane, TALL_ROWS / 2, start - 2, style, arrow);
        return;
    }
    Pane box = pane_part(pane, 0, 1, pane.width, pane.height);
    pane_fill(box, style, " ");
    pane_centred(box, 0, style, arrow);
    pane_centred(box, TALL_ROWS / 2, style, value);
}

static void draw_value(Pane pane, Style style, const char *arrow, const char *value)
{
    int start = pane_right(pane, 0, pane.width, style, "%s", value);
    pane_text(pane, 0, MAXIMUM(0, start - 1), style & ~STYLE_FILLED, arrow);
}

static void draw_cell(const ViewContext *at, Pane pane, const Array *array, int64_t cell,
                      const CellAccess *touch)
{
    ShortString value;
    bool is_known =
        array_value(at, array, cell, touch, MINIMUM(pane.width, WIDEST_CELL) - 1, &value);
    if (!is_known)
        value = short_format(touch->is_current ? "?" : GLYPH_IDLE);
    else if (utf8_width(value.text) >= pane.width)
        value = short_format(GLYPH_MORE);
    int bank = (int)((array->address % WINDOW_BYTES + (uint64_t)(cell * array->cell_bytes)) /
                     BANK_BYTES % (uint64_t)at->spec->banks);
    Mark mark = access_mark(touch->use == USE_WRITE, !touch->is_under_way);
    Style style = !is_known            ? ROLE_IDLE
                  : touch->was_written ? ROLE_WRITE
                  : touch->use         ? ROLE_TEXT
                                       : ROLE_FAINT;
    if (touch->is_current)
        style = lane_style(at, touch->lanes, mark.style) |
                (touch->is_under_way ? STYLE_WASHED | STYLE_BOLD : STYLE_FILLED);
    (pane.height > 1 ? draw_tall_value
                     : draw_value)(pane, style, touch->is_current ? mark.glyph : "", value.text);
    pane_set_place(pane, element_target(array->name, cell));
    if (touch->lanes)
        pane_set_target(pane, (Target){TARGET_LANE, __builtin_ctzll(touch->lanes)});
    else if (array->is_shared)
        pane_set_target(pane, (Target){TARGET_BANK, bank});
}

static void draw_overrun(Pane cell)
{
    (cell.height > 1 ? draw_tall_value : draw_value)(cell, MARK_FAULT.style | STYLE_FILLED, "",
                                                     MARK_FAULT.glyph);
}

/* With the cells from its end up to that of a fault. */
static int64_t cells_on_show(const ViewContext *at, const Array *array)
{
    return MAXIMUM(array->cells, array_overrun(at, array) + 1);
}

static void draw_array(const ViewContext *at, Pane pane, const Array *array, CellGrid grid)
{
    assert(grid.across > 0);
    int64_t length = row_length(array, grid), focus = array_focus(at, array),
            cells = cells_on_show(at, array), rows = DIVIDE_UP(cells, length);
    int pitch = row_pitch(grid), shown = DIVIDE_UP(pane.height, pitch);
    int height = grid.is_tall ? TALL_ROWS : 1;
    /* The window moves a page at a time, so that it holds still while the focus moves within it. */
    int64_t first_row = viewport_scrolled(
        at->scene, (Viewport){.content = rows,
                              .visible = shown,
                              .home = focus / length / MAXIMUM(1, shown) * shown});
    int64_t first_column =
        MINIMUM(focus % length / grid.across * grid.across, MAXIMUM(0, length - grid.across));
    /* Rows far apart would take a pass over the accesses each; neighbours share one. */
    int span = (int)MINIMUM((shown - 1) * length + grid.across, 1 << 14);
    if (span <= 0)
        return;
    int64_t first = first_row * length + first_column;
    CellAccess *touches = allocate((size_t)span * sizeof *touches);
    array_touches(at, array, first, span, touches);
    pane_clipped(pane, height / 2, 0, NAME_COLUMNS, ROLE_CODE | STYLE_BOLD, array->name);
    for (int row = 0; row < shown && first_row + row < rows; row++) {
        pane_right(pane, row * pitch + height / 2, grid.left - 1, ROLE_FAINT, "%s",
                   index_text(array, first + row * length).text);
        int across = (int)MINIMUM(grid.across, length - first_column);
        for (int64_t x = 0, i = row * length; x < across && i < span && first + i < cells;
             x++, i++) {
            Pane cell =
                pane_part(pane, row * pitch, grid.left + (int)x * grid.cell, grid.cell, height);
            if (first + i < array->cells)
                draw_cell(at, cell, array, first + i, &touches[i]);
            else if (first + i == cells - 1)
                draw_overrun(cell);
        }
        if (first_column + across < length || (row == shown - 1 && first_row + shown < rows))
            pane_text(pane, row * pitch + height / 2, grid.left + across * grid.cell, ROLE_FAINT,
                      GLYPH_MORE);
    }
    free(touches);
}

static int rows_wanted(const Array *array, CellGrid grid)
{
    return (int)MINIMUM(DIVIDE_UP(array->cells, row_length(array, grid)), 16);
}

/* The height of all arrays in tall cells. */
static int tall_height(const Arrays *arrays, CellGrid grid)
{
    int rows = 0;
    for (int i = 0; i < arrays->count; i++)
        rows += rows_wanted(&arrays->items[i], grid);
    return rows * (TALL_ROWS + 1);
}

static Pane draw_heading(const ViewContext *at, Pane pane, const Arrays *arrays)
{
    const LegendEntry entries[] = {
        {MARK_ASKED, PHRASE("asked for")},
        {MARK_READ, PHRASE("read")},
        {MARK_SENT, PHRASE("being written")},
        {MARK_WRITE, PHRASE("written")},
        {{GLYPH_REQUEST GLYPH_READ GLYPH_DATA GLYPH_WRITE, ROLE_SELECTION},
         at->scene->audience.is_introductory ? PHRASE("followed thread") : NULL},
        {MARK_NEW_VALUE, PHRASE("new value")},
        {MARK_IDLE, arrays_have_shared(arrays) ? PHRASE("no value") : NULL},
        {MARK_FAULT, at->outcome->fault.kind != FAULT_NONE ? PHRASE("past the end") : NULL},
    };
    Pane body = draw_title(at, pane, tr(at->phrases, "Arrays"), NULL);
    draw_remark(at, pane, arrays_remark(at).text);
    draw_legend(at, &body, arrays->count, entries, COUNT_OF(entries));
    return body;
}

/* Arrays of one size get as many rows each, and so show the same indices. Returns the rows left. */
static int share_rows(const Arrays *arrays, CellGrid grid, int left, int rows[MAX_ARRAYS])
{
    for (int round = 0;; round++) {
        int wanting = 0;
        for (int i = 0; i < arrays->count; i++)
            wanting += round < rows_wanted(&arrays->items[i], grid);
        if (wanting == 0 || (wanting > left && round > 0))
            return left;
        for (int i = 0; i < arrays->count && left > 0; i++)
            if (round < rows_wanted(&arrays->items[i], grid)) {
                rows[i]++;
                left--;
            }
    }
}

/* Big digits are for the back row, and for a beginner's few pictures on a large screen. */
static bool may_be_tall(const Scene *scene)
{
    return scene->audience.is_projected || scene->audience.is_introductory;
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Arrays arrays = arrays_of(at);
    Pane body = draw_heading(at, pane, &arrays);
    if (arrays.count == 0)
        draw_notice(body, tr(at->phrases, "No arrays are on the GPU now."));
    CellGrid grid = grid_for(at, &arrays, body.width);
    grid.is_tall = may_be_tall(scene) && tall_height(&arrays, grid) <= body.height;
    if (grid.is_tall) {
        grid.cell = CLAMP((body.width - grid.left - 1) / grid.across, grid.cell, WIDEST_TALL_CELL);
        take_top(&body, 1);
    }
    int rows[MAX_ARRAYS] = {0}, left = share_rows(&arrays, grid, body.height, rows);
    for (int i = 0; i < arrays.count; i++) {
        int height = rows[i] * row_pitch(grid), gap = !grid.is_tall && left >= arrays.count - 1;
        draw_array(at, pane_part(take_top(&body, height + gap), 0, 0, body.width, height),
                   &arrays.items[i], grid);
    }
}

static Heights measure(const Scene *scene, int width)
{
    Scene start = scene_at_start(scene);
    const ViewContext *at = context_of(&start);
    /* A program's arrays come and go as it runs, and the height may not change with them. */
    if (!at->script)
        return (Heights){.least = 2, .good = 5, .most = 18};
    Arrays arrays = arrays_of(at);
    CellGrid grid = grid_for(at, &(Arrays){0}, width - MARGIN - 1 - NAME_COLUMNS);
    int count = MAXIMUM(1, arrays.count), most = count + 1;
    for (int i = 0; i < arrays.count; i++)
        most += rows_wanted(&arrays.items[i], grid);
    Heights heights = {.least = 2, .good = 2 + count, .most = MAXIMUM(most, 2 + count)};
    int tall = 2 + tall_height(&arrays, grid_for(at, &arrays, width - MARGIN - 1));
    /* Tall cells are all or nothing, so the rows for them are one step. */
    if (may_be_tall(scene) && width >= LEAST_WIDTH_FOR_TALL && tall <= MOST_TALL_HEIGHT &&
        tall > heights.most) {
        heights.step = tall - heights.most;
        heights.most = tall;
    }
    return heights;
}

const View arrays_view = {
    .name = "arrays",
    .title = PHRASE("Arrays"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_values,
    .next_change = next_value_change,
};
