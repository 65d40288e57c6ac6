/* How values flow through one array, as in a reduction or a scan: a row for each round in which the
 * block writes to it, with what was written, and arrows from what the same lanes had read. */
#include "base/utf8.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/arrays.h"
#include "view/query/elements.h"
#include "view/query/values.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { LABEL_COLUMNS = 9, MAX_ROUNDS = 32, MAX_CELLS = 1024, WIDEST_PITCH = 8, MAX_WARPS = 64 };

typedef struct Round {
    struct {
        bool is_read, is_written;
        bool is_under_way; /* The latest of those two. */
        int source;        /* The last other cell that the writing lane read, or NONE. */
        uint64_t value;
    } cells[MAX_CELLS];
    int writes;
} Round;

typedef struct DataFlow {
    Array array;
    int cells;
    ARRAY(Round *) rounds;
} DataFlow;

static Round *round_at(DataFlow *flow, int number)
{
    assert(number < MAX_ROUNDS);
    while (flow->rounds.count <= number)
        array_push(&flow->rounds, allocate(sizeof(Round)));
    return flow->rounds.items[number];
}

/* `sources` holds each lane's last two reads. In `a[i] += a[j]` one of them is the cell that is
 * written, and the arrow comes from the other. */
static void note_access(const ViewContext *at, DataFlow *flow, Round *round,
                        const AccessRecord *access, int sources[MAX_LANES][2])
{
    each_lane (lane, access_issue(at, access)->executed) {
        int64_t cell = array_cell(at, &flow->array, access, (int)lane);
        if (cell == NONE || cell >= flow->cells)
            continue;
        round->cells[cell].is_under_way = !has_come(at, lane_arrival(at, access, (int)lane));
        if (access_writes(at, access)) {
            round->writes += !round->cells[cell].is_written;
            round->cells[cell].is_written = true;
            round->cells[cell].value = access_lanes(at, access)[lane].value;
            round->cells[cell].source = sources[lane][sources[lane][0] == cell];
            sources[lane][0] = sources[lane][1] = NONE;
        } else {
            round->cells[cell].is_read = true;
            sources[lane][1] = sources[lane][0];
            sources[lane][0] = (int)cell;
        }
    }
}

/* A round ends at a barrier, or where a warp reads what it has just written. */
static void follow_warp(const ViewContext *at, DataFlow *flow, int warp)
{
    enum { ISSUES_LOOKED_AT = 4096 };
    int sources[MAX_LANES][2],
        round = 0, end = MINIMUM(warp_issue_count(at->trace, warp, at->revealed), ISSUES_LOOKED_AT);
    bool has_written = false;
    /* NONE is -1, which has every byte set. */
    memset(sources, NONE, sizeof sources);
    for (int i = 0; i < end && round < MAX_ROUNDS; i++) {
        const IssueRecord *issue =
            &at->trace->issues.items[at->trace->warps.items[warp].issues.items[i]];
        const AccessRecord *access =
            issue->access == NONE ? NULL : &at->trace->accesses.items[issue->access];
        bool touches =
            access && issue->executed &&
            array_cell(at, &flow->array, access, __builtin_ctzll(issue->executed)) != NONE;
        if (instruction_at(at, issue->pc)->op == OP_BARRIER ||
            (touches && has_written && !access_writes(at, access))) {
            round++;
            has_written = false;
        }
        if (touches && round < MAX_ROUNDS) {
            note_access(at, flow, round_at(flow, round), access, sources);
            has_written |= access_writes(at, access);
        }
    }
}

/* The kernel's first shared array, or else its first array. */
static Array flowing_array(const ViewContext *at)
{
    Arrays arrays = arrays_of(at);
    for (int i = 0; i < arrays.count; i++)
        if (arrays.items[i].is_shared)
            return arrays.items[i];
    return arrays.items[0];
}

/* Rounds without a write are left out, but for the latest. */
static DataFlow flow_of(const ViewContext *at)
{
    DataFlow flow = {.array = flowing_array(at)};
    flow.cells = (int)MINIMUM(flow.array.cells, MAX_CELLS);
    /* The block's warps are recorded side by side, in order. */
    for (int i = 0; flow.cells && at->record && i < MAX_WARPS; i++) {
        int warp = at->warp - at->record->index + i;
        if (warp >= 0 && warp < at->trace->warps.count && at->trace->warps.items[warp].index == i)
            follow_warp(at, &flow, warp);
        else if (warp >= 0)
            break;
    }
    for (int i = flow.rounds.count - 1 - !at->is_over; i >= 0; i--)
        if (flow.rounds.items[i]->writes == 0) {
            free(flow.rounds.items[i]);
            array_remove(&flow.rounds, i);
        }
    return flow;
}

static void flow_free(DataFlow *flow)
{
    array_each (round, &flow->rounds)
        free(*round);
    array_free(&flow->rounds);
}

/* With more cells than columns, neighbours share one. */
static int cell_column(const DataFlow *flow, int cell, int width)
{
    int pitch = MINIMUM(width / flow->cells, WIDEST_PITCH);
    return pitch ? cell * pitch + pitch - 1 : cell * width / flow->cells;
}

static Mark read_mark(const Round *round, int cell)
{
    return access_mark(false, round->cells[cell].is_written || !round->cells[cell].is_under_way);
}

/* Arrows that would cross are drawn for the first of them only. */
static void draw_arrows(const DataFlow *flow, Pane row, const Round *round)
{
    int free_from = 0;
    for (int cell = 0; cell < flow->cells; cell++)
        if (round->cells[cell].is_read)
            draw_mark(row, 0, cell_column(flow, cell, row.width), read_mark(round, cell));
    for (int cell = 0; cell < flow->cells; cell++) {
        if (!round->cells[cell].is_written || round->cells[cell].source == NONE)
            continue;
        int to = cell_column(flow, cell, row.width),
            from = cell_column(flow, round->cells[cell].source, row.width);
        if (MINIMUM(from, to) < free_from || from == to)
            continue;
        pane_repeat(row, 0, MINIMUM(from, to), ROLE_READ, "─", abs(from - to));
        pane_text(row, 0, to, ROLE_READ, from > to ? "├" : "┤");
        pane_text(row, 0, from, ROLE_READ, from > to ? "╯" : "╰");
        free_from = MAXIMUM(from, to) + 1;
    }
}

/* In three layers, idle cells, reads and writes, so that the one that matters most wins a shared
 * column. */
static void draw_values(const DataFlow *flow, Pane row, const Round *round, bool with_reads)
{
    int pitch = MINIMUM(row.width / flow->cells, WIDEST_PITCH);
    ValueType type = type_part(&flow->array.type, 0, 0, NULL)->value;
    for (int layer = 0; layer < 3; layer++)
        for (int cell = 0; cell < flow->cells; cell++) {
            int column = cell_column(flow, cell, row.width);
            if (layer == 0 || (layer == 1 && with_reads && round->cells[cell].is_read))
                draw_mark(row, 0, column, layer ? read_mark(round, cell) : MARK_IDLE);
            if (layer < 2 || !round->cells[cell].is_written)
                continue;
            ShortString value = value_text(type, round->cells[cell].value, MAXIMUM(pitch, 3));
            bool has_room = utf8_width(value.text) < pitch ||
                            (pitch > 1 && utf8_width(value.text) < 2 * pitch &&
                             (cell == 0 || !round->cells[cell - 1].is_written) &&
                             column >= utf8_width(value.text) - 1);
            pane_right(row, 0, column + 1, ROLE_WRITE | STYLE_BOLD, "%s",
                       round->cells[cell].is_under_way ? MARK_SENT.glyph
                       : has_room                      ? value.text
                                                       : GLYPH_RAN);
        }
}

/* Those of a tree that halves the cells each time, and the start. */
static int tree_rounds(int cells)
{
    int rounds = 1;
    while (1 << (rounds - 1) < cells)
        rounds++;
    return rounds;
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    DataFlow flow = flow_of(at);
    int count = flow.rounds.count;
    ShortString title = flow.cells ? short_format(tr(at->phrases, "Data flow: %s"), flow.array.name)
                                   : short_format("%s", tr(at->phrases, "Data flow"));
    Pane body =
        draw_title(at, pane, title.text,
                   count > 1 ? short_format(tr(at->phrases, "round %d"), count - 1).text : NULL);
    draw_footer(at, &body, 6, {MARK_ASKED, PHRASE("asked for")}, {MARK_READ, PHRASE("read")},
                {MARK_SENT, PHRASE("being written")}, {{GLYPH_RAN, ROLE_WRITE}, PHRASE("changed")},
                {MARK_NEW_VALUE, PHRASE("new value")}, {{"├─╯", ROLE_READ}, PHRASE("flows into")},
                {MARK_IDLE, PHRASE("untouched")});
    if (count == 0)
        draw_notice(body,
                    tr(at->phrases, at->is_over ? PHRASE("This block wrote nothing to the array.")
                                                : PHRASE("Nothing has been written yet.")));
    /* Arrows need a row between rounds. They get it only if all rounds to come will fit too. */
    int height = body.height >= 2 * MAXIMUM(tree_rounds(flow.cells), count) - 1 ? 2 : 1;
    for (int i = first_visible_row(scene, count, (body.height + height - 1) / height, count),
             is_first = true;
         i < count; i++, is_first = false) {
        const Round *round = flow.rounds.items[i];
        if (height == 2 && !is_first)
            draw_arrows(&flow, pane_part(take_top(&body, 1), 0, LABEL_COLUMNS, body.width, 1),
                        round);
        Pane row = take_top(&body, 1);
        pane_format(row, 0, 0, i == count - 1 && !at->is_over ? ROLE_CURRENT_LINE : ROLE_FAINT,
                    i ? tr(at->phrases, "round %d") : tr(at->phrases, "start"), i);
        draw_values(&flow, pane_part(row, 0, LABEL_COLUMNS, row.width, 1), round, height == 1);
    }
    flow_free(&flow);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    Scene start = scene_at_start(scene);
    const ViewContext *at = context_of(&start);
    int cells = at->script ? (int)MINIMUM(flowing_array(at).cells, MAX_CELLS) : MAX_CELLS;
    return (Heights){.least = 4,
                     .good = scene->race.label ? RACER_ROWS : 10,
                     .most = MAXIMUM(10, 2 + at->is_race + 2 * tree_rounds(cells))};
}

const View flow_view = {
    .name = "flow",
    .title = PHRASE("Data flow"),
    .least_width = 42,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_values,
    .next_change = next_value_change,
};
