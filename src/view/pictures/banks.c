/* Shared memory's banks. A column is a bank and a row is a pass, so lanes that want different
 * words of one bank pile up, and the height of the pile is what the access costs. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/elements.h"
#include "view/query/warps.h"
#include "view/widgets/lane_mask.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum {
    LABEL_COLUMNS = 10,
    MAX_PITCH = 7,
    LANE_ROWS = 3 /* Their numbers, their states and a route. */
};

typedef struct Banks {
    const ViewContext *at;
    const AccessRecord *access; /* NULL before the first. */
    int pass;                   /* See current_pass(). */
    int count;
    int left, pitch; /* The column of bank 0, and the columns from one bank to the next. */
} Banks;

/* Consecutive words lie in consecutive banks, so a word's bank is its number modulo their count. */
static int first_word(const Banks *banks, int lane)
{
    return (int)(access_lanes(banks->at, banks->access)[lane].address % WINDOW_BYTES / BANK_BYTES);
}

/* More than one for a double or a vector. */
static int lane_words_wanted(const Banks *banks)
{
    return DIVIDE_UP(banks->access->bytes, BANK_BYTES);
}

/* Fills in the lanes that each bank serves in a pass, and returns how many banks work. */
static int banks_of_pass(const Banks *banks, int pass, LaneMask served[MAX_BANKS])
{
    int busy = 0;
    memset(served, 0, MAX_BANKS * sizeof *served);
    each_lane (lane, lanes_of_pass(banks->at, banks->access, pass))
        for (int i = 0; i < lane_words_wanted(banks); i++) {
            int bank = (first_word(banks, lane) + i) % banks->count;
            busy += !served[bank];
            served[bank] |= (LaneMask)1 << lane;
        }
    return busy;
}

static int bank_column(const Banks *banks, int bank)
{
    return banks->left + bank * banks->pitch;
}

static ShortString lanes_label(LaneMask lanes)
{
    return lane_count(lanes) > 1 ? short_format("×%d", lane_count(lanes))
                                 : short_format("%d", __builtin_ctzll(lanes));
}

/* The banks from `bank` on that the same lanes read, or that are free: room for a label. */
static int banks_spanned(const Banks *banks, const LaneMask *served, int bank, bool with_free)
{
    int end = bank + 1;
    while (end < banks->count && (served[end] == served[bank] || (with_free && !served[end])))
        end++;
    return end - bank + (with_free && end == banks->count);
}

/* Whether some lane's number, with `extra` columns, would run into the next. */
static bool is_crowded(const Banks *banks, const LaneMask *served, int extra)
{
    for (int bank = 0; bank < banks->count; bank++)
        if (served[bank] && (!bank || served[bank - 1] != served[bank]) &&
            banks_spanned(banks, served, bank, true) * banks->pitch <=
                utf8_width(lanes_label(served[bank]).text) + extra)
            return true;
    return false;
}

/* A lane's chip is its state's glyph and its number. Where neighbours leave no room for both, the
 * number stands on the state's colour, and the glyph once beside the pass. Where they leave none
 * even for that, the numbers alternate above and below the row. */
static void draw_pass(const Banks *banks, Pane pane, int pass)
{
    LaneMask served[MAX_BANKS];
    banks_of_pass(banks, pass, served);
    bool crowded = is_crowded(banks, served, 0), staggered = crowded && pane.height >= 3;
    bool is_tight = !crowded && is_crowded(banks, served, 1);
    int middle = (pane.height - 1) / 2;
    Mark state = pass_mark(banks->pass, pass);
    if (banks->left)
        pane_format(pane, middle, 0, pass == banks->pass ? ROLE_CURRENT_LINE : ROLE_FAINT,
                    tr(banks->at->phrases, "pass %d"), pass + 1);
    if (banks->left && staggered)
        pane_text(pane, middle - 1, 0, ROLE_FAINT, tr(banks->at->phrases, "lane"));
    if (is_tight)
        draw_mark(pane, middle, banks->left - 2, state);
    for (int bank = 0; bank < banks->count; bank++)
        if (!served[bank])
            draw_mark(pane, middle,
                      bank_column(banks, bank) + (banks->pitch - 1) / 2 * (banks->pitch > 3),
                      MARK_IDLE);
    for (int bank = 0; bank < banks->count;
         bank += served[bank] ? banks_spanned(banks, served, bank, false) : 1) {
        if (!served[bank])
            continue;
        ShortString label = lanes_label(served[bank]);
        Mark mark = {state.glyph, lane_style(banks->at, served[bank], state.style)};
        int column = bank_column(banks, bank);
        int width = MAXIMUM(1, banks_spanned(banks, served, bank, false) * banks->pitch - 1);
        if (!crowded)
            width = MAXIMUM(width, MAXIMUM(utf8_width(label.text), 2 * !is_tight) + !is_tight);
        Pane chip =
            pane_part(pane, staggered ? middle : 0, column, width, staggered ? 1 : pane.height);
        if (is_tight && banks->left) {
            Style ground = (mark.style & STYLE_ROLE) | STYLE_BOLD |
                           (pass == banks->pass ? STYLE_FILLED : STYLE_WASHED);
            pane_fill(chip, ground, " ");
            pane_right(chip, middle, width, ground, "%s", label.text);
        } else {
            draw_chip(chip, mark, crowded ? "" : label.text);
        }
        if (staggered)
            pane_text(pane, middle + (bank % 2 ? 1 : -1), column, mark.style & STYLE_ROLE,
                      label.text);
        pane_set_target(chip, (Target){TARGET_LANE, __builtin_ctzll(served[bank])});
    }
}

/* Says how many passes lie above `top`, in a gap between its lanes or else beside its label. */
static void draw_hidden_passes(const Banks *banks, Pane row, int top)
{
    enum { CHIP_COLUMNS = 4 };
    int hidden = banks->access->passes - top - 1;
    ShortString more = short_format(
        tr_count(banks->at->phrases, hidden, "%d more pass", "%d more passes"), hidden);
    Style style = ROLE_WAITING | STYLE_BOLD;
    LaneMask served[MAX_BANKS];
    banks_of_pass(banks, top, served);
    int from = banks->left, width = utf8_width(more.text) + 4;
    for (int bank = 0; bank <= banks->count; bank++) {
        if (bank < banks->count && !served[bank])
            continue;
        int column = bank_column(banks, bank);
        if (column - from >= width && (from > banks->left || bank > banks->count / 2)) {
            pane_format(row, 0, from > banks->left ? from : column - width, style,
                        " " GLYPH_UP " %s ", more.text);
            return;
        }
        from = column + CHIP_COLUMNS;
    }
    pane_right(row, 0, banks->left, style, GLYPH_UP "%d", hidden);
}

/* The words that a lone pass reads, above the lanes that want them, in as many rows as it takes to
 * keep the numbers apart. */
static void draw_wanted_words(const Banks *banks, Pane above)
{
    LaneMask served[MAX_BANKS];
    banks_of_pass(banks, 0, served);
    int rows = 1;
    each_lane (lane, access_issue(banks->at, banks->access)->executed) {
        int digits = utf8_width(short_format("%d", first_word(banks, (int)lane)).text);
        rows = MAXIMUM(rows, MAXIMUM(2, digits / banks->pitch + 1));
    }
    if (above.height < rows)
        return;
    Pane pane = pane_part(above, MAXIMUM(0, above.height - rows - 1), 0, above.width, rows);
    if (banks->left)
        pane_text(pane, 0, 0, ROLE_FAINT, tr(banks->at->phrases, "word"));
    for (int bank = 0; bank < banks->count; bank++) {
        int word = served[bank] ? first_word(banks, __builtin_ctzll(served[bank])) : NONE;
        ShortString number = short_format("%d", word);
        if (word != NONE && word % banks->count == bank)
            pane_text(pane, bank % rows,
                      MINIMUM(bank_column(banks, bank), pane.width - utf8_width(number.text)),
                      lane_style(banks->at, served[bank], ROLE_TEXT), number.text);
    }
}

/* Which passes a pane shows, and how large. */
typedef struct Pile {
    int first, shown;
    int pitch, height; /* In rows: from one pass to the next, and of a pass. */
} Pile;

/* Pass 1 lies on the banks. A pile that is too high slides down as it is served. */
static Pile pile_in(const Banks *banks, Pane pane)
{
    int passes = banks->access->passes;
    assert(passes > 0);
    Pile pile = {.shown = MINIMUM(passes, pane.height),
                 .pitch = CLAMP(pane.height / passes, 1, banks->pitch > 2 ? 4 : 3)};
    pile.height = banks->pitch > 2 ? MAXIMUM(1, pile.pitch - 1) : pile.pitch;
    /* With room, the pass just served stays in sight under the current one. */
    if (banks->pass < passes)
        pile.first = CLAMP(banks->pass - (pile.shown > 2), 0, passes - pile.shown);
    return pile;
}

static int pass_row(Pile pile, Pane pane, int pass)
{
    return pane.height - (pass - pile.first) * pile.pitch - pile.height;
}

static void draw_pile(const Banks *banks, Pane pane)
{
    Pile pile = pile_in(banks, pane);
    int end = pile.first + pile.shown;
    for (int pass = pile.first; pass < end; pass++)
        draw_pass(banks, pane_part(pane, pass_row(pile, pane, pass), 0, pane.width, pile.height),
                  pass);
    if (banks->access->passes == 1 && banks->pitch == 2)
        draw_wanted_words(banks, pane_part(pane, 0, 0, pane.width, pane.height - pile.height));
    if (pile.shown > 0 && end < banks->access->passes)
        draw_hidden_passes(banks, pane, end - 1);
}

/* The warp's lanes above the banks, and a route from the selected one to its bank's queue. `pane`
 * holds their rows and those of the pile, which is drawn over the route. */
static void draw_lanes(const Banks *banks, Pane pane)
{
    const ViewContext *at = banks->at;
    Pane lanes = pane_part(pane, 0, banks->left, pane.width, LANE_ROWS);
    int pitch = MINIMUM(banks->pitch, lane_pitch(at, lanes.width + 1));
    if (banks->left)
        pane_text(pane, 0, 0, ROLE_FAINT, tr(at->phrases, "lane"));
    draw_lane_ruler(at, take_top(&lanes, 1), pitch);
    for (int pass = 0; pass < banks->access->passes; pass++)
        draw_lane_mask(at, pane_part(lanes, 0, 0, lanes.width, 1), pitch,
                       lanes_of_pass(at, banks->access, pass), pass_mark(banks->pass, pass), 0, 0);
    if (!has_lane(access_issue(at, banks->access)->executed, at->lane))
        return;
    int column = bank_column(banks, first_word(banks, at->lane) % banks->count);
    Pane below = pane_part(pane, LANE_ROWS, 0, pane.width, pane.height);
    Pile pile = pile_in(banks, below);
    int end = LANE_ROWS - 1 + pass_row(pile, below, pile.first + pile.shown - 1);
    draw_route(pane,
               (Corner[]){{LANE_ROWS - 1, banks->left + lane_column(at->lane, pitch)},
                          {LANE_ROWS - 1, column},
                          {end, column}},
               3);
}

/* The banks are a band with their numbers in it, lit where they hand out a word. */
static void draw_band(const Banks *banks, Pane row)
{
    const ViewContext *at = banks->at;
    LaneMask served[MAX_BANKS] = {0};
    if (banks->access && banks->pass != NONE)
        banks_of_pass(banks, banks->pass, served);
    if (banks->left)
        pane_text(row, 0, 0, ROLE_STRONG, tr(at->phrases, "bank"));
    int step = banks->pitch > 2 ? 1 : 4 / banks->pitch;
    for (int bank = 0; bank < banks->count; bank += step)
        pane_format(row, 0, bank_column(banks, bank) + (banks->pitch > 3) * (banks->pitch - 2) / 2,
                    ROLE_TEXT, "%d", bank);
    for (int bank = 0; bank < banks->count; bank++) {
        Pane cell = pane_part(row, 0, bank_column(banks, bank), banks->pitch, 1);
        Style style = at->scene->highlights.banks >> bank & 1 ? ROLE_HIGHLIGHT | STYLE_FILLED
                      : served[bank] ? ROLE_ACTIVE | STYLE_FILLED | STYLE_BOLD
                                     : ROLE_BORDER | STYLE_FILLED;
        pane_set_style(cell, style);
        pane_set_target(cell, (Target){TARGET_BANK, bank});
    }
}

static LaneMask lanes_wanting(const Banks *banks, int word)
{
    LaneMask lanes = 0;
    each_lane (lane, banks->access ? access_issue(banks->at, banks->access)->executed : 0)
        if (word >= first_word(banks, lane) &&
            word < first_word(banks, lane) + lane_words_wanted(banks))
            lanes |= (LaneMask)1 << lane;
    return lanes;
}

/* Draws the word if it is of the kind asked for. The wanted ones come in a second round, so that a
 * wide number of a neighbour cannot cover them. */
static void draw_word(const Banks *banks, Pane pane, int row, int word, bool wanted_only)
{
    LaneMask lanes = lanes_wanting(banks, word);
    ShortString number = short_format("%d", word);
    int column = bank_column(banks, word % banks->count);
    if (wanted_only != (lanes != 0))
        return;
    if (lanes) {
        Mark mark = pass_mark(banks->pass,
                              access_lanes(banks->at, banks->access)[__builtin_ctzll(lanes)].pass);
        Style style = lane_style(banks->at, lanes, mark.style & STYLE_ROLE) | STYLE_BOLD;
        if (utf8_width(number.text) < banks->pitch)
            pane_format(pane, row, column, style | STYLE_UNDERLINED, "%*d", banks->pitch - 1, word);
        else
            pane_text(pane, row, column, style, mark.glyph);
    } else if (utf8_width(number.text) < banks->pitch && banks->pitch > 2) {
        pane_format(pane, row, column, ROLE_IDLE, "%*d", banks->pitch - 1, word);
    } else if (banks->access) {
        pane_text(pane, row, column, ROLE_IDLE, GLYPH_HELD);
    } else if (word % 4 == 0 && utf8_width(number.text) < 4 * banks->pitch) {
        pane_text(pane, row, column, ROLE_FAINT, number.text);
    }
}

/* Memory itself, beneath the banks that hold it: word after word, wrapping around. */
static void draw_words(const Banks *banks, Pane pane)
{
    const ViewContext *at = banks->at;
    int first = 0;
    if (banks->access && has_lane(access_issue(at, banks->access)->executed, at->lane))
        first = first_word(banks, at->lane) / banks->count / MAXIMUM(1, pane.height) * pane.height;
    int start = first * banks->count, end = start + pane.height * banks->count;
    bool wants_others = false;
    each_lane (lane, banks->access ? access_issue(at, banks->access)->executed : 0)
        wants_others |= first_word(banks, lane) < start || first_word(banks, lane) >= end;
    if (wants_others)
        pane_text(pane, pane.height - 1, bank_column(banks, banks->count) - 1, ROLE_FAINT,
                  GLYPH_MORE);
    for (int row = 0; row < pane.height; row++, start += banks->count) {
        /* A row whose numbers are too wide for their banks says which they are. */
        ShortString last = short_format("%d", start + banks->count - 1);
        if (banks->left && banks->access && utf8_width(last.text) >= banks->pitch)
            pane_clipped(pane, row, 0, banks->left - 1, ROLE_FAINT,
                         short_format("%d-%s", start, last.text).text);
        else if (banks->left && row == 0)
            pane_text(pane, 0, 0, ROLE_FAINT, tr(at->phrases, "words"));
        for (int i = 0; i < 2 * banks->count; i++)
            draw_word(banks, pane, row, start + i % banks->count, i >= banks->count);
    }
}

/* The selected lane's way from its element to its pass, step by step. */
static void draw_lane_path(const Banks *banks, Pane row)
{
    const ViewContext *at = banks->at;
    ShortString steps[5] = {short_format(tr(at->phrases, "lane %d"), at->lane)};
    if (!has_lane(access_issue(at, banks->access)->executed, at->lane)) {
        steps[1] = short_format("%s", tr(at->phrases, "takes no part"));
        draw_chain(row, steps, 2);
        return;
    }
    int word = first_word(banks, at->lane), more = lane_words_wanted(banks) - 1,
        bank = word % banks->count;
    steps[1] = element_text(at, banks->access, at->lane);
    steps[2] = more ? short_format(tr(at->phrases, "words %d-%d"), word, word + more)
                    : short_format(tr(at->phrases, "word %d"), word);
    steps[3] =
        more ? short_format(tr(at->phrases, "banks %d-%d"), bank, (bank + more) % banks->count)
             : short_format(tr(at->phrases, "%d mod %d = bank %d"), word, banks->count, bank);
    steps[4] = short_format(tr(at->phrases, "pass %d"),
                            access_lanes(at, banks->access)[at->lane].pass + 1);
    draw_chain(row, steps, COUNT_OF(steps));
}

/* The labels at the left go first, so that every bank keeps a column. */
static Banks banks_of(const ViewContext *at, int width)
{
    Banks banks = {.at = at,
                   .access = shown_access(at, FAMILY_BANKS),
                   .pass = NONE,
                   .count = CLAMP(at->spec->banks, 1, MAX_BANKS)};
    banks.left = width - LABEL_COLUMNS >= banks.count ? LABEL_COLUMNS : 0;
    banks.pitch = CLAMP((width - banks.left + 1) / banks.count, 1, MAX_PITCH);
    if (banks.access)
        banks.pass = current_pass(at, banks.access);
    return banks;
}

static ShortString headline(const Banks *banks)
{
    const Phrases *phrases = banks->at->phrases;
    if (!banks->access)
        return short_format(tr(phrases, "%d banks"), banks->count);
    int passes = banks->access->passes;
    if (banks->pass == NONE || banks->pass == passes || banks->at->is_race)
        return passes_text(banks->at, passes, banks->access->ideal_passes);
    return short_format(tr(phrases, "pass %d of %d"), banks->pass + 1, passes);
}

/* The first lanes that a pass serves with one word; none if there is no broadcast. */
static LaneMask sharing_lanes(const Banks *banks)
{
    for (int pass = 0; banks->access && pass < banks->access->passes; pass++) {
        LaneMask served[MAX_BANKS];
        banks_of_pass(banks, pass, served);
        for (int bank = 0; bank < banks->count; bank++)
            if (lane_count(served[bank]) > 1)
                return served[bank];
    }
    return 0;
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Banks banks = banks_of(at, pane.width - MARGIN - 1);
    ShortString title = banks.access ? access_title(at, banks.access)
                                     : short_format("%s", tr(at->phrases, "Shared memory"));
    Pane body = draw_headed_with_fact(at, pane, title.text, headline(&banks).text);
    LaneMask sharing = sharing_lanes(&banks);
    ShortString sharers = short_format("×%d", lane_count(sharing));
    draw_footer(at, &body, 5, {MARK_WAITING, PHRASE("lane waits")},
                {MARK_ACTIVE, PHRASE("served now")}, {MARK_DONE, PHRASE("done")},
                {MARK_IDLE, PHRASE("idle bank")},
                {{GLYPH_HELD, ROLE_IDLE}, banks.pitch > 2 ? PHRASE("word") : NULL},
                {{sharers.text, ROLE_TEXT}, sharing ? PHRASE("lanes share a word") : NULL},
                {MARK_ROUTE, PHRASE("followed lane")});
    if (!at->is_race && body.height > 3) {
        Pane path = take_top(&body, body.height > 12 ? 2 : 1);
        if (banks.access)
            draw_lane_path(&banks, path);
    }
    if (!banks.access) {
        Pane notice = take_top(&body, body.height / 3);
        draw_notice(notice, tr(at->phrases, "Each word of shared memory lies in one bank."));
        draw_band(&banks, take_top(&body, 1));
        draw_words(&banks, body);
        return;
    }
    /* The words get what the run's highest pile leaves, so that the banks stay in one row. */
    int highest = costliest_access(at, FAMILY_BANKS), pile = highest * 3 + LANE_ROWS;
    int word_rows =
        body.height > 9 && banks.pitch > 2 ? CLAMP(body.height - 1 - pile, body.height / 4, 8) : 0;
    draw_words(&banks, take_bottom(&body, word_rows));
    draw_band(&banks, take_bottom(&body, 1));
    /* A lone pass between narrow banks needs rows for its words and its numbers. */
    int least = banks.access->passes == 1 && banks.pitch == 2 ? MAXIMUM(highest, 5) : highest;
    if (!at->is_race && body.height >= least + LANE_ROWS) {
        draw_lanes(&banks, body);
        take_top(&body, LANE_ROWS);
    }
    draw_pile(&banks, body);
}

static Heights measure(const Scene *scene, int width)
{
    int passes = costliest_access(context_of(scene), FAMILY_BANKS);
    /* The same for all small piles, so that the height gives no answer away. */
    int most = width > WIDE_PANE ? CLAMP(4 * passes + 11, 24, 46) : CLAMP(passes + 8, 13, 40);
    return headed_heights(scene, 4, scene->race.label ? RACER_ROWS : 9, most);
}

/* The shared accesses that were issued after the one on show, and so wait behind it. */
static int warps_in_line(const Banks *banks)
{
    const Trace *trace = banks->at->trace;
    int waiting = 0;
    for (int i = access_count_at(trace, banks->at->now) - 1;
         i >= 0 && &trace->accesses.items[i] > banks->access; i--)
        waiting += access_is_of(&trace->accesses.items[i], FAMILY_BANKS);
    return waiting;
}

static bool narrate_pass(const Banks *banks, Text *sentence)
{
    const ViewContext *at = banks->at;
    LaneMask served[MAX_BANKS], lanes = lanes_of_pass(at, banks->access, banks->pass), later = 0;
    int busy = banks_of_pass(banks, banks->pass, served), idle = banks->count - busy;
    for (int pass = banks->pass + 1; pass < banks->access->passes; pass++)
        later |= lanes_of_pass(at, banks->access, pass);
    if (lane_count(lanes) > 1 && busy <= lane_words_wanted(banks))
        say(sentence, tr(at->phrases, "Pass %d broadcasts one word to %s."), banks->pass + 1,
            lane_text(at, lanes).text);
    else
        say(sentence, tr(at->phrases, "Pass %d of %d serves %s."), banks->pass + 1,
            banks->access->passes, lane_text(at, lanes).text);
    if (later && idle > 1)
        say(sentence,
            tr_count(at->phrases, lane_count(later), "%d lane waits while %d banks stand idle.",
                     "%d lanes wait while %d banks stand idle."),
            lane_count(later), idle);
    else if (!idle)
        say(sentence, "%s", tr(at->phrases, "Every bank is busy."));
    if (warps_in_line(banks) && !at->is_race)
        say(sentence,
            tr_count(at->phrases, warps_in_line(banks), "%d more access stands in line.",
                     "%d more accesses stand in line."),
            warps_in_line(banks));
    return true;
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    Banks banks = banks_of(at, 0);
    if (!banks.access || at->is_over)
        return false;
    const IssueRecord *issue = access_issue(at, banks.access);
    int passes = banks.access->passes;
    if (banks.pass == NONE)
        return say(sentence,
                   tr_count(at->phrases, passes,
                            "%s goes to the banks with a request that needs %d pass.",
                            "%s goes to the banks with a request that needs %d passes."),
                   warp_text(at, issue->warp).text, passes);
    if (banks.pass < passes)
        return narrate_pass(&banks, sentence);
    /* A store has no values to wait for, and a warp that issues has newer news. */
    if (at->now >= issue->done || access_writes(at, banks.access) ||
        latest_issue(at, issue->warp)->cycle == at->now)
        return false;
    return say(sentence,
               tr_count(at->phrases, issue->done - at->now,
                        "The banks are done. The values reach %s in %s cycle.",
                        "The banks are done. The values reach %s in %s cycles."),
               warp_text(at, issue->warp).text, format_count(issue->done - at->now).text);
}

const View banks_view = {
    .name = "banks",
    .title = PHRASE("Banks"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_access_change,
};
