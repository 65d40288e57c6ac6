/* The levels of memory side by side. Each sector is a dot: a request on the upper wires, data on
 * the lower ones, and in between a place in some level's queue. */
#include "base/numbers.h"
#include "view/canvas/big.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

/* Hits are counted over at most this many of the latest sectors, to keep a frame quick. */
enum { MAX_LEVELS = MAX_CACHES + 1, COUNTED_SECTORS = 8192, MAX_WIRES = 4, MAX_WIRE_COLUMNS = 64 };

/* For a projector: a box with so many rows inside has its counts in big digits. */
enum { LEAST_ROWS_FOR_BIG = 10, PROJECTED_HEIGHT = 22 };

#define MARK_RETURNING ((Mark){GLYPH_DATA, ROLE_READ})

typedef struct LevelTraffic {
    int hits, misses, queued, working;
    int going, coming; /* On the wires that lead to this level from the one before. */
    int storing;       /* On those wires too, and not counted as going. */
    Mark dots[2 * MAX_WIRES][MAX_WIRE_COLUMNS];
} LevelTraffic;

typedef struct SectorTraffic {
    LevelTraffic levels[MAX_LEVELS];
    int count, wires, wire_columns;
    int under_way, counted;
} SectorTraffic;

/* For a sector that crosses a wire in the cycles [from, to). */
static void place_dot(const ViewContext *at, SectorTraffic *traffic, LevelTraffic *level,
                      int number, Cycle from, Cycle to, bool is_back, bool is_store)
{
    if (at->now < from || at->now >= to || at->is_over)
        return;
    *(is_back ? &level->coming : is_store ? &level->storing : &level->going) += 1;
    Mark *wire = level->dots[is_back * traffic->wires + number % traffic->wires];
    int width = traffic->wire_columns,
        place = (int)((2 * (at->now - from) + 1) * width / (2 * (to - from)));
    /* Dots that travel together take the nearest free places, so that they can be counted. */
    for (int i = 0; i < 2 * width; i++) {
        int column = place + (i % 2 ? -(i + 1) / 2 : i / 2);
        column = is_back ? width - 1 - column : column;
        if (column >= 0 && column < width && !wire[column].glyph) {
            wire[column] = is_back ? MARK_RETURNING : is_store ? MARK_SENT : MARK_ASKED;
            return;
        }
    }
}

/* A sector's record has the cycle in which it arrives at, is handled by and leaves each level.
 * Where it is now follows from those. */
static void follow_sector(const ViewContext *at, SectorTraffic *traffic, const AccessRecord *access,
                          int number)
{
    const SectorRecord *sector = &access_sectors(at, access)[number];
    bool is_store = instruction_at(at, access_issue(at, access)->pc)->op == OP_STORE;
    traffic->under_way += at->now < sector->done && !at->is_over;
    traffic->counted++;
    for (int i = 0; i <= MINIMUM(sector->served_by, traffic->count - 1); i++) {
        LevelTraffic *level = &traffic->levels[i];
        bool is_last = i == sector->served_by;
        place_dot(at, traffic, level, number,
                  i ? sector->handled[i - 1] : access_issue(at, access)->cycle, sector->arrives[i],
                  false, is_store);
        level->queued +=
            at->now >= sector->arrives[i] && at->now < sector->handled[i] && !at->is_over;
        /* A store is neither a hit nor a miss here, and nothing comes back for it. */
        if (is_store || at->now < sector->handled[i])
            continue;
        *(is_last ? &level->hits : &level->misses) += i >= sector->first_lookup;
        level->working += is_last && at->now < sector->leaves[i];
        place_dot(at, traffic, level, number, sector->leaves[i],
                  i ? sector->leaves[i - 1] : sector->done, true, false);
    }
}

/* Walks back from the latest access to the start of the followed launch. The caller frees the
 * result, which is large. */
static SectorTraffic *traffic_now(const ViewContext *at, int wires, int wire_columns)
{
    SectorTraffic *traffic = allocate(sizeof *traffic);
    traffic->count = gpu_spec_cache_count(at->spec) + 1;
    traffic->wires = CLAMP(wires, 1, MAX_WIRES);
    traffic->wire_columns = CLAMP(wire_columns, 0, MAX_WIRE_COLUMNS);
    int issued = access_count_at(at->trace, at->revealed);
    for (int i = issued - 1;
         i >= MAXIMUM(0, issued - COUNTED_SECTORS) && traffic->counted < COUNTED_SECTORS; i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        if (at->record &&
            at->trace->warps.items[access_issue(at, access)->warp].launch < at->record->launch)
            break;
        for (int j = 0; j < access->sector_count; j++)
            follow_sector(at, traffic, access, j);
    }
    return traffic;
}

static void draw_wires(const SectorTraffic *traffic, const LevelTraffic *level, Pane pane)
{
    int pitch = pane.height >= 4 * traffic->wires ? 2 : 1;
    Style weight = pitch > 1 ? STYLE_BOLD | STYLE_FILLED : STYLE_BOLD;
    for (int wire = 0; wire < 2 * traffic->wires; wire++) {
        bool is_back = wire >= traffic->wires;
        int row =
            is_back ? pane.height - 1 - (2 * traffic->wires - 1 - wire) * pitch : wire * pitch;
        pane_repeat(pane, row, 0, ROLE_BORDER, "─", pane.width);
        pane_text(pane, row, is_back ? 0 : pane.width - 1, ROLE_FAINT,
                  is_back ? GLYPH_BACK : GLYPH_POINTER);
        for (int column = 0; column < traffic->wire_columns; column++)
            if (level->dots[wire][column].glyph)
                pane_text(pane, row, column, level->dots[wire][column].style | weight,
                          level->dots[wire][column].glyph);
    }
}

/* A cell for each sector; those that do not fit are told by number. */
static void draw_queue(Pane pane, int working, int queued)
{
    int room = pane.width * pane.height;
    for (int i = 0; i < MINIMUM(working + queued, room); i++)
        draw_mark(pane, i / pane.width, i % pane.width, i < working ? MARK_ACTIVE : MARK_WAITING);
    if (working + queued > room)
        pane_right(pane, pane.height - 1, pane.width, ROLE_WAITING | STYLE_BOLD, " %d",
                   working + queued);
}

/* Takes its rows from the top of `inside`. `format` has a %s for the count. */
static void draw_count(Pane *inside, bool is_big, Role role, const char *format, int count)
{
    ShortString digits = format_number(count);
    Style style = count ? role : ROLE_FAINT;
    if (is_big && big_width(digits.text, 1) <= inside->width)
        pane_big(*inside, 0, 0, 1, style, digits.text);
    take_top(inside, is_big ? big_height(1) : 0);
    pane_format(take_top(inside, 1), 0, 0, style, format, digits.text);
}

static void draw_level(const ViewContext *at, Pane pane, const SectorTraffic *traffic, int index)
{
    const LevelTraffic *level = &traffic->levels[index];
    bool is_dram = index == traffic->count - 1;
    int latency = is_dram ? at->spec->dram.latency : at->spec->caches[index].latency;
    ShortString name = level_text(at, index),
                size = format_bytes(is_dram ? at->spec->dram.bytes : at->spec->caches[index].bytes);
    if (pane.width >= 17)
        name = short_format("%s %s", name.text, size.text);
    Pane inside =
        draw_box(pane, name.text,
                 short_format(tr(at->phrases, "%s cycles"), format_count(latency).text).text,
                 level->queued + level->working > 0);
    bool is_big = at->scene->audience.is_projected && inside.height >= LEAST_ROWS_FOR_BIG;
    draw_count(&inside, is_big, ROLE_GOOD,
               is_dram ? tr(at->phrases, "%s read") : tr(at->phrases, "%s hit"), level->hits);
    if (!is_dram)
        draw_count(&inside, is_big, ROLE_WARNING, tr(at->phrases, "%s miss"), level->misses);
    draw_queue(inside, level->working, level->queued);
}

static void draw_sm(const ViewContext *at, Pane pane)
{
    WarpList warps = warps_on_show(at);
    Pane inside = draw_box(pane, short_format(tr(at->phrases, "SM %d"), at->trace->sm).text, "",
                           issues_between(at->trace, at->now, at->now) > 0);
    Pane label = take_top(&inside, 1);
    if (warps.count == 1) {
        const StateRecord *state = trace_state_at(at->trace, warps.items[0], at->now);
        pane_format(label, 0, 0, ROLE_TEXT, tr(at->phrases, "warp %d"),
                    at->trace->warps.items[warps.items[0]].index);
        pane_text(inside, 0, 0, state_mark(state).style & STYLE_ROLE,
                  state && state->state == STATE_STALLED ? tr(at->phrases, "stalled")
                                                         : state_text(at, state));
    } else if (warps.count) {
        pane_format(label, 0, 0, ROLE_TEXT, tr(at->phrases, "%d warps"), warps.count);
        int stalled = 0;
        array_each (warp, &warps) {
            const StateRecord *state = trace_state_at(at->trace, *warp, at->now);
            stalled += state && state->state == STATE_STALLED;
        }
        pane_clipped(inside, 0, 0, inside.width, stalled ? ROLE_STALLED : ROLE_FAINT,
                     short_format(tr(at->phrases, "%d stalled"), stalled).text);
    }
    array_free(&warps);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    /* The title comes later: it needs the count of sectors, and that needs the layout. */
    Pane body = pane_part(pane, 1, MARGIN, pane.width - MARGIN - 1, pane.height);
    draw_footer(at, &body, 5, {MARK_ASKED, PHRASE("asked for")}, {MARK_RETURNING, PHRASE("data")},
                {MARK_SENT, PHRASE("being written")}, {MARK_WAITING, PHRASE("queued")},
                {MARK_ACTIVE, PHRASE("being read")}, {{"│", ROLE_ACTIVE}, PHRASE("busy")},
                {{"", ROLE_FAINT}, PHRASE("(all in sectors)")});
    int levels = gpu_spec_cache_count(at->spec) + 1;
    int box = CLAMP(body.width * 7 / 10 / (levels + 1), 9, 24);
    int wire = CLAMP((body.width - (levels + 1) * box) / levels, 1, MAX_WIRE_COLUMNS);
    SectorTraffic *traffic = traffic_now(at, (body.height - 2) / 2, wire);
    ShortString headline = short_format(
        tr_count(at->phrases, traffic->under_way, "%s sector under way", "%s sectors under way"),
        format_count(traffic->under_way).text);
    draw_title(at, pane,
               traffic->counted < COUNTED_SECTORS ? tr(at->phrases, "Memory")
                                                  : tr(at->phrases, "Memory, latest requests"),
               headline.text);
    draw_sm(at, pane_part(body, 0, 0, box, body.height));
    for (int i = 0; i < levels; i++) {
        int left = (i + 1) * (box + wire);
        draw_wires(traffic, &traffic->levels[i],
                   pane_part(body, 1, left - wire, wire, body.height - 2));
        draw_level(at, pane_part(body, 0, left, box, body.height), traffic, i);
    }
    free(traffic);
}

static Heights measure(const Scene *scene, int width)
{
    int most = width <= 110 ? 9 : scene->audience.is_projected ? PROJECTED_HEIGHT : 13;
    return (Heights){.least = 5, .good = 6 + (scene->race.label != NULL), .most = most};
}

/* Tells of the leg that holds the most sectors. */
static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    SectorTraffic *traffic = traffic_now(at, 1, 0);
    const Phrases *phrases = at->phrases;
    const char *format = NULL;
    int most = 0, where = 0;
    for (int i = 0; i < traffic->count; i++) {
        const LevelTraffic *level = &traffic->levels[i];
        const struct {
            int count;
            const char *format;
        } legs[] = {
            {level->going, tr_count(phrases, level->going, "%d sector request is on its way to %s.",
                                    "%d sector requests are on their way to %s.")},
            {level->storing,
             tr_count(phrases, level->storing, "%d sector of a store is on its way to %s.",
                      "%d sectors of a store are on their way to %s.")},
            {level->queued, tr_count(phrases, level->queued, "%d sector waits for its turn at %s.",
                                     "%d sectors wait for their turn at %s.")},
            {level->working, tr_count(phrases, level->working, "%d sector is being read from %s.",
                                      "%d sectors are being read from %s.")},
            {level->coming,
             tr_count(phrases, level->coming, "%d sector is on its way back from %s.",
                      "%d sectors are on their way back from %s.")},
        };
        for (int j = 0; j < COUNT_OF(legs); j++)
            if (legs[j].count > most) {
                most = legs[j].count;
                format = legs[j].format;
                where = i;
            }
    }
    if (format)
        say(sentence, format, most, level_text(at, where).text);
    if (format && traffic->under_way > most)
        say(sentence, tr(phrases, "In all, %d are under way."), traffic->under_way);
    free(traffic);
    return format != NULL;
}

/* A dot crosses its wire in a few dozen steps, however long the latency. */
static Cycle next_change(const Scene *scene, Cycle cycle)
{
    enum { STEPS_TO_DRAM = 64 };
    const ViewContext *at = context_of(scene);
    Cycle next = next_access_change(scene, cycle);
    int issued = access_count_at(at->trace, cycle);
    for (int i = issued - 1; i >= MAXIMUM(0, issued - LATEST_ACCESSES); i--)
        if (access_end(at, &at->trace->accesses.items[i]) > cycle)
            return MINIMUM(next, cycle + MAXIMUM(1, at->spec->dram.latency / STEPS_TO_DRAM));
    return next;
}

const View memory_view = {
    .name = "memory",
    .title = PHRASE("Memory levels"),
    .least_width = 48,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_change,
};
