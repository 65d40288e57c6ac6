/* What a picture tells the layout of its need for room. */
#pragma once

/* In rows, the title included. */
typedef struct Heights {
    int least; /* Below this it is left out. */
    int good;  /* It is complete. */
    int most;  /* More rows would stay empty. */
    int step;  /* If not 0, fewer than the most are fully used only in steps of so many. */
} Heights;

/* The rows in which a racer's picture counts as complete, so that two of them fit one above the
 * other on the smallest screen, under the two lines in which they differ. */
enum { RACER_ROWS = 6 };
