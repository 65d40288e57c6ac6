/* An SM's four resources, each cut into what one block takes. The one that runs out first decides
 * how many blocks fit. */
#include "base/numbers.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/cpu_words.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum { LABEL_COLUMNS = 14, NOTE_COLUMNS = 30, SHORT_NOTE_COLUMNS = 12 };

#define MARK_ROOM ((Mark){GLYPH_EMPTY, ROLE_ACTIVE})

typedef struct SmResource {
    const char *label;
    int total, each;
} SmResource;

static SmResource resource_of(const ViewContext *at, OccupancyLimit limit)
{
    const Occupancy *occupancy = &at->whole_run->occupancy;
    switch (limit) {
    case LIMIT_THREADS:
        return (SmResource){.label = PHRASE("warps"),
                            .total = at->spec->max_warps_per_sm,
                            .each = occupancy->block_warps};
    case LIMIT_BLOCKS:
        return (SmResource){
            .label = PHRASE("block slots"), .total = at->spec->max_blocks_per_sm, .each = 1};
    case LIMIT_REGISTERS:
        return (SmResource){.label = PHRASE("registers"),
                            .total = at->spec->registers_per_sm,
                            .each = occupancy->block_registers};
    default:
        return (SmResource){.label = PHRASE("shared bytes"),
                            .total = at->spec->shared_per_sm,
                            .each = occupancy->block_shared};
    }
}

static int resident_blocks(const ViewContext *at)
{
    int blocks = 0;
    array_each (block, &at->trace->blocks)
        blocks += block->sm == at->trace->sm && block->launch == at->launch->id &&
                  is_between(at->now, block->start, block->end);
    return at->is_over ? 0 : blocks;
}

/* The block whose share holds the middle of this column. */
static int64_t block_at(SmResource resource, int column, int width)
{
    return resource.each ? (int64_t)((column + 0.5) * resource.total / width / resource.each)
                         : INT32_MAX;
}

static void draw_resource(const ViewContext *at, Pane pane, OccupancyLimit limit, int resident)
{
    const Occupancy *occupancy = &at->whole_run->occupancy;
    SmResource resource = resource_of(at, limit);
    bool is_hidden = at->scene->hide_outcome;
    bool is_limit = !is_hidden && occupancy->blocks_allowed[limit] == occupancy->blocks_per_sm;
    int row = (pane.height - 1) / 2, notes = pane.width >= 70 ? NOTE_COLUMNS : SHORT_NOTE_COLUMNS;
    pane_text(pane, row, 0, is_limit ? ROLE_FIGURE : ROLE_TEXT, tr(at->phrases, resource.label));
    Pane bar = pane_part(pane, 0, LABEL_COLUMNS, pane.width - LABEL_COLUMNS - notes, pane.height);
    for (int i = 0; i < bar.width; i++) {
        int64_t block = block_at(resource, i, bar.width);
        Mark mark = block < resident ? MARK_ACTIVE : MARK_ROOM;
        /* A gap parts each block from the next, unless that would leave nothing of it. */
        if (block_at(resource, i + 1, bar.width) != block)
            mark.glyph = block < resident                                         ? "▌"
                         : i > 0 && block_at(resource, i - 1, bar.width) == block ? " "
                                                                                  : mark.glyph;
        if (is_hidden || block >= occupancy->blocks_per_sm)
            mark = MARK_IDLE;
        pane_fill(pane_part(bar, 0, i, 1, bar.height), mark.style, mark.glyph);
    }
    if (notes == NOTE_COLUMNS)
        pane_right(pane, row, pane.width - SHORT_NOTE_COLUMNS, ROLE_FAINT, "%s / %s",
                   format_count(resource.total).text, format_count(resource.each).text);
    if (!is_hidden && resource.each)
        pane_format(pane, row, pane.width - SHORT_NOTE_COLUMNS + 1,
                    is_limit ? ROLE_FIGURE : ROLE_TEXT, GLYPH_POINTER " %d%s",
                    occupancy->blocks_allowed[limit],
                    is_limit ? short_format(" %s", tr(at->phrases, "limit")).text : "");
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    if (!at->whole_run || is_cpu(at->spec)) {
        draw_notice(draw_title(at, pane, tr(at->phrases, "Occupancy"), NULL),
                    tr(at->phrases, at->whole_run ? PHRASE("A CPU has no occupancy.")
                                                  : PHRASE("This run has no kernel.")));
        return;
    }
    const Occupancy *occupancy = &at->whole_run->occupancy;
    ShortString title =
        short_format(tr(at->phrases, "%d threads × %d registers"),
                     (int)dim3_volume(at->launch->block), at->launch->kernel->thread_registers);
    ShortString headline =
        short_format(tr(at->phrases, "occupancy %d%%: %d of %d warps"),
                     percent_of(occupancy->warps_per_sm, at->spec->max_warps_per_sm),
                     occupancy->warps_per_sm, at->spec->max_warps_per_sm);
    Pane body = draw_headed(at, pane, title.text, headline.text);
    draw_footer(at, &body, LIMIT_COUNT, {MARK_ACTIVE, PHRASE("a block, running")},
                {MARK_ROOM, PHRASE("room for a block")}, {MARK_IDLE, PHRASE("left over")});
    if (at->spec->shared_reserved && body.height > LIMIT_COUNT)
        pane_clipped(
            take_bottom(&body, 1), 0, 0, body.width, ROLE_FAINT,
            short_format(tr(at->phrases, "CUDA itself keeps %s shared bytes of every block."),
                         format_count(at->spec->shared_reserved).text)
                .text);
    if (body.height > LIMIT_COUNT && body.width >= 70)
        pane_right(take_top(&body, 1), 0, body.width - 3, ROLE_FAINT, "%s",
                   tr(at->phrases, "an SM has / a block takes ▸ blocks"));
    int height = CLAMP(body.height / LIMIT_COUNT, 1, 4), resident = resident_blocks(at);
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        draw_resource(at, pane_part(body, limit * height, 0, body.width, MAXIMUM(1, height - 1)),
                      (OccupancyLimit)limit, resident);
}

static Heights measure(const Scene *scene, int width)
{
    int note = context_of(scene)->spec->shared_reserved > 0;
    return headed_heights(scene, 2 + LIMIT_COUNT, 3 + note + LIMIT_COUNT,
                          4 + note + LIMIT_COUNT * (width > WIDE_PANE ? 4 : 2));
}

static bool narrate(const Scene *scene, Text *sentence)
{
    static const char *const reasons[LIMIT_COUNT] = {
        [LIMIT_THREADS] = PHRASE("One more would need more warps than it can hold."),
        [LIMIT_BLOCKS] = PHRASE("It has no slot for another."),
        [LIMIT_REGISTERS] = PHRASE("Too few registers are left for another."),
        [LIMIT_SHARED] = PHRASE("Too little shared memory is left for another."),
    };
    const ViewContext *at = context_of(scene);
    int resident = at->whole_run ? resident_blocks(at) : 0;
    if (!resident || is_cpu(at->spec))
        return false;
    say(sentence,
        tr_count(at->phrases, resident, "SM %d holds %d block.", "SM %d holds %d blocks."),
        at->trace->sm, resident);
    if (resident < at->whole_run->occupancy.blocks_per_sm)
        return say(sentence, tr(at->phrases, "It has room for %d."),
                   at->whole_run->occupancy.blocks_per_sm);
    return say(sentence, "%s", tr(at->phrases, reasons[at->whole_run->occupancy.limited_by]));
}

const View occupancy_view = {
    .name = "occupancy",
    .title = PHRASE("Occupancy"),
    .least_width = 40,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_block_change,
};
