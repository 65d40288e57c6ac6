/* Puts a frame together. From the top: the header, the pictures, the sentence on this cycle, the
 * story, the time bar and the key bar. The pictures get whatever rows the rest leaves. */
#include "player/draw/draw.h"

enum {
    SLIDE_WIDTH = 100,
    LEAST_PICTURE_ROWS = 8,
    MOST_ROWS_LEFT_BELOW = 6,
    LEAST_HEIGHT_FOR_PADDING = 40,
};

int screen_padding(const Player *player)
{
    return player->canvas->height >= LEAST_HEIGHT_FOR_PADDING;
}

void add_button(Player *player, Pane pane, Action action)
{
    if (pane.width == 0 || pane.height == 0)
        return;
    pane_set_target(pane, (Target){TARGET_PLAYER, player->buttons.count});
    array_push(&player->buttons, action);
}

static Pane indented(Pane pane)
{
    return pane_part(pane, 0, 2, pane.width - 3, pane.height);
}

static void draw_too_small(const Player *player, Pane screen)
{
    char *prose = string_format(tr(player->phrases,
                                   "**This window is too small.**\nIt is %d by %d, and "
                                   "warpstep needs %d by %d. Enlarge it, or press q to quit."),
                                screen.width, screen.height, LEAST_WIDTH, LEAST_HEIGHT);
    int width = CLAMP(screen.width - 2, 2, 44);
    int top = MAXIMUM(0, (screen.height - prose_height(prose, width)) / 2);
    pane_prose(pane_part(screen, top, (screen.width - width) / 2, width, screen.height), ROLE_TEXT,
               prose);
    free(prose);
}

/* The last frame stays up, since the run is in between cycles and cannot be drawn. */
static void draw_busy(const Player *player, Pane screen)
{
    Text text = {0};
    if (player->tour.is_exploring) {
        Cycle cycle = system_now(history_system(player->tour.history));
        text_format(&text,
                    tr(player->phrases, "Running the program: %.1f µs so far. Esc stops it here."),
                    machine_microseconds(player->tour.build.system.machine, cycle));
    } else {
        const Track *track = &player->tracks[0];
        Cycle time = system_now(history_system(track->history)) - track->first;
        text_format(&text,
                    tr(player->phrases, "Simulating: at cycle %lld of %lld. Esc stops here."),
                    (long long)MAXIMUM(time, 0), (long long)player->playback.length);
    }
    Pane row = take_bottom(&screen, 1);
    pane_fill(row, ROLE_TEXT, " ");
    pane_text(row, 0, 1, ROLE_WARNING, text.bytes);
    text_free(&text);
}

static int pictures_bottom(const Player *player, int top)
{
    array_each (slot, &player->slots)
        for (int track = 0; track < MAX_RACERS; track++)
            if (slot->drawn[track].height > 0)
                top = MAXIMUM(top, slot->drawn[track].top + slot->drawn[track].height);
    return top;
}

static void move_pictures_down(Player *player, int rows)
{
    array_each (slot, &player->slots)
        for (int track = 0; track < MAX_RACERS; track++)
            slot->drawn[track].top += rows;
}

/* Racers that show one picture each, one above the other, share a legend. */
static bool can_share_legend(const Player *player)
{
    int shown = 0, stacked = 0;
    array_each (slot, &player->slots) {
        shown += slot->view && slot->drawn[0].height > 0;
        stacked += slot->drawn[1].height > 0 && slot->drawn[1].left == slot->drawn[0].left;
    }
    return shown == 1 && stacked == 1;
}

/* The rows under the pictures. */
typedef struct Captions {
    int legend, now;
} Captions;

/* A shared legend and then the sentence's second row are had if no picture suffers for them. */
static Captions arrange_pictures(Player *player, Pane area)
{
    static const Captions choices[] = {{1, 2}, {1, 1}, {0, 2}, {0, 1}};

    for (const Captions *choice = choices;; choice++) {
        if (choice->legend && player->track_count == 1)
            continue;
        Pane pictures =
            pane_part(area, 0, 0, area.width, area.height - choice->legend - choice->now);
        bool is_good = panes_arrange(player, pictures) || area.height >= LEAST_HEIGHT;
        if ((is_good && (!choice->legend || can_share_legend(player))) ||
            choice == &choices[COUNT_OF(choices) - 1])
            return *choice;
    }
}

/* Returns the place of the sentence, which stands right under the pictures. If they leave many rows
 * empty, both are centred. */
static Pane draw_pictures(Player *player, Pane area)
{
    Captions rows = arrange_pictures(player, area);
    int spare = area.top + area.height - pictures_bottom(player, area.top) - rows.legend - rows.now;
    move_pictures_down(player, spare > MOST_ROWS_LEFT_BELOW ? spare / 2 : 0);
    Legend legend = {0};
    panes_draw(player, rows.legend ? &legend : NULL);
    take_top(&area, pictures_bottom(player, area.top) - area.top);
    area = indented(area);
    draw_legend_row(player->phrases, take_top(&area, legend.count > 0), legend.entries,
                    legend.count);
    take_top(&area, area.height > rows.now);
    return take_top(&area, 2);
}

/* Tables, drawings and words do not grow with the screen, so they keep to a column in its middle.
 */
static int slide_width(const Player *player, int width)
{
    array_each (slot, &player->slots)
        if (slot->figure && slot->figure->kind != FIGURE_TABLE)
            return width;
    int widest = SLIDE_WIDTH;
    array_each (slot, &player->slots)
        widest = MAXIMUM(widest, slot->figure    ? figure_width(slot->figure)
                                 : slot->drawing ? slot->drawing->width
                                                 : 0);
    return MINIMUM(width, widest);
}

/* A step that runs no code: its pictures with the words right under them, centred as a whole. */
static void draw_slide(Player *player, Pane body)
{
    int width = slide_width(player, body.width);
    body = pane_part(body, 0, (body.width - width) / 2, width, body.height);
    int story_rows = player->is_zoomed ? 0 : story_height(player, width);
    /* A blank row parts the words from the key bar, if no picture suffers for it. */
    Pane pictures = pane_part(body, 0, 0, width, body.height - story_rows - 1);
    if (!panes_arrange(player, pictures)) {
        pictures.height++;
        panes_arrange(player, pictures);
    }
    int used = pictures_bottom(player, body.top) - body.top, spare = pictures.height - used;
    move_pictures_down(player, spare / 2);
    panes_draw(player, NULL);
    story_draw(player, pane_part(body, spare / 2 + used + (spare > 0), 0, width, story_rows));
}

static void draw_run(Player *player, Pane body)
{
    int story_rows = MINIMUM(story_height(player, body.width), body.height - LEAST_PICTURE_ROWS);
    Pane story = take_bottom(&body, player->is_zoomed ? 0 : story_rows);
    Pane now = draw_pictures(player, body);
    /* Each racer has a sentence, so the second borrows a row that the story leaves empty. */
    if (player->track_count > 1 && now.height == 1 && story.height > 0 &&
        story_can_spare_row(player, story))
        now.height += take_top(&story, 1).height;
    now_draw(player, now);
    if (!player->is_zoomed)
        story_draw(player, story);
}

static void draw_page(Player *player, Pane pane)
{
    key_bar_draw(player, take_bottom(&pane, 1));
    if (player->screen != SCREEN_MAP)
        header_draw(player, take_top(&pane, 1));
    if (player->screen == SCREEN_MAP) {
        map_draw(player, pane);
    } else if (player->screen == SCREEN_FINISH) {
        finish_draw(player, pane);
    } else if (player->track_count == 0) {
        draw_slide(player, pane);
    } else {
        time_bar_draw(player, take_bottom(&pane, 1));
        draw_run(player, pane);
    }
    panel_draw(player, pane);
}

void screen_draw(Player *player)
{
    Pane screen = canvas_pane(player->canvas);
    bool is_too_small = screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT;
    if (player_is_busy(player) && !is_too_small) {
        draw_busy(player, screen);
        return;
    }
    pane_fill(screen, ROLE_TEXT, " ");
    pane_set_target(screen, (Target){TARGET_NONE});
    player->buttons.count = 0;
    if (player->screen == SCREEN_NOTES) {
        notes_draw(player, screen);
    } else if (is_too_small) {
        draw_too_small(player, screen);
    } else if (!player->is_blank) {
        draw_page(player, screen);
        /* While an overlay is open, a click anywhere but on it only closes it. */
        if (player->overlay.kind != OVERLAY_NONE)
            pane_set_target(screen, (Target){TARGET_NONE});
        overlay_draw(player, screen);
    }
}
