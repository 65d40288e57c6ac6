/* Puts a frame together. From the top: the header, the pictures, the sentence on this cycle, the
 * story, the scrub bar and the key bar. The pictures get whatever rows the rest leaves. */
#include "player/draw/draw.h"

enum { LEAST_PICTURE_ROWS = 8, LEAST_HEIGHT_FOR_PADDING = 40 };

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
    if (player->track_count == 0) {
        panes_arrange(player, area);
        return (Captions){0};
    }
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

/* The sentence stands right under the pictures, however many rows they leave empty. */
static void draw_pictures(Player *player, Pane area)
{
    Captions rows = arrange_pictures(player, area);
    Legend legend = {0};
    panes_draw(player, rows.legend ? &legend : NULL);
    take_top(&area, pictures_bottom(player, area.top) - area.top);
    area = indented(area);
    draw_legend_row(player->phrases, take_top(&area, legend.count > 0), legend.entries,
                    legend.count);
    take_top(&area, area.height > rows.now);
    if (rows.now > 0)
        now_draw(player, take_top(&area, 2));
}

static void draw_run(Player *player, Pane pane)
{
    if (player->track_count > 0)
        scrub_bar_draw(player, take_bottom(&pane, 1));
    Pane body = pane_part(pane, 1, 0, pane.width, pane.height);
    Pane pictures = body;
    int story_rows = story_height(player, pane.width);
    if (player->slots.count == 0 && player->track_count == 0)
        story_rows = MAXIMUM(story_rows, (body.height + story_rows) / 2);
    else if (player->track_count > 0)
        story_rows = MINIMUM(story_rows, body.height - LEAST_PICTURE_ROWS);
    /* Without a scrub bar, a blank row parts the prose from the key bar where one is to spare. */
    Pane shorter = pane_part(body, 0, 0, body.width, body.height - story_rows - 1);
    story_rows += player->track_count == 0 && !player->is_zoomed && panes_arrange(player, shorter);
    if (!player->is_zoomed)
        story_draw(player, take_bottom(&pictures, story_rows));
    draw_pictures(player, pictures);
    panel_draw(player, body);
}

static void draw_page(Player *player, Pane pane)
{
    key_bar_draw(player, take_bottom(&pane, 1));
    if (player->screen != SCREEN_MAP)
        header_draw(player, pane_part(pane, 0, 0, pane.width, 1));
    if (player->screen == SCREEN_STEP || player->screen == SCREEN_PROGRAM) {
        draw_run(player, pane);
        return;
    }
    if (player->screen == SCREEN_MAP)
        map_draw(player, pane);
    else
        finish_draw(player, pane_part(pane, 1, 0, pane.width, pane.height));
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
