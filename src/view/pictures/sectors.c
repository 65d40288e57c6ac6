/* Coalescing: the sectors that one warp's access moves, and how much of each the lanes wanted.
 * Only sectors that move are drawn, so that 32 scattered
 * ones are as easy to count as 4 neighbours. */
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

enum { LABEL_COLUMNS = 6, LANE_ROWS = 3, SECTOR_CELLS = 8, MAX_CELL_WIDTH = 6 };

typedef struct SectorLayout {
    int cell_width, across;
    int cell_height, height; /* Of a sector's cells, and of those with their caption and gap. */
} SectorLayout;

/* The largest cells with which all the sectors fit, with captions if at all possible. */
static SectorLayout layout_for(int count, int per_line, int width, int height)
{
    for (int captions = 1; captions >= 0; captions--)
        for (int cell = MAX_CELL_WIDTH; cell >= 1; cell--) {
            int across = (width + 1) / (SECTOR_CELLS * cell + 1);
            if (across < MINIMUM(count, per_line) && cell > 1)
                continue;
            /* A row holds whole cache lines, so that a coalesced access looks like a full row. */
            across = MAXIMUM(1, across > per_line ? across / per_line * per_line : across);
            int each = MINIMUM(height / DIVIDE_UP(count, across), cell > 2 ? 5 : 4);
            if (each > captions || (cell == 1 && !captions))
                return (SectorLayout){.cell_width = cell,
                                      .across = across,
                                      .cell_height = MAXIMUM(1, each - 1 - (each > 2)),
                                      .height = MAXIMUM(1, each)};
        }
    return (SectorLayout){.cell_width = 1, .across = 1, .cell_height = 1, .height = 1};
}

static bool has_arrived(const ViewContext *at, const SectorRecord *sector)
{
    return has_come(at, sector->done);
}

static Mark word_mark(bool writes, bool has_arrived)
{
    Mark mark = access_mark(writes, has_arrived);
    return has_arrived ? (Mark){GLYPH_ACTIVE, mark.style} : mark;
}

/* A word is solid only once it has arrived. */
static void draw_word(const ViewContext *at, Pane cell, LaneMask lanes, Mark mark)
{
    bool is_solid = string_equal(mark.glyph, GLYPH_ACTIVE);
    Style style = lane_style(at, lanes, mark.style);
    /* Its last column parts it from the next word. */
    if (cell.width == 2 || cell.width > 3) {
        if (is_solid)
            pane_fill(pane_part(cell, 0, cell.width - 1, 1, cell.height), style | STYLE_TINTED,
                      "▌");
        cell.width--;
    }
    ShortString label =
        lanes && cell.width > 2 ? short_format("%d", __builtin_ctzll(lanes)) : (ShortString){""};
    if (is_solid) {
        draw_chip(cell, (Mark){GLYPH_ACTIVE, style}, label.text);
    } else {
        pane_fill(cell, style | STYLE_WASHED, " ");
        pane_centred(cell, (cell.height - 1) / 2, style | STYLE_WASHED | STYLE_BOLD,
                     short_format("%s%s", mark.glyph, label.text).text);
    }
    if (lanes)
        pane_set_target(cell, (Target){TARGET_LANE, __builtin_ctzll(lanes)});
}

/* Where a lane's bytes begin, from the start of its sector. Local memory interleaves the lanes. */
static int64_t place_in_sector(const ViewContext *at, const AccessRecord *access,
                               const SectorRecord *sector, int lane)
{
    Address address = access_lanes(at, access)[lane].address;
    if (access->space != SPACE_LOCAL)
        return (int64_t)(address - sector->address);
    int width = MAXIMUM(access->bytes, BANK_BYTES);
    return (lane * width + (int64_t)(address % (Address)width)) % at->spec->sector_bytes;
}

/* The lanes that want any of `bytes` bytes at offset `from` of the sector. */
static LaneMask lanes_in_range(const ViewContext *at, const AccessRecord *access,
                               const SectorRecord *sector, int from, int bytes)
{
    LaneMask lanes = 0;
    each_lane (lane, sector->lanes) {
        int64_t place = place_in_sector(at, access, sector, lane);
        if (place < from + bytes && place + access->bytes > from)
            lanes |= (LaneMask)1 << lane;
    }
    return lanes;
}

/* The level that a sector is on its way to, or coming back from. */
static ShortString whereabouts(const ViewContext *at, const SectorRecord *sector, bool is_store)
{
    if (has_arrived(at, sector))
        return short_format("%s", "");
    if (!is_store && at->now >= sector->leaves[sector->served_by])
        return short_format(GLYPH_BACK "%s", level_text(at, sector->served_by).text);
    int level = 0;
    while (level < sector->served_by && at->now > sector->handled[level])
        level++;
    return short_format(GLYPH_POINTER "%s", level_text(at, level).text);
}

/* The shortest form, for where "lanes 8-15" has no room. */
static ShortString lane_numbers(LaneMask lanes)
{
    int first = __builtin_ctzll(lanes), count = lane_count(lanes);
    if (count == 1)
        return short_format("%d", first);
    bool is_run = __builtin_clzll(lanes) == MAX_LANES - first - count;
    int second = __builtin_ctzll(lanes & (lanes - 1));
    return is_run ? short_format("%d-%d", first, first + count - 1)
                  : short_format("%d,%d%s", first, second, count > 2 ? GLYPH_MORE : "");
}

static void draw_caption(const ViewContext *at, Pane row, const AccessRecord *access,
                         const SectorRecord *sector)
{
    if (!sector->lanes)
        return;
    ShortString where = whereabouts(at, sector, access_writes(at, access));
    if (row.width < 3 * SECTOR_CELLS)
        where = (ShortString){""};
    int first = __builtin_ctzll(sector->lanes), room = row.width - utf8_width(where.text);
    ShortString lanes = lane_text(at, sector->lanes);
    if (row.width < 2 * SECTOR_CELLS || utf8_width(lanes.text) >= room)
        lanes = lane_numbers(sector->lanes);
    int end = pane_text(row, 0, 0, lane_style(at, sector->lanes, ROLE_FAINT), lanes.text);
    ShortString element = element_text(at, access, first);
    if (!*where.text && row.width >= 3 * SECTOR_CELLS &&
        end + 2 + utf8_width(element.text) <= row.width)
        pane_right(row, 0, row.width, ROLE_FAINT, "%s", element.text);
    pane_right(row, 0, row.width, ROLE_TEXT, "%s", where.text);
}

static void draw_sector(const ViewContext *at, Pane pane, SectorLayout layout,
                        const AccessRecord *access, int number)
{
    const SectorRecord *sector = &access_sectors(at, access)[number];
    int bytes = MAXIMUM(1, at->spec->sector_bytes / SECTOR_CELLS);
    /* Rows that touch are told apart by a chequered ground. */
    bool is_bare = layout.height == 1 && access->sector_count > layout.across &&
                   (number / layout.across + number % layout.across) % 2;
    Style ground = ROLE_WASTED | STYLE_BOLD | (is_bare ? 0 : STYLE_TINTED);
    for (int i = 0; i < SECTOR_CELLS; i++) {
        Pane cell =
            pane_part(pane, 0, i * layout.cell_width, layout.cell_width, layout.cell_height);
        uint64_t used = sector->used_bytes >> MINIMUM(i * bytes, 63) & ((UINT64_C(1) << bytes) - 1);
        pane_fill(cell, ground, " ");
        if (!used) {
            pane_text(cell, (cell.height - 1) / 2, (cell.width - 1) / 2, ground, GLYPH_IDLE);
            continue;
        }
        LaneMask lanes = lanes_in_range(at, access, sector, i * bytes, bytes);
        draw_word(at, cell, lanes, word_mark(access_writes(at, access), has_arrived(at, sector)));
    }
    pane_set_place(pane_part(pane, 0, 0, pane.width, layout.cell_height),
                   (Target){TARGET_SECTOR, number});
    if (layout.height > layout.cell_height)
        draw_caption(at, pane_part(pane, layout.cell_height, 0, pane.width, 1), access, sector);
}

static SectorLayout layout_in(const ViewContext *at, Pane pane, int count)
{
    assert(count > 0);
    return layout_for(count, MAXIMUM(1, at->spec->line_bytes / at->spec->sector_bytes), pane.width,
                      pane.height);
}

/* Where a sector's first cell lies. */
static Corner sector_corner(SectorLayout layout, int number)
{
    return (Corner){.row = number / layout.across * layout.height,
                    .column = number % layout.across * (SECTOR_CELLS * layout.cell_width + 1)};
}

/* Before any access: the start of memory, cut into sectors. */
static void draw_empty_sectors(const ViewContext *at, Pane pane)
{
    enum { LEAST_SECTORS = 4 };
    int bytes = at->spec->sector_bytes;
    pane_text(take_top(&pane, 1 + (pane.height > 5)), 0, 0, ROLE_FAINT,
              short_format(tr(at->phrases,
                              "Memory moves in whole sectors of %d bytes. None is asked for yet."),
                           bytes)
                  .text);
    SectorLayout layout = layout_in(at, pane, LEAST_SECTORS);
    for (int i = 0; i < pane.height / layout.height * layout.across; i++) {
        Corner corner = sector_corner(layout, i);
        Pane sector = pane_part(pane, corner.row, corner.column, SECTOR_CELLS * layout.cell_width,
                                layout.height);
        Pane words = take_top(&sector, layout.cell_height);
        pane_fill(words, ROLE_FAINT | STYLE_TINTED, " ");
        for (int word = 0; word < SECTOR_CELLS; word++)
            pane_centred(
                pane_part(words, 0, word * layout.cell_width, layout.cell_width, words.height),
                (words.height - 1) / 2, ROLE_FAINT | STYLE_TINTED, GLYPH_IDLE);
        pane_clipped(
            sector, 0, 0, sector.width, ROLE_FAINT,
            short_format(tr(at->phrases, "bytes %d-%d"), i * bytes, (i + 1) * bytes - 1).text);
    }
}

static void draw_sectors(const ViewContext *at, Pane pane, const AccessRecord *access)
{
    SectorLayout layout = layout_in(at, pane, access->sector_count);
    const SectorRecord *sectors = access_sectors(at, access);
    int width = SECTOR_CELLS * layout.cell_width,
        room = pane.height / layout.height * layout.across;
    int shown = access->sector_count <= room ? access->sector_count : MAXIMUM(0, room - 1);
    for (int i = 0; i < MINIMUM(shown + 1, access->sector_count); i++) {
        int row = sector_corner(layout, i).row, column = sector_corner(layout, i).column;
        if (i == shown) {
            pane_format(pane, row, column, ROLE_FIGURE, tr(at->phrases, "+%d more"),
                        access->sector_count - shown);
            break;
        }
        draw_sector(at, pane_part(pane, row, column, width, layout.height), layout, access, i);
        if (i + 1 < access->sector_count &&
            sectors[i + 1].address != sectors[i].address + (Address)at->spec->sector_bytes)
            pane_text(pane, row + layout.cell_height - 1, column + width, ROLE_FAINT, GLYPH_MORE);
    }
}

static int sector_of_lane(const ViewContext *at, const AccessRecord *access, int lane)
{
    for (int i = 0; i < access->sector_count; i++)
        if (has_lane(access_sectors(at, access)[i].lanes, lane))
            return i;
    return NONE;
}

/* Each lane has the mark of its word. Those of every other sector stand on a band. */
static void draw_lanes(const ViewContext *at, Pane pane, const AccessRecord *access)
{
    Pane lanes = pane_part(pane, 0, LABEL_COLUMNS, pane.width, 2);
    int pitch = lane_pitch(at, lanes.width);
    pane_text(pane, 0, 0, ROLE_FAINT, tr(at->phrases, "lane"));
    draw_lane_ruler(at, take_top(&lanes, 1), pitch);
    for (int i = 0; i < access->sector_count; i++) {
        const SectorRecord *sector = &access_sectors(at, access)[i];
        draw_lane_mask(at, lanes, pitch, sector->lanes,
                       word_mark(access_writes(at, access), has_arrived(at, sector)), 0, 0);
        each_lane (lane, i % 2 ? 0 : sector->lanes)
            pane_add_style(pane_part(lanes, 0, lane_column((int)lane, pitch), pitch, 1),
                           STYLE_TINTED);
    }
}

/* From the selected lane to its word. `pane` is the whole picture, and `sectors` the part of it
 * below the lanes. The way to a lower row leads down the margin. */
static void draw_lane_route(const ViewContext *at, Pane pane, Pane sectors,
                            const AccessRecord *access)
{
    int number = sector_of_lane(at, access, at->lane);
    SectorLayout layout = layout_in(at, sectors, access->sector_count);
    if (number == NONE || sector_corner(layout, number).row + layout.height > sectors.height)
        return;
    int64_t place = place_in_sector(at, access, &access_sectors(at, access)[number], at->lane);
    int cell = (int)CLAMP(place * SECTOR_CELLS / at->spec->sector_bytes, 0, SECTOR_CELLS - 1);
    int top = sectors.top - pane.top - 1, pitch = lane_pitch(at, sectors.width - LABEL_COLUMNS);
    Corner lane = {top, MARGIN + LABEL_COLUMNS + lane_column(at->lane, pitch)};
    Corner word = sector_corner(layout, number);
    word.row += top;
    word.column += MARGIN + cell * layout.cell_width;
    if (word.row == top) {
        draw_route(pane, (Corner[]){lane, word}, 2);
    } else if (layout.height > layout.cell_height + 1) {
        draw_route(pane, (Corner[]){lane, {top, 0}, {word.row, 0}, word}, 4);
    } else {
        /* Rows that touch leave no way in, so the route points along the word's row. */
        draw_route(pane, (Corner[]){lane, {top, 0}, {word.row, 0}}, 3);
        pane_text(pane, word.row + 1, 0, ROLE_SELECTION, "╰" GLYPH_POINTER);
    }
}

static void draw_lane_path(const ViewContext *at, Pane row, const AccessRecord *access)
{
    ShortString steps[4] = {short_format(tr(at->phrases, "lane %d"), at->lane),
                            short_format("%s", tr(at->phrases, "takes no part"))};
    int sector = sector_of_lane(at, access, at->lane);
    if (sector != NONE) {
        Address address = access_lanes(at, access)[at->lane].address;
        const Allocation *allocation = memory_find(system_memory(at->system), address);
        steps[1] = element_text(at, access, at->lane);
        steps[2] = short_format(tr(at->phrases, "byte %s"),
                                format_count((int64_t)(allocation ? address - allocation->address
                                                                  : address % WINDOW_BYTES))
                                    .text);
        steps[3] = access->sector_count == 1
                       ? short_format("%s", tr(at->phrases, "the one sector that moves"))
                       : short_format(tr(at->phrases, "sector %d of the %d that move"), sector + 1,
                                      access->sector_count);
    }
    draw_chain(row, steps, sector == NONE ? 2 : 4);
}

static int used_bytes(const ViewContext *at, const AccessRecord *access)
{
    int bytes = 0;
    for (int i = 0; i < access->sector_count; i++)
        bytes += __builtin_popcountll(access_sectors(at, access)[i].used_bytes);
    return bytes;
}

static void draw_use(const ViewContext *at, Pane row, const AccessRecord *access)
{
    int used = used_bytes(at, access), moved = access->sector_count * at->spec->sector_bytes;
    ShortString text =
        short_format(tr(at->phrases, "%s of %s bytes used: %d%%"), format_count(used).text,
                     format_count(moved).text, percent_of(used, moved));
    int width = CLAMP(row.width - 32, 0, 64);
    draw_squares(pane_part(row, 0, 0, width, 1), (double)used / moved, ROLE_GOOD,
                 (Mark){GLYPH_IDLE, ROLE_WASTED});
    pane_text(row, 0, width + 2, ROLE_GOOD | STYLE_BOLD, text.text);
}

/* The lanes give way to the sectors' captions and marks, by the run's worst case, so that the
 * layout holds still. */
static bool has_room_for_lanes(const ViewContext *at, Pane body)
{
    int most = MAXIMUM(1, costliest_access(at, FAMILY_SECTORS));
    SectorLayout without = layout_in(at, body, most);
    take_top(&body, LANE_ROWS);
    SectorLayout with = layout_in(at, body, most);
    return with.height > with.cell_height && with.cell_width >= MINIMUM(without.cell_width, 2);
}

static void draw_companion(const ViewContext *at, Pane row, const AccessRecord *access)
{
    if (!access)
        return;
    int start = pane_right(row, 0, row.width, ROLE_FIGURE, "%s",
                           sectors_text(at, access->sector_count, access->ideal_sectors).text);
    pane_clipped(row, 0, 0, start - 2, ROLE_TEXT,
                 short_format(tr(at->phrases, "Also: %s"), access_title(at, access).text).text);
}

/* Whether the warp has left the access behind, and gone on to shared memory. */
static bool is_outdated(const ViewContext *at, const AccessRecord *access)
{
    if (at->is_race || at->scene->line || !at->record || has_come(at, at->record->end) ||
        !has_come(at, access_end(at, access)))
        return false;
    const AccessRecord *latest = shown_access(at, FAMILY_BANKS);
    return latest && latest > access && !access_writes(at, latest);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    const AccessRecord *access = shown_access(at, FAMILY_SECTORS);
    bool has_moved_on = access && is_outdated(at, access);
    if (has_moved_on)
        access = NULL;
    ShortString title =
        access ? access_title(at, access) : short_format("%s", tr(at->phrases, "Memory"));
    ShortString headline =
        !access ? short_format(tr(at->phrases, "sectors of %d bytes"), at->spec->sector_bytes)
                : sectors_text(at, access->sector_count, access->ideal_sectors);
    Pane body = draw_headed_with_fact(at, pane, title.text, headline.text);
    bool writes = access && access_writes(at, access);
    draw_footer(at, &body, 6,
                {word_mark(writes, false), writes ? PHRASE("being written") : PHRASE("asked for")},
                {word_mark(writes, true), writes ? PHRASE("stored") : PHRASE("arrived")},
                {{GLYPH_IDLE, ROLE_WASTED | STYLE_TINTED}, PHRASE("moved but unused")},
                {{GLYPH_MORE, ROLE_FAINT}, PHRASE("gap in addresses")},
                {MARK_ROUTE, PHRASE("followed lane")});
    if (has_moved_on) {
        draw_notice(body, tr(at->phrases, "The warp reads shared memory, which has no sectors."));
        return;
    }
    if (!access) {
        draw_empty_sectors(at, body);
        return;
    }
    Pane companion = take_bottom(&body, !at->is_race && body.height > 6);
    Pane use = take_bottom(&body, body.height > 4);
    Pane path = take_top(&body, at->is_race || body.height < 5 ? 0 : body.height > 12 ? 2 : 1);
    if (!at->is_race && has_room_for_lanes(at, body)) {
        draw_lanes(at, take_top(&body, LANE_ROWS), access);
        draw_lane_route(at, pane, body, access);
    }
    draw_lane_path(at, path, access);
    draw_sectors(at, body, access);
    draw_use(at, use, access);
    draw_companion(at, companion, companion_access(at, access));
}

static Heights measure(const Scene *scene, int width)
{
    int lines = DIVIDE_UP(MAXIMUM(4, costliest_access(context_of(scene), FAMILY_SECTORS)), 4);
    return headed_heights(scene, 4,
                          scene->race.label ? RACER_ROWS
                          : lines > 2       ? 10
                                            : 8,
                          10 + MINIMUM(lines * (width > WIDE_PANE ? 5 : 3), 32));
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    const AccessRecord *access = shown_access(at, FAMILY_SECTORS);
    if (!access || at->is_over || at->now > access_end(at, access))
        return false;
    const IssueRecord *issue = access_issue(at, access);
    int count = access->sector_count, arrived = 0;
    if (issue->cycle == at->now)
        return say(sentence,
                   tr_count(at->phrases, count,
                            "The warp needs %d sector: %s bytes move, and %s are wanted.",
                            "The warp needs %d sectors: %s bytes move, and %s are wanted."),
                   count, format_count(count * at->spec->sector_bytes).text,
                   format_count(used_bytes(at, access)).text);
    for (int i = 0; i < count; i++)
        arrived += has_arrived(at, &access_sectors(at, access)[i]);
    if (access_writes(at, access))
        return say(
            sentence,
            tr(at->phrases, "Sectors written so far: %d of %d. A store does not hold up its warp."),
            arrived, count);
    if (arrived == count)
        return say(sentence, tr(at->phrases, "The last sector is back, %s cycles after %s asked."),
                   format_count(at->now - issue->cycle).text, warp_text(at, issue->warp).text);
    if (arrived)
        return say(
            sentence,
            tr(at->phrases, "Sectors back so far: %d of %d. The load is done only when all are."),
            arrived, count);
    return memory_view.narrate(scene, sentence);
}

const View sectors_view = {
    .name = "sectors",
    .title = PHRASE("Sectors"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_access_change,
};
