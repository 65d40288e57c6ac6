/* The top row. A mode writes where the user is at its left; the setting stands at its right. */
#pragma once

#include "player/viewer/viewer.h"
#include "view/narrate/machine.h"

/* Columns between two parts of the row. */
enum { HEADER_GAP = 2 };

typedef enum SettingPart { PART_MACHINE, PART_OPTIMISER, PART_COUNT } SettingPart;

typedef struct Header {
    const Viewer *viewer;
    bool hides_optimiser; /* It is beside the point, or a word that the reader has not met. */
    const Machine *base;  /* NULL, or what the machine was made from: its changes are named. */
    int most_changes;     /* Any further ones are only counted. */
} Header;

/* In a race, those that both racers have. The caller frees the list. */
FieldList header_changes(const Header *header);

/* The parts from `from` to before `to`: "classroom · 1 SM · optimiser on". */
void header_describe_setting(const Header *header, SettingPart from, SettingPart to, Text *out);
/* Draws the setting's parts before `to`. Returns the columns left for the mode. */
int header_draw_right(const Header *header, Pane row, SettingPart to);
/* Call once everything has been written into it. */
void header_tint(const Shell *shell, Pane row);
