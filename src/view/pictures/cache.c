/* Which parts of the kernel's arrays each cache holds. A column is a stretch of an array, and a few
 * of its sectors are looked up to tell how much of it is there. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/arrays.h"
#include "view/query/progress.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum { LABEL_COLUMNS = 13, SAMPLES = 4, GAP = 2 };

static int64_t array_sectors(const ViewContext *at, const Array *array)
{
    return DIVIDE_UP(array->cells * array->cell_bytes, at->spec->sector_bytes);
}

typedef ARRAY(Address) Addresses;

static int compare_addresses(const void *left, const void *right)
{
    Address first = *(const Address *)left, second = *(const Address *)right;
    return (first > second) - (first < second);
}

/* The model's tags take a store when it issues, so the trace must tell which have yet to get to a
 * cache. The result is sorted; release it with array_free(). */
static Addresses stores_on_their_way(const ViewContext *at, int level)
{
    Addresses sectors = {0};
    int issued = access_count_at(at->trace, at->revealed);
    for (int i = MAXIMUM(0, issued - LATEST_ACCESSES); i < issued; i++) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        for (int j = 0; access->mode == MODE_WRITE && j < access->sector_count; j++) {
            const SectorRecord *sector = &access_sectors(at, access)[j];
            if (level <= sector->served_by && !has_come(at, sector->handled[level]))
                array_push(&sectors, sector->address);
        }
    }
    if (sectors.count > 0)
        qsort(sectors.items, (size_t)sectors.count, sizeof(Address), compare_addresses);
    return sectors;
}

static bool is_listed(const Addresses *sectors, Address address)
{
    return sectors->count > 0 && bsearch(&address, sectors->items, (size_t)sectors->count,
                                         sizeof(Address), compare_addresses);
}

/* One column, for `count` sectors from `first` on. The L1 is that of the watched SM. */
static void draw_stretch(const ViewContext *at, Pane cell, int level, Address first, int64_t count,
                         const Addresses *stores)
{
    assert(count > 0);
    const Gpu *gpu = system_gpu(at->system, at->trace->device);
    int samples = (int)MINIMUM(count, SAMPLES), held = 0, asked = 0, sent = 0;
    for (int i = 0; gpu && i < samples; i++) {
        Address address = first + (Address)(i * count / samples * at->spec->sector_bytes);
        Cycle arrival = gpu_cache_arrival(gpu, level, at->trace->sm, address);
        if (arrival == NEVER)
            continue;
        ++*(!has_come(at, arrival) ? &asked : is_listed(stores, address) ? &sent : &held);
    }
    if (asked + sent > held) {
        Mark mark = asked ? MARK_ASKED : MARK_SENT;
        pane_fill(cell, mark.style | STYLE_TINTED, mark.glyph);
        return;
    }
    pane_fill(cell, ROLE_IDLE | STYLE_TINTED, GLYPH_IDLE);
    draw_upright_bar(cell, (double)held / samples, ROLE_READ | STYLE_TINTED);
}

static void draw_contents(const ViewContext *at, Pane pane, const Array *array, int level)
{
    int64_t sectors = array_sectors(at, array);
    Address start = array->address - array->address % (Address)at->spec->sector_bytes;
    Addresses stores = stores_on_their_way(at, level);
    for (int i = 0; i < pane.width; i++) {
        int64_t first = i * sectors / pane.width,
                count = MAXIMUM(1, (i + 1) * sectors / pane.width - first);
        draw_stretch(at, pane_part(pane, 0, i, 1, pane.height), level,
                     start + (Address)(first * at->spec->sector_bytes), count, &stores);
    }
    array_free(&stores);
}

/* Whether it hits or misses is known only once L1 has looked. */
static Mark request_mark(const ViewContext *at, const AccessRecord *access,
                         const SectorRecord *sector)
{
    if (access_writes(at, access))
        return access_mark(true, has_come(at, sector->done));
    if (!has_come(at, sector->handled[0]))
        return MARK_ASKED;
    return sector->served_by ? (Mark){GLYPH_FAULT, ROLE_WARNING} : (Mark){GLYPH_DONE, ROLE_GOOD};
}

/* Points at the sectors of the latest access. */
static void draw_requests(const ViewContext *at, Pane row, const Array *array,
                          const AccessRecord *access)
{
    for (int i = 0; access && i < access->sector_count; i++) {
        const SectorRecord *sector = &access_sectors(at, access)[i];
        uint64_t place = (sector->address - array->address) / (uint64_t)at->spec->sector_bytes;
        if (place < (uint64_t)array_sectors(at, array))
            draw_mark(row, 0, (int)((int64_t)place * row.width / array_sectors(at, array)),
                      request_mark(at, access, sector));
    }
}

/* The counters take a lookup when its load issues. Those of the watched SM that are still to come
 * are taken off again. */
static ShortString hit_rate(const ViewContext *at, int level, int64_t hits, int64_t misses)
{
    int issued = access_count_at(at->trace, at->now);
    for (int i = MAXIMUM(0, issued - LATEST_ACCESSES); i < issued; i++) {
        const AccessRecord *access = &at->trace->accesses.items[i];
        for (int j = 0; access->mode != MODE_WRITE && j < access->sector_count; j++) {
            const SectorRecord *sector = &access_sectors(at, access)[j];
            if (level >= sector->first_lookup && level <= sector->served_by &&
                !has_come(at, sector->handled[level]))
                --*(level == sector->served_by ? &hits : &misses);
        }
    }
    if (hits < 0 || misses < 0 || hits + misses == 0)
        return short_format("–");
    return short_format("%d%%", percent_of((double)hits, (double)(hits + misses)));
}

static void draw_arrays(const ViewContext *at, Pane body, const Arrays *arrays)
{
    int levels = gpu_spec_cache_count(at->spec),
        height = CLAMP((body.height - 1) / MAXIMUM(1, levels), 1, 4), count = 0;
    int64_t total = 0;
    for (int i = 0; i < arrays->count; i++) {
        total += arrays->items[i].is_shared ? 0 : array_sectors(at, &arrays->items[i]);
        count += !arrays->items[i].is_shared;
    }
    for (int level = 0; level < levels; level++)
        pane_format(body, 2 + level * height, 0, ROLE_STRONG, "%s %s", level_text(at, level).text,
                    format_bytes(at->spec->caches[level].bytes).text);
    pane_text(body, 1, 0, ROLE_FAINT, tr(at->phrases, "last access"));
    /* Every array gets room for a name. The rest is shared out by size. */
    int least = MINIMUM(8, (body.width - LABEL_COLUMNS) / MAXIMUM(1, count) - GAP),
        room = body.width - LABEL_COLUMNS - count * (GAP + least) + GAP;
    const AccessRecord *access = shown_access(at, FAMILY_SECTORS);
    for (int i = 0, left = LABEL_COLUMNS; i < arrays->count; i++) {
        const Array *array = &arrays->items[i];
        if (array->is_shared)
            continue;
        int width = least + (int)(array_sectors(at, array) * room / total);
        int column = pane_clipped(body, 0, left, width, ROLE_CODE | STYLE_BOLD, array->name);
        ShortString size = format_bytes((uint64_t)(array->cells * array->cell_bytes));
        if (column + 1 + utf8_width(size.text) <= left + width)
            pane_text(body, 0, column + 1, ROLE_FAINT, size.text);
        draw_requests(at, pane_part(body, 1, left, width, 1), array, at->is_over ? NULL : access);
        for (int level = 0; level < levels; level++)
            draw_contents(at,
                          pane_part(body, 2 + level * height, left, width, MAXIMUM(1, height - 1)),
                          array, level);
        left += width + GAP;
    }
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    Counters sum = counters_so_far(at);
    ShortString headline = short_format(tr(at->phrases, "hits: L1 %s, L2 %s"),
                                        hit_rate(at, 0, sum.l1_hits, sum.l1_misses).text,
                                        hit_rate(at, 1, sum.l2_hits, sum.l2_misses).text);
    Pane body = draw_headed(at, pane, tr(at->phrases, "What the caches hold"), headline.text);
    draw_footer(at, &body, 2 + gpu_spec_cache_count(at->spec), {MARK_ASKED, PHRASE("asked for")},
                {{GLYPH_ACTIVE, ROLE_READ}, PHRASE("held")}, {MARK_IDLE, PHRASE("not held")},
                {{GLYPH_DONE, ROLE_GOOD}, PHRASE("L1 hit")},
                {{GLYPH_FAULT, ROLE_WARNING}, PHRASE("L1 miss")},
                {MARK_SENT, PHRASE("being written")}, {MARK_WRITE, PHRASE("written")});
    Arrays arrays = arrays_of(at);
    draw_arrays(at, body, &arrays);
}

static Heights measure(const Scene *scene, int width)
{
    int levels = gpu_spec_cache_count(context_of(scene)->spec),
        frame = 5 + (scene->race.label != NULL);
    return headed_heights(scene, 3 + levels, frame + levels,
                          frame + levels * (width > WIDE_PANE ? 4 : 2));
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    const AccessRecord *access = shown_access(at, FAMILY_SECTORS);
    if (!access || access_writes(at, access) || at->is_over || at->now > access_end(at, access))
        return false;
    int deepest = 0, count = 0;
    for (int i = 0; i < access->sector_count; i++)
        deepest = MAXIMUM(deepest, access_sectors(at, access)[i].served_by);
    for (int i = 0; i < access->sector_count; i++)
        count += access_sectors(at, access)[i].served_by == deepest;
    if (deepest == 0)
        return say(sentence, "%s",
                   tr(at->phrases, "The latest load finds all that it wants in L1."));
    return say(sentence, tr(at->phrases, "The latest load must go to %s for %d of its %d sectors."),
               level_text(at, deepest).text, count, access->sector_count);
}

const View cache_view = {
    .name = "cache",
    .title = PHRASE("Caches"),
    .least_width = 40,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_access_change,
};
