/* The launch's counters so far. A bar shows how much of each was needed, and how much is waste. */
#include "analysis/metrics.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { MAX_METERS = 20, LABEL_COLUMNS = 22, VALUE_COLUMNS = 8, LEAST_COLUMN = 38, BAR_COLUMN = 60 };

typedef struct CounterMeter {
    const char *label;
    ShortString value, note;
    double good_share; /* Negative where it has no bar. */
    bool is_dull;      /* It is ideal to the end, and so the first to give up its row. */
} CounterMeter;

typedef struct Meters {
    CounterMeter items[MAX_METERS];
    int count;
} Meters;

/* Exact for as long as it fits its column. */
static ShortString amount_text(int64_t amount)
{
    return amount < 100000 ? format_count(amount) : format_number((double)amount);
}

static void add_meter(Meters *meters, CounterMeter meter)
{
    assert(meters->count < MAX_METERS);
    meters->items[meters->count++] = meter;
}

static void add_cost(const ViewContext *at, Meters *meters, const char *label, int64_t cost,
                     int64_t ideal)
{
    add_meter(meters, (CounterMeter){.label = label,
                                     .value = amount_text(cost),
                                     .note = short_format(tr(at->phrases, "ideal %s"),
                                                          amount_text(ideal).text),
                                     .good_share = cost ? (double)ideal / (double)cost : -1});
}

/* A miss is no waste: a kernel that reads everything once has no hits, and needs none. */
static void add_hits(const ViewContext *at, Meters *meters, const char *label, int64_t hits,
                     int64_t misses)
{
    add_meter(meters, (CounterMeter){.label = label,
                                     .value = amount_text(hits),
                                     .note = short_format(tr(at->phrases, "of %s"),
                                                          amount_text(hits + misses).text),
                                     .good_share = -1});
}

static void add_plain(Meters *meters, const char *label, ShortString value)
{
    add_meter(meters, (CounterMeter){.label = label, .value = value, .good_share = -1});
}

static CounterMeter lanes_meter(const ViewContext *at, const char *label, double lanes)
{
    return (CounterMeter){
        .label = label,
        .value = format_number(lanes),
        .note = short_format(tr(at->phrases, "of %s"), format_number(at->spec->warp_size).text),
        .good_share = lanes ? lanes / at->spec->warp_size : -1};
}

/* A lane is active if the instruction is issued to it, and works unless it is predicated off. */
static void add_lanes(const ViewContext *at, Meters *meters, const Counters *now,
                      const Counters *end)
{
    CounterMeter active = lanes_meter(at, PHRASE("active lanes"), active_lanes(now));
    active.is_dull = active_lanes(end) == at->spec->warp_size;
    add_meter(meters, active);
    if (end->predicated_off)
        add_meter(meters, lanes_meter(at, PHRASE("working lanes"),
                                      lane_use(at, now) * at->spec->warp_size));
    /* A jump over an `else` is the compiler's own, and cannot diverge. */
    int64_t branches = now->branches - now->jumps;
    if (end->branches > end->jumps)
        add_meter(meters,
                  (CounterMeter){
                      .label = PHRASE("divergent branches"),
                      .value = amount_text(now->divergent_branches),
                      .note = short_format(tr(at->phrases, "of %s"), amount_text(branches).text),
                      .good_share =
                          branches ? 1 - (double)now->divergent_branches / (double)branches : -1,
                      .is_dull = end->divergent_branches == 0});
}

static void add_accesses(const ViewContext *at, Meters *meters, const Counters *now,
                         const Counters *end)
{
    int64_t passes = shared_wavefronts(now);
    if (shared_requests(end))
        add_cost(at, meters, PHRASE("shared passes"), passes, ideal_shared_wavefronts(now));
    if (end->global_load_requests) {
        add_plain(meters, PHRASE("global loads"), amount_text(now->global_load_requests));
        add_cost(at, meters, PHRASE("sectors loaded"), now->global_load_sectors,
                 now->global_load_ideal_sectors);
    }
    if (end->global_store_requests) {
        add_cost(at, meters, PHRASE("sectors stored"), now->global_store_sectors,
                 now->global_store_ideal_sectors);
        meters->items[meters->count - 1].is_dull =
            end->global_store_sectors == end->global_store_ideal_sectors;
    }
    if (end->constant_requests)
        add_cost(at, meters, PHRASE("constant passes"), now->constant_passes,
                 now->constant_requests);
    if (end->global_atomic_requests) {
        add_cost(at, meters, PHRASE("atomic passes"), now->global_atomic_passes,
                 now->global_atomic_requests);
        add_cost(at, meters, PHRASE("atomic sectors"), now->global_atomic_sectors,
                 now->global_atomic_ideal_sectors);
    }
    if (end->shared_atomic_requests)
        add_cost(at, meters, PHRASE("shared atomic passes"), now->shared_atomic_wavefronts,
                 now->shared_atomic_ideal_wavefronts);
    if (local_sectors(end))
        add_plain(meters, PHRASE("local sectors"), amount_text(local_sectors(now)));
    if (end->texture_requests)
        add_plain(meters, PHRASE("texture sectors"), amount_text(now->texture_sectors));
}

static void add_caches(const ViewContext *at, Meters *meters, const Counters *now,
                       const Counters *end)
{
    if (end->l1_hits || end->l1_misses)
        add_hits(at, meters, PHRASE("L1 hits"), now->l1_hits, now->l1_misses);
    if (end->l2_hits || end->l2_misses)
        add_hits(at, meters, PHRASE("L2 hits"), now->l2_hits, now->l2_misses);
    if (dram_bytes(end))
        add_plain(meters, PHRASE("DRAM traffic"), format_bytes((uint64_t)dram_bytes(now)));
}

static void add_top_stall(const ViewContext *at, Meters *meters, const Counters *now)
{
    StateRecord worst = {.state = STATE_STALLED};
    for (int reason = 0; reason < STALL_REASON_COUNT; reason++)
        if (now->stalls[reason] > now->stalls[worst.reason])
            worst.reason = (StallReason)reason;
    int share = percent_of((double)now->stalls[worst.reason], (double)counters_warp_cycles(now));
    add_plain(meters, PHRASE("top stall"), short_format("%s", tr(at->phrases, "none")));
    if (now->stalls[worst.reason] > 0) {
        meters->items[meters->count - 1].value = short_format("%d%%", share);
        meters->items[meters->count - 1].note = short_format("%s", state_text(at, &worst));
    }
}

/* At the very start there would be only zeros to read, so the whole launch's counters stand in. */
static bool shows_end(const ViewContext *at)
{
    return at->whole_run && at->whole_run->end != NEVER && !at->is_race && !at->is_over &&
           at->now <= at->scene->axis.start;
}

/* The rows are those that the whole launch has a use for, so that none comes or goes. */
static Meters meters_of(const ViewContext *at)
{
    Counters end = counters_at_end(at), now = shows_end(at) ? end : counters_so_far(at);
    Meters meters = {0};
    add_plain(&meters, PHRASE("instructions"), amount_text(now.instructions));
    add_lanes(at, &meters, &now, &end);
    add_accesses(at, &meters, &now, &end);
    add_caches(at, &meters, &now, &end);
    add_top_stall(at, &meters, &now);
    return meters;
}

static Meters dull_ones_last(const Meters *meters)
{
    Meters sorted = {0};
    for (int is_dull = 0; is_dull <= 1; is_dull++)
        for (int i = 0; i < meters->count; i++)
            if (meters->items[i].is_dull == is_dull)
                add_meter(&sorted, meters->items[i]);
    return sorted;
}

static void draw_meter(const ViewContext *at, Pane row, const CounterMeter *meter, bool has_bar)
{
    enum { NOTE_COLUMNS = sizeof " ideal 99,999" };
    int end = MINIMUM(LABEL_COLUMNS + VALUE_COLUMNS,
                      row.width - MAXIMUM(NOTE_COLUMNS - 1, utf8_width(meter->note.text) + 1));
    pane_text(row, 0, 0, ROLE_TEXT, tr(at->phrases, meter->label));
    bool is_poor = meter->good_share >= 0 && meter->good_share < 0.75;
    pane_right(row, 0, end,
               at->scene->hide_outcome ? ROLE_FAINT
               : is_poor               ? ROLE_WARNING | STYLE_BOLD
                                       : ROLE_STRONG,
               " %s", at->scene->hide_outcome ? "?" : meter->value.text);
    if (at->scene->hide_outcome)
        return;
    pane_text(row, 0, end + 1, ROLE_FAINT, meter->note.text);
    Pane bar = pane_part(row, 0, end + NOTE_COLUMNS, 48, 1);
    if (has_bar && meter->good_share >= 0 && bar.width >= 8)
        draw_squares(bar, meter->good_share, ROLE_GOOD, MARK_EMPTY);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Meters meters = meters_of(at);
    ShortString title =
        at->launch ? short_format(tr(at->phrases, "Counters of %s"), at->launch->kernel->name)
                   : short_format("%s", tr(at->phrases, "Counters"));
    ShortString headline =
        shows_end(at)
            ? short_format("%s", tr(at->phrases, "as they will be at the end"))
            : short_format(tr(at->phrases, "%s cycles"), format_count(launch_cycles(at)).text);
    Pane body = draw_title(at, pane, title.text, headline.text);
    int most_columns = MAXIMUM(1, (body.width + 2) / LEAST_COLUMN);
    bool has_bars = body.width >= BAR_COLUMN &&
                    body.height - (at->is_race && !scene->race.is_aside) >= meters.count;
    draw_footer(at, &body, has_bars ? meters.count : INT32_MAX,
                {{GLYPH_RAN, ROLE_GOOD}, has_bars ? PHRASE("well spent") : NULL},
                {MARK_EMPTY, has_bars ? PHRASE("lost") : NULL});
    int columns = CLAMP(DIVIDE_UP(meters.count, MAXIMUM(1, body.height)), 1, most_columns);
    int rows = MAXIMUM(1, MINIMUM(body.height, DIVIDE_UP(meters.count, columns))),
        width = (body.width + 2) / columns;
    int shown = rows * columns;
    if (meters.count > shown && shown > 1) {
        shown--;
        pane_format(body, rows - 1, (columns - 1) * width, ROLE_FAINT, tr(at->phrases, "+%d more"),
                    meters.count - shown);
        /* The order would tell which counters are ideal. */
        if (!scene->hide_outcome)
            meters = dull_ones_last(&meters);
    }
    int first = first_visible_row(scene, 0, shown, meters.count);
    for (int i = 0; i < shown && first + i < meters.count; i++)
        draw_meter(at, pane_part(body, i % rows, i / rows * width, width - 2, 1),
                   &meters.items[first + i], has_bars);
}

static Heights measure(const Scene *scene, int width)
{
    /* The rows are those of the last launch, whichever cycle and warp the scene is at. */
    Scene end = *scene;
    end.cycle = history_outcome(scene->history)->last_cycle;
    end.warp = NONE;
    int count = meters_of(context_of(&end)).count,
        frame = 1 + (scene->race.label && !scene->race.is_aside);
    int good = frame + DIVIDE_UP(count, CLAMP((width - 1) / LEAST_COLUMN, 1, 2));
    return (Heights){.least = MINIMUM(3, good), .good = good, .most = frame + count + 1};
}

const View counters_view = {
    .name = "counters",
    .title = PHRASE("Counters"),
    .least_width = 38,
    .measure = measure,
    .draw = draw,
    .next_change = next_issue,
};
