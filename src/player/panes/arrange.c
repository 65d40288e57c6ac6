/* Turns the pictures into tiles for layout.c, and its answer into panes. */
#include "player/panes/arrange.h"

#include "view/view.h"

/* Racers stand side by side even if that scores a little less, since rows are then easier to
 * compare. This is less than any picture that was asked for is worth. */
enum { POINTS_FOR_SIDE_BY_SIDE = 30 };
/* A title, and a loop with the lines around it. */
enum { LEAST_ROWS_ASKED_ABOUT = 7 };
/* A title, and two pairs of calls that differ. */
enum { LEAST_ROWS_OF_CALLS = 5 };

typedef struct Arrangement {
    const PaneSet *panes;
    PaneContext context;
    ArrangeRules rules;
    const PaneContent *favourite; /* NULL until it turns out to need the favour. */
    TileLayout layout;
    int contents[MAX_TILES]; /* For each tile, its index in the set. */
} Arrangement;

static Heights measure(const Arrangement *arrangement, const PaneContent *content, int width)
{
    return content->ops->measure(content, &arrangement->context, width);
}

/* Under a timeline they matter more than the kernel, unless that is a challenge's. */
static bool wants_host_calls(const Arrangement *arrangement)
{
    int index = panes_find(arrangement->panes, &calls_view);
    return index != NONE && arrangement->panes->items[index].rank < RANK_EXTRA;
}

static bool is_asked_about(const Arrangement *arrangement, const PaneContent *content)
{
    /* The lanes have the code beside them already. */
    bool is_spare =
        content->rank >= RANK_EXTRA && panes_find(arrangement->panes, &lanes_view) != NONE;
    bool has_calls = wants_host_calls(arrangement);
    return arrangement->rules.puts_code_first &&
           content->view == (has_calls ? &calls_view : &source_view) && !is_spare &&
           arrangement->context.track_count == 1;
}

static Heights measure_tile(void *context, int tile, int width)
{
    const Arrangement *arrangement = context;
    const PaneContent *content = &arrangement->panes->items[arrangement->contents[tile]];
    Heights heights = measure(arrangement, content, width);
    if (is_asked_about(arrangement, content)) {
        heights.least = MINIMUM(heights.most, LEAST_ROWS_ASKED_ABOUT);
        heights.good = MAXIMUM(heights.good, heights.least);
    }
    if (content == arrangement->favourite)
        heights.good = heights.most;
    heights.least += arrangement->rules.padding;
    heights.good += arrangement->rules.padding;
    heights.most += arrangement->rules.padding;
    return heights;
}

static PaneRank rank_of(const Arrangement *arrangement, const PaneContent *content)
{
    if (arrangement->favourite && content->view)
        return content == arrangement->favourite ? RANK_MAIN : MAXIMUM(content->rank, RANK_EXTRA);
    bool is_main = content == arrangement->context.main || is_asked_about(arrangement, content);
    return is_main ? RANK_MAIN : content->rank;
}

/* In a comparison, a figure is about both runs and so stands apart from their views. */
static TileLayout gather_tiles(Arrangement *arrangement)
{
    const ArrangeRules *rules = &arrangement->rules;
    TileLayout layout = {
        .measure = measure_tile,
        .context = arrangement,
        .is_calm = rules->is_calm,
        .is_one_column = rules->is_one_column || panes_step_by_event(arrangement->panes),
    };
    for (int i = 0; i < arrangement->panes->count; i++) {
        const PaneContent *content = &arrangement->panes->items[i];
        PaneRank rank = rank_of(arrangement, content);
        bool is_cramped = rank >= RANK_EXTRA && rules->screen_width < 2 * LEAST_COLUMN_WIDTH;
        /* A screen too short for padding has no rows to fill either. */
        if ((arrangement->context.track_count > 1 && (!content->view || is_cramped)) ||
            (rank == RANK_FILLER && (rules->padding == 0 || rules->has_no_fillers)))
            continue;
        bool is_aside = rank >= RANK_EXTRA && wants_host_calls(arrangement);
        layout.tiles[layout.count] =
            (Tile){.rank = rank,
                   .least_width = content->view ? content->view->least_width : 0,
                   .is_code = content->view == &source_view && !is_aside};
        arrangement->contents[layout.count++] = i;
    }
    return layout;
}

static int tiles_bottom(const TileLayout *layout)
{
    int bottom = 0;
    for (int i = 0; i < layout->count; i++)
        if (layout->tiles[i].height > 0)
            bottom = MAXIMUM(bottom, layout->tiles[i].top + layout->tiles[i].height);
    return bottom;
}

static void place_tiles(const Arrangement *arrangement, int track, Pane area,
                        PanePlacements *placements)
{
    for (int i = 0; i < arrangement->layout.count; i++) {
        const Tile *tile = &arrangement->layout.tiles[i];
        placements->items[arrangement->contents[i]].panes[track] = pane_part(
            area, tile->top, tile->left, tile->width, tile->height - arrangement->rules.padding);
    }
    placements->is_complete = arrangement->layout.is_complete;
}

static bool may_stand_beside(const Arrangement *arrangement, int width)
{
    return !panes_step_by_event(arrangement->panes) &&
           (width - COLUMN_GAP) / 2 >= LEAST_COLUMN_WIDTH;
}

/* The rows that both racers need for the pictures that were asked for. */
static int racers_rows(const Arrangement *arrangement, int width)
{
    bool is_beside = may_stand_beside(arrangement, width);
    int rows = 0;
    array_each (content, arrangement->panes)
        if (content->view && content->rank < RANK_EXTRA)
            rows +=
                measure(arrangement, content, is_beside ? (width - COLUMN_GAP) / 2 : width).good;
    return is_beside ? rows : 2 * rows;
}

/* The difference gets the rows that the racers can spare, but leaves them room to grow. Under a
 * question it gets all that it can use, unless the racers' timelines are what is asked about. */
static int difference_rows(const Arrangement *arrangement, Heights heights, Pane area)
{
    int spare = area.height - racers_rows(arrangement, area.width) - arrangement->rules.padding;
    bool has_timelines = panes_step_by_event(arrangement->panes);
    /* A running timeline names its own call, and has a diagram to draw in any rows that it gets. */
    int share =
        has_timelines ? MAXIMUM(LEAST_ROWS_OF_CALLS, spare / 4) : MAXIMUM(heights.good, spare / 2);
    if (!arrangement->rules.puts_code_first)
        return CLAMP(MINIMUM(spare, share), heights.least, heights.most);
    if (has_timelines)
        return CLAMP(spare, heights.least, heights.most);
    return MINIMUM(heights.most, area.height);
}

/* Takes the rows for what belongs to both racers. Returns false if none are left for them. */
static bool place_above_racers(const Arrangement *arrangement, Pane *area,
                               PanePlacements *placements)
{
    for (int i = 0; i < arrangement->panes->count; i++) {
        const PaneContent *content = &arrangement->panes->items[i];
        if (content->view)
            continue;
        Heights heights = measure(arrangement, content, area->width);
        bool is_difference = content->ops == &difference_pane;
        placements->items[i].panes[0] =
            take_top(area, is_difference ? difference_rows(arrangement, heights, *area)
                                         : MINIMUM(heights.good, area->height / 2));
        take_top(area, is_difference ? arrangement->rules.padding : 0);
    }
    return !arrangement->rules.puts_code_first || panes_step_by_event(arrangement->panes) ||
           area->height >= racers_rows(arrangement, area->width);
}

/* Side by side where each half is roomy; but timelines are compared along their time axis. */
static void arrange_comparison(Arrangement *arrangement, Pane area, PanePlacements *placements)
{
    if (!place_above_racers(arrangement, &area, placements)) {
        placements->is_complete = true;
        return;
    }
    TileLayout stacked = gather_tiles(arrangement), beside = stacked;
    int half = (area.width - COLUMN_GAP) / 2;
    int stacked_score = layout_arrange(&stacked, area.width, area.height / 2);
    bool is_beside =
        may_stand_beside(arrangement, area.width) &&
        layout_arrange(&beside, half, area.height) + POINTS_FOR_SIDE_BY_SIDE >= stacked_score;

    int rows = tiles_bottom(&stacked), gap = MINIMUM(area.height - 2 * rows, 1);
    Pane second = is_beside ? pane_part(area, 0, area.width - half, half, area.height)
                            : pane_part(area, rows + gap, 0, area.width, area.height);
    arrangement->layout = is_beside ? beside : stacked;
    place_tiles(arrangement, 0, area, placements);
    place_tiles(arrangement, 1, second, placements);
}

static void arrange_zoomed(const Arrangement *arrangement, Pane area, PanePlacements *placements)
{
    int focus = arrangement->panes->focus;
    int count = arrangement->panes->items[focus].view ? arrangement->context.track_count : 1;
    for (int i = 0; i < count; i++)
        placements->items[focus].panes[i] =
            pane_part(area, i * (area.height / count), 0, area.width, area.height / count);
    placements->is_complete = true;
}

static void arrange_once(Arrangement *arrangement, Pane area, PanePlacements *placements)
{
    arrangement->layout = gather_tiles(arrangement);
    layout_arrange(&arrangement->layout, area.width, area.height);
    array_each (placement, placements)
        placement->panes[0] = (Pane){0};
    place_tiles(arrangement, 0, area, placements);
}

static void arrange_single(Arrangement *arrangement, Pane area, PanePlacements *placements)
{
    const ArrangeRules *rules = &arrangement->rules;
    arrange_once(arrangement, area, placements);
    if (!placements->is_complete && rules->may_fold) {
        arrangement->context.is_folded = placements->is_folded = true;
        arrange_once(arrangement, area, placements);
        return;
    }
    int index = rules->favourite ? panes_find(arrangement->panes, rules->favourite) : NONE;
    if (index == NONE)
        return;
    const PaneContent *favourite = &arrangement->panes->items[index];
    if (placements->items[index].panes[0].height <
        measure(arrangement, favourite, rules->screen_width).most) {
        arrangement->favourite = favourite;
        arrange_once(arrangement, area, placements);
    }
}

void panes_arrange(const PaneSet *panes, const PaneContext *context, ArrangeRules rules, Pane area,
                   PanePlacements *placements)
{
    Arrangement arrangement = {.panes = panes, .context = *context, .rules = rules};
    *placements = (PanePlacements){.count = panes->count};
    if (panes->is_zoomed)
        arrange_zoomed(&arrangement, area, placements);
    else if (context->track_count > 1)
        arrange_comparison(&arrangement, area, placements);
    else
        arrange_single(&arrangement, area, placements);
    /* Air between the pictures is not worth a part of one. */
    if (rules.padding > 0 && (!placements->is_complete || placements->is_folded)) {
        rules.padding = 0;
        panes_arrange(panes, context, rules, area, placements);
    }
}

bool is_placed(const PanePlacements *placements, int index)
{
    return index != NONE && index < placements->count &&
           placements->items[index].panes[0].height > 0;
}

int placed_at(const PanePlacements *placements, int row, int column, int *track)
{
    for (int i = 0; i < placements->count; i++) {
        for (*track = 0; *track < MAX_RACERS; ++*track) {
            Pane pane = placements->items[i].panes[*track];
            if (row >= pane.top && row < pane.top + pane.height && column >= pane.left &&
                column < pane.left + pane.width)
                return i;
        }
    }
    return NONE;
}

int placements_bottom(const PanePlacements *placements, int top)
{
    array_each (placement, placements)
        for (int track = 0; track < MAX_RACERS; track++)
            if (placement->panes[track].height > 0)
                top = MAXIMUM(top, placement->panes[track].top + placement->panes[track].height);
    return top;
}

void placements_move_down(PanePlacements *placements, int rows)
{
    array_each (placement, placements)
        for (int track = 0; track < MAX_RACERS; track++)
            placement->panes[track].top += rows;
}
