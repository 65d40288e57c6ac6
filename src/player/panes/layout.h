/* Shares a rectangle among pictures, from the heights that they ask for. It tries one, two and
 * three columns, and keeps the arrangement that shows most and leaves least empty. */
#pragma once

#include "base/common.h"
#include "view/widgets/heights.h"

enum {
    MAX_TILES = 24,
    COLUMN_GAP = 2,
    LEAST_COLUMN_WIDTH = 64, /* Two cells for each lane of a warp. */
};

typedef enum {
    RANK_MAIN, /* Gets room first. */
    RANK_WANTED,
    RANK_EXTRA,  /* Only shown complete, in room that would stay empty. */
    RANK_FILLER, /* Likewise, but only once every other is as large as it can be. */
} PaneRank;

typedef struct Tile {
    PaneRank rank;
    int least_width;
    bool is_code;
    int top, left, width, height; /* The result; the height is 0 for one that is left out. */
} Tile;

typedef struct TileLayout {
    Tile tiles[MAX_TILES]; /* Top to bottom. */
    int count;
    Heights (*measure)(void *context, int tile, int width);
    void *context;
    bool is_complete;   /* Every tile but the extras got its good height. */
    bool is_one_column; /* A time axis needs the whole width, and so does the back row. */
    /* A lesson has one main picture. Room to spare goes to larger cells and to margins, and no
     * extra is added beyond a third picture. */
    bool is_calm;
} TileLayout;

/* Returns how well it went; higher is better. */
int layout_arrange(TileLayout *layout, int width, int height);
