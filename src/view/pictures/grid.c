/* The grid's blocks spread over the SMs, on a time axis: the waves, and the tail in which some SMs
 * stand idle. With room, each block is a numbered bar; without, a row tells how full its SMs are.
 */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum { LABEL_COLUMNS = 11, MAX_COLUMNS = 240, MAX_SLOTS = 8 };

typedef struct Chart {
    const ViewContext *at;
    Cycle first, length;
    int launches;
    int slots;           /* The most blocks that an SM holds at once. */
    int sms;             /* Those that get rows; any others stay idle, and share a last one. */
    int sms_a_row, rows; /* Of SMs, each of which may be several rows of cells high. */
} Chart;

typedef struct Census {
    int64_t total, running, done;
    int64_t starting; /* They have a place, and the dispatcher has yet to get to them. */
    int launches, busy_sms;
} Census;

#define MARK_STARTING ((Mark){GLYPH_POINTER, ROLE_WAITING})

static bool is_timed(const Run *run)
{
    return run && run->start != NEVER && run->end != NEVER;
}

/* A racer's chart has all its launches. Any other has the followed one, and those beside it. */
static bool is_on_chart(const ViewContext *at, const Run *run)
{
    if (!run || run == at->whole_run)
        return run != NULL;
    if (!is_timed(run) || !is_timed(at->whole_run))
        return false;
    return at->is_race ? run->end > at->scene->axis.start
                       : run->start < at->whole_run->end && at->whole_run->start < run->end;
}

/* The trace may hold only some of the blocks. They start in order, though, so the highest number
 * that has started tells how many have. */
static void count_launch(const ViewContext *at, const Run *run, Census *census, bool *is_busy)
{
    int64_t total = (int64_t)dim3_volume(run->launch.grid), started = 0, running = 0;
    bool is_under_way = is_between(at->revealed, run->start, run->end) && !at->is_over;
    for (int i = 0; is_under_way && i < at->trace->blocks.count; i++) {
        const BlockRecord *block = &at->trace->blocks.items[i];
        if (block->launch != run->launch.id || block->start > at->now)
            continue;
        started = MAXIMUM(started, (int64_t)block->index + 1);
        if (at->now < block->end) {
            running++;
            census->busy_sms += !is_busy[block->sm];
            is_busy[block->sm] = true;
        }
    }
    if (!is_under_way && run->start <= at->revealed)
        started = total;
    census->launches++;
    census->total += total;
    census->running += running;
    census->done += started - running;
    /* Beside another launch's blocks, the room that is left is not known. */
    int64_t room = (int64_t)run->occupancy.blocks_per_sm * at->spec->sms - running;
    if (is_under_way || census->running > running)
        census->starting = census->running > running ? 0 : CLAMP(room, 0, total - started);
}

static Census census_of(const ViewContext *at)
{
    Census census = {0};
    bool is_busy[MAX_SMS] = {0};
    array_each (activity, &at->outcome->activities)
        if (is_on_chart(at, activity->run))
            count_launch(at, activity->run, &census, is_busy);
    return census;
}

static void draw_census(const ViewContext *at, Pane row, Census census)
{
    enum { WIDEST_CELL = 4 };
    pane_text(row, 0, 0, ROLE_STRONG, tr(at->phrases, "blocks"));
    row = pane_part(row, 0, LABEL_COLUMNS, MAX_COLUMNS, 1);
    int pitch = (int)CLAMP(row.width / MAXIMUM(1, census.total), 1, WIDEST_CELL);
    int cells = (int)MINIMUM(census.total, row.width);
    for (int i = 0; i < cells; i++) {
        int64_t block = (int64_t)((double)i * (double)census.total / cells);
        int64_t place = block - census.done;
        Mark mark = place < 0                                  ? MARK_DONE
                    : place < census.running                   ? MARK_ACTIVE
                    : place < census.running + census.starting ? MARK_STARTING
                                                               : MARK_WAITING;
        draw_chip(pane_part(row, 0, i * pitch, MAXIMUM(1, pitch - 1), 1), mark, "");
    }
}

static double column_at(const Chart *chart, Cycle cycle, int width)
{
    return CLAMP((double)(cycle - chart->first) * width / (double)chart->length, 0, width);
}

/* Where several launches share the chart, as much as fits of "scale #2, block 5". */
static ShortString bar_label(const Chart *chart, const BlockRecord *block, int width)
{
    const ViewContext *at = chart->at;
    ShortString index = format_count((int64_t)block->index);
    const Run *run = system_run(at->system, block->launch);
    if (chart->launches == 1 || !run)
        return index;
    const char *name = run->launch.kernel->name;
    ShortString whole =
        short_format(tr(at->phrases, "%s #%d, block %s"), name, block->launch + 1, index.text);
    ShortString launch = short_format("%s #%d", name, block->launch + 1);
    return utf8_width(whole.text) <= width    ? whole
           : utf8_width(launch.text) <= width ? launch
                                              : short_format("#%d", block->launch + 1);
}

/* Each block takes the first row of its SM that is free, as in greedy interval colouring. */
static void draw_bars(const Chart *chart, Pane pane, int height)
{
    const ViewContext *at = chart->at;
    Cycle(*free_from)[MAX_SLOTS] = allocate((size_t)at->spec->sms * sizeof *free_from);
    assert(chart->slots <= MAX_SLOTS);
    int each = height / chart->slots;
    array_each (block, &at->trace->blocks) {
        if (block->start > at->revealed || block->end <= chart->first ||
            block->start >= chart->first + chart->length)
            continue;
        int slot = 0;
        while (slot < chart->slots - 1 && free_from[block->sm][slot] > block->start)
            slot++;
        free_from[block->sm][slot] = block->end;
        int left = (int)column_at(chart, block->start, pane.width),
            right = (int)column_at(chart, MINIMUM(block->end, at->revealed + 1), pane.width);
        Pane bar = pane_part(pane, block->sm * height + slot * each, left, MAXIMUM(1, right - left),
                             MAXIMUM(1, each - 1));
        bool is_done = block->end <= at->now || at->is_over;
        Style style = is_done ? ROLE_DONE | STYLE_WASHED | STYLE_BOLD : ROLE_ACTIVE | STYLE_FILLED;
        /* A line parts it from the bar below, where there is no row for a gap. */
        style |= each == 1 ? STYLE_UNDERLINED : 0;
        pane_fill(bar, style, " ");
        int column = draw_mark(bar, (bar.height - 1) / 2, 0,
                               is_done ? (Mark){GLYPH_DONE, style} : MARK_ACTIVE);
        ShortString label = bar_label(chart, block, bar.width - 1);
        if (utf8_width(label.text) < bar.width)
            pane_text(bar, (bar.height - 1) / 2, column, style, label.text);
    }
    free(free_from);
}

/* For each column, the time that blocks spent there, as a share of what would fill the SMs. */
static void draw_loads(const Chart *chart, Pane pane, int height)
{
    const ViewContext *at = chart->at;
    assert(pane.width <= MAX_COLUMNS);
    double(*loads)[MAX_COLUMNS] = allocate((size_t)chart->rows * sizeof *loads);
    array_each (block, &at->trace->blocks) {
        double from = column_at(chart, block->start, pane.width),
               to = column_at(chart, MINIMUM(block->end, at->revealed + 1), pane.width);
        for (int i = (int)from; i < to; i++)
            loads[block->sm / chart->sms_a_row][i] += MINIMUM(to, i + 1) - MAXIMUM(from, i);
    }
    for (int row = 0; row < chart->rows; row++) {
        int sms = MINIMUM(chart->sms_a_row, chart->sms - row * chart->sms_a_row);
        /* A full SM stops an eighth of a cell short, which parts it from the one above. */
        double scale = (1 - 0.125 / height) / sms / chart->slots;
        for (int i = 0; i < pane.width; i++)
            draw_upright_bar(pane_part(pane, row * height, i, 1, height), loads[row][i] * scale,
                             ROLE_ACTIVE);
    }
    free(loads);
}

/* On the watched SM. Launches that run side by side may need more rows than either alone. */
static int most_blocks_at_once(const Trace *trace)
{
    ARRAY(Cycle) free_from = {0};
    array_each (block, &trace->blocks) {
        if (block->sm != trace->sm)
            continue;
        int slot = 0;
        while (slot < free_from.count && free_from.items[slot] > block->start)
            slot++;
        if (slot == free_from.count)
            array_push(&free_from, 0);
        free_from.items[slot] = block->end;
    }
    int most = free_from.count;
    array_free(&free_from);
    return most;
}

static int block_slots(const ViewContext *at)
{
    if (!at->whole_run)
        return 1;
    uint64_t share = DIVIDE_UP(dim3_volume(at->launch->grid), (uint64_t)at->spec->sms);
    int own = MAXIMUM(1, (int)MINIMUM(share, (uint64_t)at->whole_run->occupancy.blocks_per_sm));
    array_each (activity, &at->outcome->activities)
        if (activity->run != at->whole_run && is_on_chart(at, activity->run)) {
            int most = most_blocks_at_once(at->trace);
            return MAXIMUM(own, most);
        }
    return own;
}

/* A few blocks on a large GPU would otherwise be lost among SMs that never work. */
static int sms_worth_rows(const ViewContext *at, int height)
{
    if (at->spec->sms <= height || height < 2 || at->scene->hide_outcome || at->is_race)
        return at->spec->sms;
    int used = 1;
    array_each (block, &at->trace->blocks)
        used = MAXIMUM(used, block->sm + 1);
    return 2 * used < at->spec->sms ? used : at->spec->sms;
}

static Chart chart_of(const ViewContext *at, int height)
{
    Chart chart = {.at = at,
                   .first = at->scene->axis.start,
                   .length = axis_last(at),
                   .slots = block_slots(at)};
    /* Racers share one axis. A lone launch gets the whole width to itself. */
    if (!at->is_race && at->whole_run && at->whole_run->end != NEVER) {
        chart.first = at->whole_run->start;
        chart.length = at->whole_run->end;
    }
    /* Late in a long run, the trace holds only the cycles around this one. */
    if (at->trace->from > chart.first) {
        chart.first = at->trace->from;
        chart.length = MINIMUM(chart.length, at->trace->until);
    }
    chart.length = MAXIMUM(1, chart.length - chart.first);
    chart.sms = sms_worth_rows(at, height);
    chart.sms_a_row = DIVIDE_UP(chart.sms, MAXIMUM(1, height - (chart.sms < at->spec->sms)));
    chart.rows = DIVIDE_UP(chart.sms, chart.sms_a_row);
    return chart;
}

static void draw_sms(const ViewContext *at, Pane body, int launches)
{
    Chart chart = chart_of(at, body.height);
    chart.launches = launches;
    bool has_rest = chart.sms < at->spec->sms;
    int height = CLAMP((body.height - has_rest) / chart.rows, 1, 3 * chart.slots);
    Pane area = pane_part(body, 0, LABEL_COLUMNS, MAX_COLUMNS, body.height);
    int elapsed =
        (int)column_at(&chart, MINIMUM(at->revealed, at->outcome->last_cycle), area.width);
    for (int row = 0; row < chart.rows + has_rest; row++) {
        int first = MINIMUM(row * chart.sms_a_row, chart.sms);
        int last =
            (row == chart.rows ? at->spec->sms : MINIMUM(first + chart.sms_a_row, chart.sms)) - 1;
        bool is_watched = at->trace->sm >= first && at->trace->sm <= last && !at->is_race;
        pane_format(body, row * height, 0, is_watched ? ROLE_SELECTION : ROLE_TEXT,
                    first == last ? tr(at->phrases, "SM %d") : tr(at->phrases, "SM %d-%d"), first,
                    last);
        pane_repeat(area, row * height, 0, ROLE_IDLE, GLYPH_IDLE, elapsed);
        pane_set_target(pane_part(body, row * height, 0, body.width, height),
                        (Target){TARGET_SM, first});
    }

    if (chart.sms_a_row == 1 && chart.slots <= MINIMUM(height, MAX_SLOTS))
        draw_bars(&chart, area, height);
    else
        draw_loads(&chart, area, height);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Census census = census_of(at);
    ShortString blocks = short_format(tr_count(at->phrases, census.total, "%s block", "%s blocks"),
                                      format_count(census.total).text);
    if (census.launches > 1)
        blocks = short_format(tr(at->phrases, "%d launches, %s"), census.launches, blocks.text);
    ShortString sms =
        short_format(tr_count(at->phrases, at->spec->sms, "%d SM", "%d SMs"), at->spec->sms);
    ShortString title = short_format(tr(at->phrases, "%s on %s, over time"), blocks.text, sms.text);
    if (at->trace->from > scene->axis.start)
        title = short_format(tr(at->phrases, "%s on %s, from cycle %s on"), blocks.text, sms.text,
                             format_count(at->trace->from - scene->axis.start).text);
    ShortString headline =
        census.running || (at->is_race && !at->is_over)
            ? short_format(tr(at->phrases, "%d of %d SMs busy"), census.busy_sms, at->spec->sms)
            : short_format(tr(at->phrases, "%s done"), format_count(census.done).text);
    Pane body = draw_headed(at, pane, title.text, headline.text);
    draw_footer(at, &body, 5, {MARK_WAITING, PHRASE("block waits")},
                {MARK_STARTING, PHRASE("about to start")}, {MARK_ACTIVE, PHRASE("runs now")},
                {MARK_DONE, PHRASE("done")}, {MARK_IDLE, PHRASE("idle")},
                {{"▄", ROLE_ACTIVE}, PHRASE("how full the SM is")});
    if (body.height > 4)
        draw_census(
            at,
            take_top(&body, body.height > 2 + MINIMUM(at->spec->sms * block_slots(at), 10) ? 2 : 1),
            census);
    if (body.height > 0)
        draw_sms(at, body, census.launches);
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    const ViewContext *at = context_of(scene);
    int sms = at->spec->sms, slots = at->script ? MINIMUM(block_slots(at), MAX_SLOTS) : 2;
    int good = scene->race.label ? RACER_ROWS : 3 + MINIMUM(sms * slots, 8);
    return headed_heights(scene, 4, good, MAXIMUM(good, 5 + MINIMUM(sms * MAXIMUM(slots, 3), 33)));
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    Census census = census_of(at);
    int64_t waiting = census.total - census.done - census.running - census.starting;
    if (!census.running)
        return false;
    array_each (block, &at->trace->blocks)
        if (block->start == at->now || block->end == at->now) {
            say(sentence,
                block->start == at->now
                    ? tr(at->phrases, "Block %s starts on SM %d.")
                    : tr(at->phrases, "Block %s ends, and frees its place on SM %d."),
                format_count((int64_t)block->index).text, block->sm);
            break;
        }
    if (census.starting)
        return say(
            sentence,
            tr(at->phrases, "Blocks running: %s. About to start: %s. Waiting for a place: %s."),
            format_count(census.running).text, format_count(census.starting).text,
            format_count(waiting).text);
    if (!waiting && census.busy_sms < at->spec->sms)
        return say(sentence,
                   tr(at->phrases, "No block is left to start, so %d of the %d SMs stand idle."),
                   at->spec->sms - census.busy_sms, at->spec->sms);
    return say(sentence, tr(at->phrases, "Blocks running: %s. Waiting for a place: %s."),
               format_count(census.running).text, format_count(waiting).text);
}

const View grid_view = {
    .name = "grid",
    .title = PHRASE("Grid"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_block_change,
};
