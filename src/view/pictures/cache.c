/* Which parts of the kernel's arrays each cache holds. A column is a stretch of an array, and a few
 * of its sectors are looked up to tell how much of it is there. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/access.h"
#include "view/query/arrays.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum { LABEL_COLUMNS = 13, SAMPLES = 4, GAP = 2 };

static int64_t array_sectors(const ViewContext *at, const Array *array)
{
    return DIVIDE_UP(array->cells * array->cell_bytes, at->spec->sector_bytes);
}

/* Of `count` sectors from `first` on. The L1 is that of the watched SM. */
static double held_share(const ViewContext *at, const Array *array, int level, int64_t first,
                         int64_t count)
{
    assert(count > 0);
    const Gpu *gpu = system_gpu(at->system, at->trace->device);
    int samples = (int)MINIMUM(count, SAMPLES), held = 0;
    for (int i = 0; gpu && i < samples; i++)
        held += gpu_cache_holds(
            gpu, level, at->trace->sm,
            array->address + (Address)((first + i * count / samples) * at->spec->sector_bytes));
    return (double)held / samples;
}

static void draw_contents(const ViewContext *at, Pane pane, const Array *array, int level)
{
    int64_t sectors = array_sectors(at, array);
    for (int i = 0; i < pane.width; i++) {
        int64_t first = i * sectors / pane.width,
                count = MAXIMUM(1, (i + 1) * sectors / pane.width - first);
        double share = held_share(at, array, level, first, count);
        Pane cell = pane_part(pane, 0, i, 1, pane.height);
        pane_fill(cell, ROLE_IDLE | STYLE_TINTED, GLYPH_IDLE);
        draw_upright_bar(cell, share, series_role(level) | STYLE_TINTED);
    }
}

/* Points at the sectors of the latest access, with the level that had each. */
static void draw_requests(const ViewContext *at, Pane row, const Array *array,
                          const AccessRecord *access)
{
    for (int i = 0; access && i < access->sector_count; i++) {
        const SectorRecord *sector = &access_sectors(at, access)[i];
        uint64_t place = (sector->address - array->address) / (uint64_t)at->spec->sector_bytes;
        if (place < (uint64_t)array_sectors(at, array))
            draw_mark(row, 0, (int)((int64_t)place * row.width / array_sectors(at, array)),
                      access_writes(at, access) ? MARK_WRITE
                      : sector->served_by       ? (Mark){GLYPH_FAULT, ROLE_WARNING}
                                                : (Mark){GLYPH_DONE, ROLE_GOOD});
    }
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
    pane_text(body, 1, 0, ROLE_FAINT, tr(at->phrases, "asked for"));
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
    ShortString headline =
        short_format(tr(at->phrases, "hits: L1 %d%%, L2 %d%%"),
                     percent_of((double)sum.l1_hits, (double)(sum.l1_hits + sum.l1_misses)),
                     percent_of((double)sum.l2_hits, (double)(sum.l2_hits + sum.l2_misses)));
    Pane body = draw_headed(at, pane, tr(at->phrases, "What the caches hold"), headline.text);
    draw_footer(at, &body, 2 + gpu_spec_cache_count(at->spec),
                {{GLYPH_ACTIVE, ROLE_SERIES_0}, PHRASE("held")},
                {{"▄", ROLE_SERIES_0}, PHRASE("partly held")}, {MARK_IDLE, PHRASE("not held")},
                {{GLYPH_DONE, ROLE_GOOD}, PHRASE("L1 hit")},
                {{GLYPH_FAULT, ROLE_WARNING}, PHRASE("L1 miss")}, {MARK_WRITE, PHRASE("store")});
    Arrays arrays = arrays_of(at);
    draw_arrays(at, body, &arrays);
}

static Heights measure(const Scene *scene, int width)
{
    int levels = gpu_spec_cache_count(context_of(scene)->spec),
        frame = 4 + (scene->race.label != NULL);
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
    .next_change = next_issue,
};
