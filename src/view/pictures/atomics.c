/* Lanes queueing at atomics. A word serves one lane at a time, so each word has a queue: a cell for
 * each lane, in the order of their turns. The longest queue is what the atomics cost. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/elements.h"
#include "view/query/values.h"
#include "view/query/warps.h"
#include "view/widgets/lane_mask.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

/* Of the atomics that are done, only the latest few stay in sight. */
enum { MOST_UNDER_WAY = 128, MOST_DONE = 8 };
enum { WARP_COLUMNS = 9, MOST_LABEL_COLUMNS = 24, VALUE_COLUMNS = 7 };

typedef enum { TURN_TRAVELS, TURN_WAITS, TURN_SERVED, TURN_DONE, TURN_STATE_COUNT } TurnState;

/* One lane's visit to a word. */
typedef struct AtomicTurn {
    Address address;
    uint64_t block; /* For a shared word, whose address repeats in each block; else 0. */
    Cycle cycle;
    const AccessRecord *access;
    int lane;
    TurnState state;
} AtomicTurn;

/* The turns at one word, in order. */
typedef struct WordQueue {
    const AtomicTurn *turns;
    int count;
    int done; /* The first so many. */
} WordQueue;

typedef struct Queues {
    ARRAY(AtomicTurn) turns;
    ARRAY(WordQueue) words; /* The longest queue first. */
    int lanes[TURN_STATE_COUNT];
} Queues;

/* When a request gets to the banks or to the cache that serves it. The banks lie half of their
 * latency away. */
static Cycle arrival_at_queue(const ViewContext *at, const AccessRecord *access)
{
    if (access->sector_count == 0)
        return access_issue(at, access)->cycle + (at->spec->shared.latency - 1) / 2;
    const SectorRecord *sector = access_sectors(at, access);
    return sector->arrives[sector->first_lookup];
}

static void add_turns(const ViewContext *at, Queues *queues, const AccessRecord *access)
{
    const IssueRecord *issue = access_issue(at, access);
    Cycle arrival = arrival_at_queue(at, access);
    each_lane (lane, issue->executed) {
        Cycle cycle = lane_arrival(at, access, (int)lane);
        TurnState state = has_come(at, cycle + MAXIMUM(access->pass_interval, 1)) ? TURN_DONE
                          : at->now >= cycle                                      ? TURN_SERVED
                          : at->now >= arrival                                    ? TURN_WAITS
                                                                                  : TURN_TRAVELS;
        queues->lanes[state]++;
        array_push(&queues->turns,
                   (AtomicTurn){.address = access_lanes(at, access)[lane].address,
                                .block = access->space == SPACE_SHARED
                                             ? at->trace->warps.items[issue->warp].block
                                             : 0,
                                .cycle = cycle,
                                .access = access,
                                .lane = (int)lane,
                                .state = state});
    }
}

static int order_of(uint64_t first, uint64_t second)
{
    return (first > second) - (first < second);
}

static int compare_words(const AtomicTurn *first, const AtomicTurn *second)
{
    return first->block != second->block ? order_of(first->block, second->block)
                                         : order_of(first->address, second->address);
}

/* Word by word, and within a word in the order of their turns. */
static int compare_turns(const void *left, const void *right)
{
    const AtomicTurn *first = left, *second = right;
    if (compare_words(first, second))
        return compare_words(first, second);
    if (first->cycle != second->cycle)
        return order_of((uint64_t)first->cycle, (uint64_t)second->cycle);
    return first->access != second->access ? first->access->issue - second->access->issue
                                           : first->lane - second->lane;
}

static int compare_lengths(const void *left, const void *right)
{
    const WordQueue *first = left, *second = right;
    return first->count != second->count ? second->count - first->count
                                         : compare_words(first->turns, second->turns);
}

static void gather_turns(const ViewContext *at, Queues *queues)
{
    int issued = access_count_at(at->trace, at->revealed), done = 0, under_way = 0;
    for (int i = issued - 1; i >= MAXIMUM(0, issued - RECENT_ACCESSES); i--) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        if (!access_is_in_scene(at, access, FAMILY_ATOMICS))
            continue;
        if (has_come(at, access_issue(at, access)->done) ? ++done <= MOST_DONE
                                                         : ++under_way <= MOST_UNDER_WAY)
            add_turns(at, queues, access);
    }
}

/* Release the result with queues_free(). */
static Queues queues_of(const ViewContext *at)
{
    Queues queues = {0};
    gather_turns(at, &queues);
    if (queues.turns.count == 0)
        return queues;
    qsort(queues.turns.items, (size_t)queues.turns.count, sizeof(AtomicTurn), compare_turns);
    array_each (turn, &queues.turns) {
        if (turn == queues.turns.items || compare_words(turn - 1, turn))
            array_push(&queues.words, (WordQueue){.turns = turn});
        array_last(&queues.words)->count++;
        array_last(&queues.words)->done += turn->state == TURN_DONE;
    }
    qsort(queues.words.items, (size_t)queues.words.count, sizeof(WordQueue), compare_lengths);
    return queues;
}

static void queues_free(Queues *queues)
{
    array_free(&queues->turns);
    array_free(&queues->words);
}

static Mark turn_mark(TurnState state)
{
    const Mark marks[] = {[TURN_TRAVELS] = MARK_ASKED,
                          [TURN_WAITS] = MARK_WAITING,
                          [TURN_SERVED] = MARK_ACTIVE,
                          [TURN_DONE] = MARK_DONE};
    return marks[state];
}

static ShortString found_text(const ViewContext *at, const AtomicTurn *turn)
{
    return lane_value_text(at, turn->access, turn->lane, VALUE_COLUMNS);
}

/* A word holds what the next lane will find there. After the last, only memory knows. */
static ShortString word_label(const ViewContext *at, const WordQueue *word)
{
    const AtomicTurn *first = word->turns;
    ShortString name = element_text(at, first->access, first->lane);
    for (const AtomicTurn *turn = first + word->done; turn < first + word->count; turn++)
        if (turn->state < TURN_SERVED)
            return short_format("%s = %s", name.text, found_text(at, turn).text);
    const Warp *warp = live_warp(at, access_issue(at, first[word->count - 1].access)->warp);
    ValueType type = access_instruction(at, first->access)->type;
    uint64_t bytes = 0, size = (uint64_t)value_bytes(type);
    bool is_known = first->access->space == SPACE_SHARED
                        ? warp && warp_read_memory(system_executor(at->system, at->trace->device),
                                                   warp, first->lane, first->address, &bytes, size)
                        : memory_read(system_memory(at->system), at->trace->device, first->address,
                                      &bytes, size);
    return is_known ? short_format("%s = %s", name.text,
                                   value_text(type, scalar_bits(type, &bytes), VALUE_COLUMNS).text)
                    : name;
}

static bool is_followed(const ViewContext *at, const AtomicTurn *turn)
{
    return access_issue(at, turn->access)->warp == at->warp;
}

static void draw_turn(const ViewContext *at, Pane cell, const AtomicTurn *turn)
{
    Mark mark = turn_mark(turn->state);
    if (is_followed(at, turn))
        mark.style = lane_style(at, (LaneMask)1 << turn->lane, mark.style);
    draw_chip(cell, mark, cell.width > 2 ? short_format("%d", turn->lane).text : "");
    pane_set_target(cell, is_followed(at, turn)
                              ? (Target){TARGET_LANE, turn->lane}
                              : (Target){TARGET_WARP, access_issue(at, turn->access)->warp});
}

/* Where the cells stand. A row holds a warp's worth, as far as the width allows. */
typedef struct QueueLayout {
    int left, pitch, across;
    int height;        /* From one row of cells to the next. */
    bool has_headings; /* A word stands above its queue, and not beside it. */
} QueueLayout;

/* Names the warp that a row of `count` turns comes from, if that is one. */
static void draw_row_label(const ViewContext *at, Pane row, const AtomicTurn *turns, int count)
{
    int warp = access_issue(at, turns->access)->warp;
    for (int i = 1; i < count; i++)
        if (access_issue(at, turns[i].access)->warp != warp)
            return;
    pane_format(row, 0, 0, ROLE_FAINT, tr(at->phrases, "warp %d"),
                at->trace->warps.items[warp].index);
}

/* A queue that is too long for its pane drops lanes that are done, and counts what is left. */
static void draw_queue(const ViewContext *at, Pane pane, QueueLayout layout, const WordQueue *word)
{
    Pane label =
        layout.has_headings ? take_top(&pane, 1) : pane_part(pane, 0, 0, layout.left - 2, 1);
    pane_clipped(label, 0, 0, label.width, ROLE_CODE | STYLE_BOLD, word_label(at, word).text);
    int rows = MAXIMUM(1, pane.height / layout.height);
    int room = rows * layout.across;
    int first =
        CLAMP(word->done / layout.across * layout.across, 0, MAXIMUM(0, word->count - room));
    int end = MINIMUM(word->count, first + room);
    for (int i = first; layout.has_headings && i < end; i += layout.across)
        draw_row_label(
            at, pane_part(pane, (i - first) / layout.across * layout.height, 0, layout.left, 1),
            &word->turns[i], MINIMUM(layout.across, end - i));
    if (first > 0)
        pane_text(pane, 0, layout.left - 1, ROLE_FAINT, GLYPH_MORE);
    for (int i = 0; i < end - first; i++)
        draw_turn(at,
                  pane_part(pane, i / layout.across * layout.height,
                            layout.left + i % layout.across * layout.pitch,
                            MAXIMUM(1, layout.pitch - 1), MAXIMUM(1, layout.height - 1)),
                  &word->turns[first + i]);
    if (end < word->count)
        pane_format(pane, (rows - 1) * layout.height, layout.left + layout.across * layout.pitch,
                    ROLE_FIGURE, "+%d", word->count - end);
}

static int queue_rows(QueueLayout layout, const WordQueue *word)
{
    return layout.has_headings + DIVIDE_UP(word->count, layout.across) * layout.height;
}

static bool layout_fits(QueueLayout layout, const Queues *queues, Pane pane)
{
    int rows = 0;
    array_each (word, &queues->words)
        rows += queue_rows(layout, word);
    return rows <= pane.height;
}

/* With the tallest cells that fit. */
static QueueLayout layout_from(const ViewContext *at, const Queues *queues, Pane pane, int left,
                               bool has_headings)
{
    enum { COUNT_COLUMNS = 5 };
    int room = pane.width - left - (has_headings ? 0 : COUNT_COLUMNS);
    QueueLayout layout = {
        .left = left, .pitch = MAXIMUM(1, lane_pitch(at, room)), .has_headings = has_headings};
    layout.across = CLAMP(room / layout.pitch, 1, at->spec->warp_size);
    layout.height = layout.pitch > 2 ? 3 : 2;
    while (layout.height > 1 && !layout_fits(layout, queues, pane))
        layout.height--;
    return layout;
}

/* Headings leave the whole width to the queues, but cost a row for each word. */
static QueueLayout layout_for(const ViewContext *at, const Queues *queues, Pane pane)
{
    const WordQueue *longest = queues->words.items;
    QueueLayout headed = layout_from(at, queues, pane, WARP_COLUMNS, true);
    if (longest->count > at->spec->warp_size / 2 && layout_fits(headed, queues, pane))
        return headed;
    ShortString name = element_text(at, longest->turns->access, longest->turns->lane);
    int left = utf8_width(name.text) + (int)strlen(" = ") + VALUE_COLUMNS + 2;
    return layout_from(at, queues, pane, MINIMUM(left, MOST_LABEL_COLUMNS), false);
}

static void draw_queues(const ViewContext *at, Pane pane, const Queues *queues)
{
    QueueLayout layout = layout_for(at, queues, pane);
    int count = queues->words.count;
    bool all_fit = layout_fits(layout, queues, pane);
    Pane more = take_bottom(&pane, count > pane.height && pane.height > 1);
    int shown = MINIMUM(count, pane.height), first = first_visible_row(at->scene, 0, shown, count);
    pane_format(more, 0, 0, ROLE_FAINT,
                tr_count(at->phrases, count - shown, "%d more word", "%d more words"),
                count - shown);
    for (int i = 0; i < shown; i++) {
        const WordQueue *word = &queues->words.items[first + i];
        int fair_share = MAXIMUM(1, pane.height / (shown - i));
        int wanted = queue_rows(layout, word);
        Pane own = take_top(&pane, all_fit ? wanted : MINIMUM(wanted, fair_share));
        draw_queue(at, own, layout, word);
    }
}

/* The selected lane's way through its latest atomic. */
static void draw_lane_path(const ViewContext *at, Pane row, const Queues *queues)
{
    const AtomicTurn *own = NULL;
    array_each (turn, &queues->turns)
        if (is_followed(at, turn) && turn->lane == at->lane && (!own || turn->access > own->access))
            own = turn;
    if (!own)
        return;
    ShortString steps[] = {
        short_format(tr(at->phrases, "lane %d of %s"), at->lane, warp_text(at, at->warp).text),
        element_text(at, own->access, own->lane),
        short_format(tr(at->phrases, "turn %d of %d"),
                     access_lanes(at, own->access)[own->lane].pass + 1, own->access->passes),
        short_format(tr(at->phrases, "finds %s"), found_text(at, own).text),
    };
    draw_chain(row, steps, COUNT_OF(steps) - (own->state < TURN_SERVED));
}

static int lanes_in_line(const Queues *queues)
{
    return queues->lanes[TURN_TRAVELS] + queues->lanes[TURN_WAITS];
}

static ShortString headline(const ViewContext *at, const Queues *queues)
{
    int waiting = lanes_in_line(queues), turns = 0;
    if (waiting > 0)
        return short_format(tr_count(at->phrases, waiting, "%s lane in line", "%s lanes in line"),
                            format_count(waiting).text);
    array_each (turn, &queues->turns)
        turns = MAXIMUM(turns, turn->access->passes);
    return short_format(tr_count(at->phrases, turns, "%d turn per warp", "up to %d turns per warp"),
                        turns);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Queues queues = queues_of(at);
    Pane body =
        draw_headed(at, pane, short_format(tr(at->phrases, "Atomics of SM %d"), at->trace->sm).text,
                    queues.words.count ? headline(at, &queues).text : NULL);
    draw_footer(at, &body, 2, {turn_mark(TURN_TRAVELS), PHRASE("asked for")},
                {turn_mark(TURN_WAITS), PHRASE("lane waits")},
                {turn_mark(TURN_SERVED), PHRASE("served now")},
                {turn_mark(TURN_DONE), PHRASE("done")});
    if (queues.words.count == 0) {
        draw_notice(body, tr(at->phrases, "Lanes queue here when they make an atomic update."));
    } else {
        int path_rows = at->is_race || body.height < 5 ? 0 : body.height > 8 ? 2 : 1;
        draw_lane_path(at, take_top(&body, path_rows), &queues);
        draw_queues(at, body, &queues);
    }
    queues_free(&queues);
}

static Heights measure(const Scene *scene, int width)
{
    return headed_heights(scene, 4, scene->race.label ? RACER_ROWS : 8,
                          width > WIDE_PANE ? 20 : 13);
}

static bool narrate_turn(const ViewContext *at, const Queues *queues, Text *sentence)
{
    array_each (word, &queues->words) {
        const AtomicTurn *turn = word->turns + word->done;
        if (word->done == word->count || turn->state != TURN_SERVED)
            continue;
        say(sentence, tr(at->phrases, "Lane %d of %s finds %s in `%s`."), turn->lane,
            warp_text(at, access_issue(at, turn->access)->warp).text, found_text(at, turn).text,
            element_text(at, turn->access, turn->lane).text);
        int behind = 0;
        for (; turn < word->turns + word->count; turn++)
            behind += turn->state == TURN_WAITS;
        return behind == 0 || say(sentence,
                                  tr_count(at->phrases, behind, "%d lane waits behind it.",
                                           "%d lanes wait behind it."),
                                  behind);
    }
    return false;
}

static bool narrate_wait(const ViewContext *at, const Queues *queues, Text *sentence)
{
    int waiting = queues->lanes[TURN_WAITS], travelling = queues->lanes[TURN_TRAVELS];
    if (waiting > 0)
        return say(sentence,
                   tr_count(at->phrases, waiting, "%d lane waits while other requests are served.",
                            "%d lanes wait while other requests are served."),
                   waiting);
    return travelling > 0 && say(sentence,
                                 tr_count(at->phrases, travelling, "%d lane asks for a turn.",
                                          "%d lanes ask for a turn."),
                                 travelling);
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    Queues queues = queues_of(at);
    bool has_spoken = narrate_turn(at, &queues, sentence) || narrate_wait(at, &queues, sentence);
    queues_free(&queues);
    return has_spoken;
}

const View atomics_view = {
    .name = "atomics",
    .title = PHRASE("Atomics"),
    .least_width = 40,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_access_change,
};
