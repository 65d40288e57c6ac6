/* The head of a picture: a rule with its title, and its headline figure. A headline is a result of
 * the run, so these functions withhold it while a prediction is open, and no picture has to. */
#pragma once

#include "view/canvas/canvas.h"
#include "view/query/context.h"
#include "view/widgets/heights.h"

/* Columns left free at each side of a picture. */
enum { MARGIN = 2 };
/* In a pane with more columns than this, pictures grow taller too, to keep their proportions. */
enum { WIDE_PANE = 110 };

/* Draws the title rule, with the racer's label in a race, and returns the rest of the pane within
 * the margins. `headline` may be NULL. */
Pane draw_title(const ViewContext *at, Pane pane, const char *title, const char *headline);
/* Likewise, but on a projector it repeats the headline in big digits, if the pane has the rows that
 * headed_heights() asks for. */
Pane draw_headed(const ViewContext *at, Pane pane, const char *title, const char *headline);
Heights headed_heights(const Scene *scene, int least, int good, int most);

/* A faint note at the right of a title rule that has no headline. Racers' labels leave it no room.
 */
void draw_remark(const ViewContext *at, Pane pane, const char *remark);

/* The same two for a headline that stays in sight while a prediction is open: "32 banks". */
Pane draw_title_with_fact(const ViewContext *at, Pane pane, const char *title, const char *fact);
Pane draw_headed_with_fact(const ViewContext *at, Pane pane, const char *title, const char *fact);
