/* The top row. A mode writes where the user is at its left; the setting stands at its right. */
#pragma once

#include "player/viewer/viewer.h"

/* Columns between two parts of the row. */
enum { HEADER_GAP = 2 };

typedef enum SettingPart { PART_MACHINE, PART_OPTIMISER, PART_COUNT } SettingPart;

typedef struct Header {
    const Viewer *viewer;
    bool hides_optimiser; /* It is beside the point, or a word that the reader has not met. */
} Header;

/* The parts from `from` to before `to`: "H100 · optimiser on". */
void header_describe_setting(const Header *header, SettingPart from, SettingPart to, Text *out);
/* Draws the setting's parts before `to`. Returns the columns left for the mode. */
int header_draw_right(const Header *header, Pane row, SettingPart to);
/* Call once everything has been written into it. */
void header_tint(const Shell *shell, Pane row);
