/* Where the pages of managed memory are: a column for each page, a row for each place. */
#include "base/numbers.h"
#include "view/narrate/narrate.h"
#include "view/narrate/sentence.h"
#include "view/pictures/pictures.h"
#include "view/query/arrays.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"

enum { LABEL_COLUMNS = 8, GAP = 2, MAX_PITCH = 16 };

typedef struct Managed {
    const Allocation *items[MAX_ARRAYS];
    int count;
    int64_t pages;
} Managed;

static int64_t page_count(const ViewContext *at, const Allocation *allocation)
{
    return (int64_t)MAXIMUM(1, DIVIDE_UP(allocation->size, at->machine->managed.page_bytes));
}

static void offer(const ViewContext *at, Managed *managed, Address address)
{
    const Allocation *allocation = memory_find(system_memory(at->system), address);
    for (int i = 0; i < managed->count; i++)
        if (managed->items[i] == allocation)
            return;
    if (allocation && allocation->kind == MEMORY_MANAGED && managed->count < MAX_ARRAYS) {
        managed->items[managed->count++] = allocation;
        managed->pages += page_count(at, allocation);
    }
}

/* A script names its buffers. In a program, only those that the kernel can reach are found. */
static Managed managed_of(const ViewContext *at)
{
    Managed managed = {0};
    for (int i = 0; at->script && i < at->script->buffers.count; i++)
        offer(at, &managed, system_buffer_address(at->system, i));
    Arrays arrays = arrays_of(at);
    for (int i = 0; i < arrays.count; i++)
        offer(at, &managed, arrays.items[i].address);
    return managed;
}

/* A page on the move already has its new home. Its old place shows an arrow towards the row of
 * that. */
static Mark page_mark(const ViewContext *at, Residency residency, int place)
{
    bool is_moving = residency.arrives > at->now;
    if (residency.home == place)
        return is_moving ? MARK_WAITING
                         : (Mark){GLYPH_ACTIVE, place == NODE_HOST ? ROLE_HOST : ROLE_DEVICE};
    if (is_moving && residency.previous == place)
        return (Mark){place == NODE_HOST || (residency.home != NODE_HOST && residency.home > place)
                          ? "▼"
                          : "▲",
                      ROLE_WAITING};
    return MARK_IDLE;
}

static void draw_allocation(const ViewContext *at, Pane pane, const Allocation *allocation,
                            int height)
{
    int64_t pages = page_count(at, allocation);
    int pitch = (int)CLAMP(pane.width / pages, 1, MAX_PITCH),
        cells = (int)MINIMUM(pages, pane.width);
    Pane head = take_top(&pane, 1);
    int column =
        pane_text(head, 0, 0, ROLE_CODE | STYLE_BOLD, allocation->name ? allocation->name : "");
    pane_format(head, 0, column + 1, ROLE_FAINT,
                tr_count(at->phrases, pages, "%s page", "%s pages"), format_count(pages).text);
    for (int i = 0; i < cells; i++) {
        Residency residency =
            system_residency(at->system, allocation->address + (Address)(i * pages / cells) *
                                                                   at->machine->managed.page_bytes);
        for (int row = 0; row <= at->machine->gpu_count; row++) {
            Mark mark = page_mark(at, residency, row ? row - 1 : NODE_HOST);
            pane_fill(pane_part(pane, row * height, i * pitch, MAXIMUM(1, pitch - 1),
                                MAXIMUM(1, height - 1)),
                      mark.style, mark.glyph);
        }
    }
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    int64_t faults = 0, bytes = 0;
    array_each (activity, &at->outcome->activities)
        if (activity->kind == ACTIVITY_MIGRATION && activity->start <= at->now &&
            activity->end > scene->axis.start) {
            faults += activity->faults;
            bytes += (int64_t)((double)activity->bytes * moved_share(activity, at->now));
        }
    ShortString headline =
        short_format(tr_count(at->phrases, faults, "%s fault, %s moved", "%s faults, %s moved"),
                     format_count(faults).text, format_bytes((uint64_t)bytes).text);
    Pane body = draw_headed(at, pane,
                            short_format(tr(at->phrases, "Pages of %s"),
                                         format_bytes(at->machine->managed.page_bytes).text)
                                .text,
                            headline.text);
    int places = 1 + at->machine->gpu_count;
    draw_footer(at, &body, 1 + places, {{GLYPH_ACTIVE, ROLE_HOST}, PHRASE("on the host")},
                {{GLYPH_ACTIVE, ROLE_DEVICE}, PHRASE("on a GPU")},
                {{"▼▲", ROLE_WAITING}, PHRASE("leaving")},
                {MARK_WAITING, PHRASE("on its way here")}, {MARK_IDLE, PHRASE("elsewhere")});
    Managed managed = managed_of(at);
    if (managed.count == 0) {
        draw_notice(body, tr(at->phrases, "There is no managed memory now."));
        return;
    }
    int height = CLAMP(body.height / places, 1, 4),
        width = (body.width - LABEL_COLUMNS + GAP) / managed.count;
    for (int row = 0; row < places; row++)
        pane_format(body, 1 + row * height, 0, ROLE_TEXT, row ? "GPU %d" : tr(at->phrases, "host"),
                    row - 1);
    for (int i = 0; i < managed.count; i++)
        draw_allocation(at, pane_part(body, 0, LABEL_COLUMNS + i * width, width - GAP, body.height),
                        managed.items[i], height);
}

static Heights measure(const Scene *scene, int width)
{
    int places = 1 + context_of(scene)->machine->gpu_count, frame = 3 + (scene->race.label != NULL);
    return headed_heights(scene, 2 + MINIMUM(places, 3), frame + places,
                          frame + places * (width > WIDE_PANE ? 4 : 2));
}

static bool narrate(const Scene *scene, Text *sentence)
{
    const ViewContext *at = context_of(scene);
    array_each (activity, &at->outcome->activities) {
        if (activity->kind != ACTIVITY_MIGRATION ||
            !is_between(at->now, activity->start, activity->end))
            continue;
        ShortString bytes = format_bytes(activity->bytes);
        if (!activity->faults)
            return say(sentence,
                       tr(at->phrases, "A prefetch moves %s before anything asks for it."),
                       bytes.text);
        if (at->now < activity->moving)
            return say(
                sentence,
                tr_count(
                    at->phrases, activity->faults,
                    "%d page was touched where it is not. The driver answers the fault.",
                    "%d pages were touched where they are not. The driver answers the faults."),
                activity->faults);
        return say(sentence, tr(at->phrases, "%s of pages move to where they were asked for."),
                   bytes.text);
    }
    return narrate_timeline(scene, sentence);
}

const View pages_view = {
    .name = "pages",
    .title = PHRASE("Pages"),
    .least_width = 36,
    .measure = measure,
    .draw = draw,
    .narrate = narrate,
    .next_change = next_timeline_step,
    .steps_by_event = true,
};
