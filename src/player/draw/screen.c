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

/* The sentence gets a second row if no picture suffers for it, and stands right under them. */
static void draw_pictures(Player *player, Pane area)
{
    int now_rows = player->track_count > 0 ? 2 : 0;
    Pane pictures = pane_part(area, 0, 0, area.width, area.height - now_rows);
    if (!panes_arrange(player, pictures) && now_rows > 0 && area.height < LEAST_HEIGHT) {
        pictures.height++;
        now_rows--;
        panes_arrange(player, pictures);
    }
    panes_draw(player);
    if (now_rows == 0)
        return;

    int used = pictures_bottom(player, area.top) - area.top;
    used += used < pictures.height;
    now_draw(player, indented(pane_part(area, used, 0, area.width, now_rows)));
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
