/* The parts of a frame, which screen.c puts together. Drawing changes nothing of the player but the
 * frame, the record of where things stand in it, and a cursor that has run past its last row. */
#pragma once

#include "player/state.h"
#include "view/parts.h"

/* The blank rows between one part and the next: 1 on a tall screen, else 0. */
int screen_padding(const Player *player);
/* Makes a click in `pane` perform `action`. */
void add_button(Player *player, Pane pane, Action action);

void header_draw(Player *player, Pane row);
/* What the header had no room for, at the right of a free stretch of a rule. */
void header_draw_overflow(const Player *player, Pane rule);
void time_bar_draw(Player *player, Pane row);
void key_bar_draw(Player *player, Pane row);

/* Gives each slot its panes. Returns whether all that were asked for are complete. */
bool panes_arrange(Player *player, Pane area);
/* `shared_legend` may be NULL. */
void panes_draw(Player *player, Legend *shared_legend);
/* Returns the rows that the goals need at that width. */
int goals_draw(const Player *player, Pane pane, int width, bool is_folded);
void now_draw(const Player *player, Pane pane);

int story_height(const Player *player, int width);
/* Whether the words of this beat would do with a row less than `pane` has. */
bool story_can_spare_row(const Player *player, Pane pane);
void story_draw(Player *player, Pane pane);
void lesson_rule_draw(Player *player, Pane row);
void program_rule_draw(Player *player, Pane row);
void panel_draw(Player *player, Pane above_bars);

void map_draw(Player *player, Pane pane);
void finish_draw(Player *player, Pane pane);

void overlay_draw(Player *player, Pane screen);
/* Clears a box in the middle of the screen, and returns the room inside it. */
Pane overlay_box(Player *player, Pane screen, int width, int height, const char *hint);
void help_draw(Player *player, Pane screen);
void glossary_draw(Player *player, Pane screen);
