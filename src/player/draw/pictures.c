/* Arranges the pictures together with their captions, and draws them. */
#include "player/draw/pictures.h"

#include "view/canvas/glyphs.h"
#include "view/widgets/callout.h"
#include "view/widgets/legend.h"

enum {
    SLIDE_WIDTH = 100, /* Unless a picture needs more. */
    LEAST_PICTURE_ROWS = 8,
    MOST_ROWS_LEFT_BELOW = 6, /* With more to spare, the pictures are centred. */
};

Pictures pictures_of(const Viewer *viewer, const Frame *frame)
{
    Pictures pictures = {
        .viewer = viewer,
        .context = {.phrases = viewer->shell->phrases,
                    .track_count = viewer->timeline.track_count,
                    .main = panes_main(&viewer->panes),
                    .is_short_of_rows = !viewer->panes.is_zoomed && !frame_padding(frame)},
        /* The back row needs each picture as large as it can be. */
        .rules = {.screen_width = frame->canvas->width,
                  .padding = frame_padding(frame),
                  .is_one_column = viewer->shell->options.presenting},
    };
    for (int track = 0; track < viewer->timeline.track_count; track++)
        pictures.context.scenes[track] = viewer_scene(viewer, track);
    return pictures;
}

Pane take_story(const Pictures *pictures, Pane *body, int wanted)
{
    int rows = MINIMUM(wanted, body->height - LEAST_PICTURE_ROWS);
    return take_bottom(body, pictures->viewer->panes.is_zoomed ? 0 : rows);
}

/* Returns whether all that were asked for are complete. */
static bool arrange(const Pictures *pictures, Pane area, PanePlacements *placements)
{
    panes_arrange(&pictures->viewer->panes, &pictures->context, pictures->rules, area, placements);
    return placements->is_complete;
}

/* In the first picture that shows its target and has room, beginning with the main one. */
static void draw_lesson_callout(const Pictures *pictures, const PanePlacements *placements)
{
    const Callout *callout = pictures->callout;
    const PaneSet *panes = &pictures->viewer->panes;
    for (int turn = 0; callout && turn < 2; turn++)
        for (int i = 0; i < panes->count; i++) {
            bool is_main = &panes->items[i] == pictures->context.main;
            Pane pane = placements->items[i].panes[callout->racer];
            if (pane.height == 0 || is_main != (turn == 0))
                continue;
            pane.height = MINIMUM(pane.height + pictures->rules.padding,
                                  placements_bottom(placements, 0) - pane.top);
            if (draw_callout(pane, callout->target, callout->label))
                return;
        }
}

/* `shared_legend` may be NULL. */
static void draw_placed(const Pictures *pictures, PanePlacements *placements, Legend *shared_legend)
{
    const PaneSet *panes = &pictures->viewer->panes;
    assert(placements->count == panes->count);
    PaneContext context = pictures->context;
    context.is_folded = placements->is_folded;
    for (int track = 0; track < context.track_count; track++)
        context.scenes[track].race.shared_legend = shared_legend;

    for (int i = 0; i < panes->count; i++) {
        const PaneContent *content = &panes->items[i];
        PanePlacement *placement = &placements->items[i];
        for (int track = 0; track < MAX_RACERS; track++) {
            Pane pane = placement->panes[track];
            if (pane.height == 0)
                continue;
            content->ops->draw(content, &context, track, pane,
                               track == 0 ? &placement->viewports : NULL);
            if (i == panes->focus) {
                pane_text(pane, 0, 0, ROLE_SELECTION, GLYPH_POINTER);
                pane_add_style(pane_part(pane, 0, 0, pane.width, 1), STYLE_TINTED);
            }
        }
    }
    draw_lesson_callout(pictures, placements);
}

/* Racers that show one picture each, one above the other, share a legend. */
static bool can_share_legend(const PaneSet *set, const PanePlacements *placements)
{
    int shown = 0, stacked = 0;
    for (int i = 0; i < set->count; i++) {
        const Pane *panes = placements->items[i].panes;
        shown += set->items[i].view && panes[0].height > 0;
        stacked += panes[1].height > 0 && panes[1].left == panes[0].left;
    }
    return shown == 1 && stacked == 1;
}

/* The rows under the pictures. */
typedef struct Captions {
    int legend, now;
} Captions;

static bool ends_in_fault(const Pictures *pictures)
{
    return pictures->context.track_count == 1 &&
           history_outcome(pictures->context.scenes[0].history)->fault.kind != FAULT_NONE;
}

/* A shared legend and then the sentence's second row are had if no picture suffers for them. An
 * area as tall as the smallest screen can always spare them, and a fault is always told in full. */
static Captions arrange_with_captions(const Pictures *pictures, Pane area,
                                      PanePlacements *placements)
{
    static const Captions choices[] = {{1, 2}, {1, 1}, {0, 2}, {0, 1}};
    const Captions *last = &choices[COUNT_OF(choices) - 1 - ends_in_fault(pictures)];
    for (const Captions *choice = choices;; choice++) {
        if (choice->legend && pictures->context.track_count == 1)
            continue;
        Pane above = pane_part(area, 0, 0, area.width, area.height - choice->legend - choice->now);
        bool is_good = arrange(pictures, above, placements) || area.height >= LEAST_HEIGHT;
        if ((is_good &&
             (!choice->legend || can_share_legend(&pictures->viewer->panes, placements))) ||
            choice == last)
            return *choice;
    }
}

Pane pictures_draw(Frame *frame, const Pictures *pictures, Pane area)
{
    PanePlacements *placements = &frame->hits.placements;
    Captions rows = arrange_with_captions(pictures, area, placements);
    int spare =
        area.top + area.height - placements_bottom(placements, area.top) - rows.legend - rows.now;
    placements_move_down(placements, spare > MOST_ROWS_LEFT_BELOW ? spare / 2 : 0);
    Legend legend = {0};
    draw_placed(pictures, placements, rows.legend ? &legend : NULL);

    take_top(&area, placements_bottom(placements, area.top) - area.top);
    area = pane_part(area, 0, 2, area.width - 3, area.height);
    legend_draw(&legend, pictures->context.phrases, take_top(&area, rows.legend));
    take_top(&area, area.height > rows.now); /* A blank row, if there is one to spare. */
    return take_top(&area, 2);
}

Pane slide_column(const Pictures *pictures, Pane body)
{
    int width = SLIDE_WIDTH;
    array_each (content, &pictures->viewer->panes)
        if (content->ops->useful_width)
            width = MAXIMUM(width, content->ops->useful_width(&pictures->context));
    width = MINIMUM(width, body.width);
    return pane_part(body, 0, (body.width - width) / 2, width, body.height);
}

Pane slide_draw(Frame *frame, const Pictures *pictures, Pane column, int story_rows)
{
    PanePlacements *placements = &frame->hits.placements;
    if (pictures->viewer->panes.is_zoomed)
        story_rows = 0;
    /* A blank row parts the words from the key bar, if no picture suffers for it. */
    Pane area = pane_part(column, 0, 0, column.width, column.height - story_rows - 1);
    if (!arrange(pictures, area, placements)) {
        area.height++;
        arrange(pictures, area, placements);
    }
    int used = placements_bottom(placements, column.top) - column.top, spare = area.height - used;
    placements_move_down(placements, spare / 2);
    draw_placed(pictures, placements, NULL);
    return pane_part(column, spare / 2 + used + (spare > 0), 0, column.width, story_rows);
}
