/* Tries arrangements of the pictures in columns, and keeps the best. */
#include "player/panes/layout.h"

enum { MAX_COLUMNS = 3, MOST_GAP_ROWS = 2, MOST_CALM_PICTURES = 3 };

/* What an arrangement scores. Each group is worth about ten times the next, so a later one only
 * decides between arrangements that the earlier ones find alike. */
enum {
    /* A picture that was asked for: for being there, and up to as much again for being whole. */
    POINTS_FOR_WANTED = 1000,
    POINTS_FOR_WHOLE = 1000,
    /* A screen with no blank rows. An empty column looks like a fault, and costs as much. */
    POINTS_FOR_FULL_SCREEN = 100,
    POINTS_FOR_EMPTY_COLUMN = -100,
    /* One very wide column wastes most of its width, which a count of rows does not see. */
    POINTS_FOR_COLUMNS = 25,
    POINTS_FOR_EXTRA = 6,
    /* Enough that a lesson has several columns only to show more of what it asked for. */
    POINTS_FOR_CALM_COLUMNS = -150,
};

/* One arrangement that is being tried. */
typedef struct LayoutAttempt {
    TileLayout layout;
    Heights heights[MAX_TILES];
    int column_of[MAX_TILES];
    int columns, width, height;
    int spare[MAX_COLUMNS];
} LayoutAttempt;

static int roomiest_column(const int *room, int columns)
{
    int best = 0;
    for (int column = 1; column < columns; column++)
        if (room[column] > room[best])
            best = column;
    return best;
}

static void give_rows(LayoutAttempt *attempt, int index, int wanted)
{
    Tile *tile = &attempt->layout.tiles[index];
    int *spare = &attempt->spare[attempt->column_of[index]];
    int rows = CLAMP(wanted - tile->height, 0, *spare);
    tile->height += rows;
    *spare -= rows;
}

/* Without `spread`, pictures stay together in the first column for as long as they fit. */
static void place_wanted(LayoutAttempt *attempt, bool spread)
{
    int room[MAX_COLUMNS] = {attempt->height, attempt->height, attempt->height};
    for (int i = 0; i < attempt->layout.count; i++) {
        if (attempt->layout.tiles[i].rank >= RANK_EXTRA)
            continue;
        bool stays = !spread && attempt->heights[i].good <= room[0];
        attempt->column_of[i] = stays ? 0 : roomiest_column(room, attempt->columns);
        room[attempt->column_of[i]] -= attempt->heights[i].good;
    }
    for (PaneRank rank = RANK_MAIN; rank <= RANK_WANTED; rank++) {
        for (int i = 0; i < attempt->layout.count; i++) {
            const Tile *tile = &attempt->layout.tiles[i];
            int least = attempt->heights[i].least;
            bool fits = least <= attempt->spare[attempt->column_of[i]] &&
                        tile->least_width <= attempt->width;
            if (tile->rank == rank && (fits || rank == RANK_MAIN))
                give_rows(attempt, i, least);
        }
    }
}

static int count_shown(const TileLayout *layout)
{
    int shown = 0;
    for (int i = 0; i < layout->count; i++)
        shown += layout->tiles[i].height > 0;
    return shown;
}

static void place_in_spare_room(LayoutAttempt *attempt, PaneRank rank, bool only_code)
{
    for (int i = 0; i < attempt->layout.count; i++) {
        const Tile *tile = &attempt->layout.tiles[i];
        if (tile->rank != rank || tile->height > 0 || (only_code && !tile->is_code) ||
            tile->least_width > attempt->width ||
            (attempt->layout.is_calm && count_shown(&attempt->layout) >= MOST_CALM_PICTURES))
            continue;
        attempt->column_of[i] = roomiest_column(attempt->spare, attempt->columns);
        if (attempt->heights[i].good <= attempt->spare[attempt->column_of[i]])
            give_rows(attempt, i, attempt->heights[i].good);
    }
}

/* Rows that a picture would leave empty are kept for the others. */
static int rows_of_use(Heights heights, int rows)
{
    int whole = heights.step ? heights.most - ROUND_UP(heights.most - rows, heights.step) : rows;
    return whole >= heights.good ? whole : rows;
}

/* `percent` of the way from the good height to the most. */
static void grow(LayoutAttempt *attempt, PaneRank rank, int percent)
{
    for (int i = 0; i < attempt->layout.count; i++) {
        const Tile *tile = &attempt->layout.tiles[i];
        if (tile->rank != rank || tile->height == 0)
            continue;
        Heights heights = attempt->heights[i];
        int rows = heights.good + (int)((int64_t)(heights.most - heights.good) * percent / 100);
        rows = MINIMUM(rows, tile->height + attempt->spare[attempt->column_of[i]]);
        give_rows(attempt, i, rows_of_use(heights, rows));
    }
}

/* To see the whole kernel is worth more than larger cells. */
static void show_all_code(LayoutAttempt *attempt)
{
    place_in_spare_room(attempt, RANK_EXTRA, true);
    for (int i = 0; i < attempt->layout.count; i++)
        if (attempt->layout.tiles[i].is_code && attempt->layout.tiles[i].height > 0)
            give_rows(attempt, i, attempt->heights[i].most);
}

/* Rows that no picture can use become gaps between them. */
static void stack_column(LayoutAttempt *attempt, int column, int total_width)
{
    int shown = 0;
    for (int i = 0; i < attempt->layout.count; i++)
        shown += attempt->layout.tiles[i].height > 0 && attempt->column_of[i] == column;
    int gap = shown > 1 ? MINIMUM(attempt->spare[column] / (shown - 1), MOST_GAP_ROWS) : 0;

    int top = 0;
    for (int i = 0; i < attempt->layout.count; i++) {
        Tile *tile = &attempt->layout.tiles[i];
        if (tile->height == 0 || attempt->column_of[i] != column)
            continue;
        tile->top = top;
        tile->width = attempt->width;
        tile->left = column > 0 && column == attempt->columns - 1
                         ? total_width - attempt->width
                         : column * (attempt->width + COLUMN_GAP);
        top += tile->height + gap;
    }
}

static int score(LayoutAttempt *attempt)
{
    attempt->layout.is_complete = true;
    int points = attempt->columns == 1     ? 0
                 : attempt->layout.is_calm ? POINTS_FOR_CALM_COLUMNS
                                           : POINTS_FOR_COLUMNS;
    for (int i = 0; i < attempt->layout.count; i++) {
        const Tile *tile = &attempt->layout.tiles[i];
        int good = MAXIMUM(attempt->heights[i].good, 1);
        if (tile->rank < RANK_EXTRA && tile->height < attempt->heights[i].good)
            attempt->layout.is_complete = false;
        if (tile->height == 0 || tile->least_width > attempt->width)
            continue;
        points += tile->rank >= RANK_EXTRA
                      ? POINTS_FOR_EXTRA
                      : POINTS_FOR_WANTED + POINTS_FOR_WHOLE * MINIMUM(tile->height, good) / good;
    }
    for (int column = 0; column < attempt->columns; column++) {
        int used = attempt->height - attempt->spare[column];
        points += used > 0 ? POINTS_FOR_FULL_SCREEN * used / (attempt->height * attempt->columns)
                           : POINTS_FOR_EMPTY_COLUMN;
    }
    return points;
}

static int try_arrangement(LayoutAttempt *attempt, bool spread, int total_width)
{
    for (int column = 0; column < attempt->columns; column++)
        attempt->spare[column] = attempt->height;
    for (int i = 0; i < attempt->layout.count; i++)
        attempt->layout.tiles[i].height = 0;

    place_wanted(attempt, spread);
    grow(attempt, RANK_MAIN, 0);
    grow(attempt, RANK_WANTED, 0);
    if (attempt->layout.is_calm)
        show_all_code(attempt);
    /* In a debugger, room to spare goes half to larger cells and half to more pictures. */
    grow(attempt, RANK_MAIN, attempt->layout.is_calm ? 100 : 50);
    place_in_spare_room(attempt, RANK_EXTRA, false);
    for (PaneRank rank = RANK_MAIN; rank <= RANK_EXTRA; rank++)
        grow(attempt, rank, 100);
    int points = score(attempt); /* Before the fillers, which must not sway the choice. */
    place_in_spare_room(attempt, RANK_FILLER, false);
    grow(attempt, RANK_FILLER, 100);
    for (int column = 0; column < attempt->columns; column++)
        stack_column(attempt, column, total_width);
    return points;
}

int layout_arrange(TileLayout *layout, int width, int height)
{
    assert(layout->count <= MAX_TILES);
    LayoutAttempt attempt = {.layout = *layout, .height = MAXIMUM(height, 1)};
    int best = INT32_MIN;
    for (attempt.columns = 1; attempt.columns <= MAX_COLUMNS; attempt.columns++) {
        attempt.width = (width + COLUMN_GAP) / attempt.columns - COLUMN_GAP;
        if (attempt.columns > 1 && (attempt.width < LEAST_COLUMN_WIDTH || layout->is_one_column))
            break;
        for (int i = 0; i < layout->count; i++)
            attempt.heights[i] = layout->measure(layout->context, i, attempt.width);
        for (int spread = 0; spread <= (attempt.columns > 1); spread++) {
            int points = try_arrangement(&attempt, spread, width);
            if (points > best) {
                best = points;
                *layout = attempt.layout;
            }
        }
    }
    return best;
}
