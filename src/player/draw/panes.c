/* The pictures' part of the screen. In a race each run gets the same layout, side by side or one
 * above the other, so that the eye can compare them. */
#include "player/draw/draw.h"

enum { ROOMY_WIDTH = 64, ROOMY_POINTS = 30 };

typedef struct Arrangement {
    const Player *player;
    const Slot *favourite; /* If not NULL, it is shown whole before any other view gets room. */
    Layout layout;
    int slots[MAX_TILES]; /* For each tile. */
} Arrangement;

static Scene scene_in_slot(const Player *player, const Slot *slot, int track)
{
    Scene scene = scene_of(player, track);
    scene.scroll = slot->scroll;
    scene.is_aside = slot != main_slot(player);
    return scene;
}

static Heights measure_slot(const Player *player, const Slot *slot, int width)
{
    if (slot->figure) {
        int rows = figure_height(slot->figure);
        return (Heights){rows, rows, figure_most_height(slot->figure, width)};
    }
    if (slot->is_goals) {
        int rows = goals_draw(player, (Pane){0}, width, slot->is_folded);
        return (Heights){rows, rows, rows};
    }
    if (slot->drawing)
        return (Heights){slot->drawing->height, slot->drawing->height, slot->drawing->height};
    Heights heights = {0};
    for (int i = 0; i < player->track_count; i++) {
        Scene scene = scene_in_slot(player, slot, i);
        Heights own = slot->view->measure(&scene, width);
        heights = (Heights){MAXIMUM(heights.least, own.least), MAXIMUM(heights.good, own.good),
                            MAXIMUM(heights.most, own.most),
                            own.most >= heights.most ? own.step : heights.step};
    }
    return heights;
}

static Heights measure_tile(void *context, int tile, int width)
{
    const Arrangement *arrangement = context;
    const Player *player = arrangement->player;
    const Slot *slot = &player->slots.items[arrangement->slots[tile]];
    Heights heights = measure_slot(player, slot, width);
    if (slot == arrangement->favourite)
        heights.good = heights.most;
    int gap = screen_padding(player);
    return (Heights){heights.least + gap, heights.good + gap, heights.most + gap, heights.step};
}

static Rank rank_of(const Arrangement *arrangement, const Slot *slot)
{
    if (arrangement->favourite && slot->view)
        return slot == arrangement->favourite ? RANK_MAIN : MAXIMUM(slot->rank, RANK_EXTRA);
    return slot == main_slot(arrangement->player) ? RANK_MAIN : slot->rank;
}

/* In a race, a figure is about both runs and so stands apart from their views. */
static void gather_tiles(Arrangement *arrangement, const Player *player, const Slot *favourite)
{
    *arrangement =
        (Arrangement){player, favourite, {.measure = measure_tile, .context = arrangement}};
    arrangement->layout.is_one_column =
        travel_by_event(player) || player->options.presenting || lesson_is_introductory(player);
    for (int i = 0; i < player->slots.count; i++) {
        const Slot *slot = &player->slots.items[i];
        Rank rank = rank_of(arrangement, slot);
        bool is_cramped = rank >= RANK_EXTRA && player->canvas->width < 2 * ROOMY_WIDTH;
        if ((player->track_count > 1 && (!slot->view || is_cramped)) ||
            (rank == RANK_FILLER && !screen_padding(player)))
            continue;
        Tile *tile = &arrangement->layout.tiles[arrangement->layout.count];
        *tile = (Tile){rank, slot->view ? slot->view->least_width : 0};
        arrangement->slots[arrangement->layout.count++] = i;
    }
}

static int tiles_bottom(const Layout *layout)
{
    int bottom = 0;
    for (int i = 0; i < layout->count; i++)
        if (layout->tiles[i].height > 0)
            bottom = MAXIMUM(bottom, layout->tiles[i].top + layout->tiles[i].height);
    return bottom;
}

static void place_tiles(Player *player, const Arrangement *arrangement, int track, Pane area)
{
    for (int i = 0; i < arrangement->layout.count; i++) {
        const Tile *tile = &arrangement->layout.tiles[i];
        player->slots.items[arrangement->slots[i]].drawn[track] = pane_part(
            area, tile->top, tile->left, tile->width, tile->height - screen_padding(player));
    }
}

/* Side by side where each half is roomy; but timelines are compared along their time axis. */
static bool arrange_race(Player *player, Pane area)
{
    array_each (slot, &player->slots) {
        int rows =
            slot->view ? 0 : MINIMUM(measure_slot(player, slot, area.width).good, area.height / 2);
        slot->drawn[0] = pane_part(area, 0, 0, area.width, rows);
        area = pane_part(area, rows, 0, area.width, area.height);
    }
    Arrangement stacked, beside;
    gather_tiles(&stacked, player, NULL);
    gather_tiles(&beside, player, NULL);
    int half = (area.width - COLUMN_GAP) / 2;
    int stacked_score = layout_arrange(&stacked.layout, area.width, area.height / 2);
    int beside_score = layout_arrange(&beside.layout, half, area.height);
    if (travel_by_event(player) || half < ROOMY_WIDTH ||
        beside_score < stacked_score - ROOMY_POINTS) {
        int rows = tiles_bottom(&stacked.layout);
        int second = rows + MINIMUM(area.height - 2 * rows, 1);
        place_tiles(player, &stacked, 0, area);
        place_tiles(player, &stacked, 1, pane_part(area, second, 0, area.width, area.height));
        return stacked.layout.is_complete;
    }
    place_tiles(player, &beside, 0, area);
    place_tiles(player, &beside, 1, pane_part(area, 0, area.width - half, half, area.height));
    return beside.layout.is_complete;
}

static void arrange_zoomed(Player *player, Pane area)
{
    Slot *slot = &player->slots.items[player->focus];
    int count = slot->view ? player->track_count : 1;
    for (int i = 0; i < count; i++)
        slot->drawn[i] =
            pane_part(area, i * (area.height / count), 0, area.width, area.height / count);
}

static bool arrange_run(Player *player, Pane area, const Slot *favourite)
{
    Arrangement arrangement;
    gather_tiles(&arrangement, player, favourite);
    layout_arrange(&arrangement.layout, area.width, area.height);
    slots_forget_places(player);
    place_tiles(player, &arrangement, 0, area);
    return arrangement.layout.is_complete;
}

/* The source, where a challenge is waiting to be read and the layout leaves some of it out. */
static const Slot *crowded_code(const Player *player)
{
    if (!lesson_challenge(player) || player->playback.is_playing ||
        player->playback.time != player->reading.briefing)
        return NULL;
    array_each (slot, &player->slots)
        if (slot->view == view_named("source") &&
            slot->drawn[0].height < measure_slot(player, slot, player->canvas->width).most)
            return slot;
    return NULL;
}

/* Whether a challenge has left the moment that it opened at, where its goals are read in full. */
static bool has_moved_on(const Player *player)
{
    const Playback *playback = &player->playback;
    Cycle opening = player->reading.briefing == NEVER ? playback->length : player->reading.briefing;
    return lesson_challenge(player) && (playback->is_playing || playback->time != opening);
}

static void fold_goals(Player *player, bool is_folded)
{
    array_each (slot, &player->slots)
        slot->is_folded = slot->is_goals && is_folded;
}

bool panes_arrange(Player *player, Pane area)
{
    slots_forget_places(player);
    fold_goals(player, false);
    if (player->is_zoomed) {
        arrange_zoomed(player, area);
        return true;
    }
    if (player->track_count > 1)
        return arrange_race(player, area);
    bool is_complete = arrange_run(player, area, NULL);
    if (!is_complete && has_moved_on(player)) {
        fold_goals(player, true);
        return arrange_run(player, area, NULL);
    }
    const Slot *code = crowded_code(player);
    return code ? arrange_run(player, area, code) : is_complete;
}

static void draw_drawing(const Canvas *drawing, Pane pane)
{
    int left = MAXIMUM(0, (pane.width - drawing->width) / 2);
    for (int row = 0; row < drawing->height; row++) {
        for (int column = 0; column < drawing->width; column++) {
            const Cell *cell = &drawing->cells[row * drawing->width + column];
            if (cell->character)
                pane_character(pane, row, left + column, cell->style, cell->character);
        }
    }
}

static void draw_slot(const Player *player, const Slot *slot, int track, Legend *shared_legend)
{
    Pane pane = slot->drawn[track];
    const Stage *stage = player->reading.stage;
    if ((slot->figure || slot->drawing) && stage->is_revealed_later && lesson_is_asking(player)) {
        pane_text(pane, pane.height / 2, pane.width / 2, ROLE_FIGURE | STYLE_BOLD, "?");
    } else if (slot->figure) {
        figure_draw(slot->figure, pane);
    } else if (slot->is_goals) {
        goals_draw(player, pane, pane.width, slot->is_folded);
    } else if (slot->drawing) {
        Cycle cycle = player->track_count ? track_cycle(player->tracks, player->playback.time) : 0;
        draw_drawing(stage_drawing_at(stage, cycle), pane);
    } else {
        Scene scene = scene_in_slot(player, slot, track);
        scene.shared_legend = shared_legend;
        slot->view->draw(&scene, pane);
    }
    if (slot - player->slots.items == player->focus) {
        pane_text(pane, 0, 0, ROLE_SELECTION, GLYPH_POINTER);
        pane_add_style(pane_part(pane, 0, 0, pane.width, 1), STYLE_TINTED);
    }
}

void panes_draw(Player *player, Legend *shared_legend)
{
    array_each (slot, &player->slots)
        for (int track = 0; track < MAX_RACERS; track++)
            if (slot->drawn[track].height > 0)
                draw_slot(player, slot, track, shared_legend);
}

static uint64_t picture_hash(const Player *player, const Slot *slot)
{
    Canvas *canvas = canvas_new(slot->drawn[0].width, slot->drawn[0].height);
    Scene scene = scene_in_slot(player, slot, 0);
    slot->view->draw(&scene, canvas_pane(canvas));
    size_t bytes = sizeof(Cell) * (size_t)(canvas->width * canvas->height);
    uint64_t hash = hash_bytes(HASH_SEED, canvas->cells, bytes);
    canvas_free(canvas);
    return hash;
}

/* Only a view knows where it ends, so scrolling stops where the picture no longer changes. */
void panes_scroll(const Player *player, Slot *slot, int rows)
{
    if (!slot->view || slot->drawn[0].height == 0)
        return;
    uint64_t before = picture_hash(player, slot);
    int old = slot->scroll;
    slot->scroll += rows;
    if (abs(slot->scroll) > abs(old) && picture_hash(player, slot) == before)
        slot->scroll = old;
}
