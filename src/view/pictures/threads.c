/* One block, cut into warps. Threads are counted with x running fastest, and every warp takes the
 * next so many; each warp has its colour, and its number in its cells. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/warps.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { LABEL_COLUMNS = 9, MAX_PITCH = 6 };

typedef struct BlockShape {
    int threads, across, rows;
    bool is_flat; /* One dimension: a row is then a warp. */
} BlockShape;

static BlockShape shape_of(const ViewContext *at)
{
    Dim3 block = at->launch ? at->launch->block : (Dim3){1, 1, 1};
    BlockShape shape = {.threads = (int)dim3_volume(block), .is_flat = block.y * block.z == 1};
    shape.across = shape.is_flat ? at->spec->warp_size : (int)block.x;
    shape.rows = DIVIDE_UP(ROUND_UP(shape.threads, at->spec->warp_size), shape.across);
    return shape;
}

static int chosen_thread(const ViewContext *at)
{
    return (at->record ? at->record->index : 0) * at->spec->warp_size + at->lane;
}

/* The record of another warp of the followed block, whose warps are recorded side by side. */
static int sibling(const ViewContext *at, int index)
{
    int warp = at->record ? at->warp - at->record->index + index : NONE;
    return warp >= 0 && warp < at->trace->warps.count ? warp : NONE;
}

/* Two grounds in turn show where each warp ends, and neither is a state's colour. */
static Style warp_style(int index)
{
    return index % 2 ? ROLE_TEXT | STYLE_TINTED : ROLE_THREAD | STYLE_WASHED;
}

static void draw_thread(const ViewContext *at, Pane cell, BlockShape shape, int thread, int pitch)
{
    int index = thread / at->spec->warp_size, lane = thread % at->spec->warp_size,
        warp = sibling(at, index);
    if (thread >= shape.threads) {
        if (index * at->spec->warp_size < shape.threads)
            pane_centred(cell, (cell.height - 1) / 2, ROLE_WASTED | STYLE_BOLD, GLYPH_IDLE);
        return;
    }
    const IssueRecord *issue = latest_issue(at, warp);
    bool is_running = issue && issue->cycle == at->now &&
                      has_lane(working_lanes(at, issue), lane) && !at->is_over;
    Style style = is_running ? ROLE_ACTIVE | STYLE_FILLED : warp_style(index);
    if (thread == chosen_thread(at))
        style = ROLE_SELECTION | (is_running ? STYLE_FILLED : STYLE_WASHED);
    style |= STYLE_BOLD;
    /* Where numbers would touch, a thread's is spelt across the next few cells. */
    int digits =
        utf8_width(short_format("%d", shape.is_flat ? shape.threads - 1
                                                    : (shape.threads - 1) / at->spec->warp_size)
                       .text);
    int each = digits < pitch ? 1 : 4, inside = thread % shape.across % each;
    ShortString label = short_format("%-8d", shape.is_flat ? thread - inside : index);
    pane_fill(cell, style, " ");
    pane_text(cell, (cell.height - 1) / 2,
              each > 1 ? -inside * pitch : (cell.width - digits + 1) / 2, style, label.text);
    pane_set_target(cell, warp == at->warp || warp == NONE ? (Target){TARGET_LANE, lane}
                                                           : (Target){TARGET_WARP, warp});
}

/* How the selected thread comes by its warp and lane, step by step. */
static void draw_thread_path(const ViewContext *at, Pane row, BlockShape shape)
{
    int thread = chosen_thread(at), size = at->spec->warp_size, count = 0;
    Dim3 block = at->launch->block, position = dim3_position(block, (uint64_t)thread);
    ShortString steps[3];
    if (thread >= shape.threads) {
        steps[count++] = short_format(tr(at->phrases, "lane %d"), at->lane);
        steps[count++] = short_format("%s", tr(at->phrases, "has no thread"));
    } else if (shape.is_flat) {
        steps[count++] = short_format("threadIdx.x = %d", thread);
        steps[count++] =
            short_format(tr(at->phrases, "%d / %d = warp %d"), thread, size, thread / size);
        steps[count++] =
            short_format(tr(at->phrases, "%d mod %d = lane %d"), thread, size, at->lane);
    } else {
        steps[count++] = short_format(block.z > 1 ? "threadIdx (%u, %u, %u)" : "threadIdx (%u, %u)",
                                      position.x, position.y, position.z);
        steps[count++] =
            short_format(tr(at->phrases, "%u × %u + %u = thread %d"),
                         position.z * block.y + position.y, block.x, position.x, thread);
        steps[count++] = short_format(tr(at->phrases, "warp %d, lane %d"), thread / size, at->lane);
    }
    draw_chain(row, steps, count);
}

static void draw_block(const ViewContext *at, Pane body, BlockShape shape)
{
    int pitch = CLAMP((body.width - LABEL_COLUMNS + 1) / shape.across, 1, MAX_PITCH);
    Pane ruler = take_top(&body, body.height > 2);
    pane_text(ruler, 0, 0, ROLE_FAINT, shape.is_flat ? tr(at->phrases, "lane") : "x");
    int step = pitch > 2 ? 1 : 8 / pitch;
    for (int x = 0; x < shape.across; x += step)
        pane_format(ruler, 0, LABEL_COLUMNS + x * pitch + (pitch - 1) / 2 - (pitch > 2 && x > 9),
                    ROLE_FAINT, "%d", x);
    int height = CLAMP(body.height / shape.rows, 1, MAXIMUM(2, pitch / 2 + 1));
    int first = first_visible_row(at->scene, chosen_thread(at) / shape.across, body.height / height,
                                  shape.rows);
    for (int y = first; y < shape.rows && body.height > 0; y++) {
        Pane row = pane_part(take_top(&body, height), 0, 0, body.width, MAXIMUM(1, height - 1));
        if (y * shape.across < shape.threads)
            pane_format(row, (row.height - 1) / 2, 0, shape.is_flat ? ROLE_TEXT : ROLE_FAINT,
                        shape.is_flat ? tr(at->phrases, "warp %d") : "y %d",
                        shape.is_flat ? y : y % (int)at->launch->block.y);
        else
            pane_format(row, (row.height - 1) / 2, 0, ROLE_FAINT, tr(at->phrases, "lane %d"),
                        y * shape.across % at->spec->warp_size);
        for (int x = 0; x < shape.across; x++)
            draw_thread(at,
                        pane_part(row, 0, LABEL_COLUMNS + x * pitch, pitch > 2 ? pitch - 1 : pitch,
                                  row.height),
                        shape, y * shape.across + x, pitch);
    }
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    BlockShape shape = shape_of(at);
    int warps = DIVIDE_UP(shape.threads, at->spec->warp_size),
        empty = warps * at->spec->warp_size - shape.threads;
    if (!at->launch) {
        draw_notice(draw_title(at, pane, tr(at->phrases, "Threads"), NULL),
                    tr(at->phrases, "This run has no kernel."));
        return;
    }
    Dim3 block = at->launch->block;
    ShortString size = short_format(shape.is_flat ? "%u"
                                    : block.z > 1 ? "%u × %u × %u"
                                                  : "%u × %u",
                                    block.x, block.y, block.z);
    ShortString title =
        short_format(tr(at->phrases, "Block %s: %s threads"),
                     format_count(at->record ? (int64_t)at->record->block : 0).text, size.text);
    ShortString headline = short_format(tr_count(at->phrases, warps, "%d warp", "%d warps"), warps);
    if (empty)
        headline =
            short_format(tr_count(at->phrases, empty, "%s, %d empty lane", "%s, %d empty lanes"),
                         headline.text, empty);
    Pane body = draw_headed(at, pane, title.text, headline.text);
    if (scene->hide_outcome) {
        draw_notice(body,
                    short_format(tr(at->phrases, "The block will be cut into warps of %d threads."),
                                 at->spec->warp_size)
                        .text);
        return;
    }
    draw_footer(at, &body, MINIMUM(6, shape.rows + 2), {{"0", warp_style(0)}, PHRASE("even warp")},
                {{"1", warp_style(1)}, PHRASE("odd warp")}, {MARK_ACTIVE, PHRASE("runs now")},
                {{GLYPH_IDLE, ROLE_WASTED}, PHRASE("lane without a thread")});
    if (body.height > 3 && !at->is_race)
        draw_thread_path(at, take_top(&body, body.height > 2 * shape.rows + 2 ? 2 : 1), shape);
    draw_block(at, body, shape);
}

static Heights measure(const Scene *scene, int width)
{
    const ViewContext *at = context_of(scene);
    int rows = at->script ? MINIMUM(shape_of(at).rows, 32) : 8;
    return headed_heights(scene, 4, scene->race.label ? RACER_ROWS : 4 + MINIMUM(rows, 8),
                          MAXIMUM(7, 5 + rows * (rows > 16                        ? 1
                                                 : width > WIDE_PANE && rows <= 8 ? 3
                                                                                  : 2)));
}

const View threads_view = {
    .name = "threads",
    .title = PHRASE("Threads"),
    .least_width = 42,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_issue,
    .next_change = next_issue,
};
