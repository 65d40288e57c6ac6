/* Two runs on one clock: who has finished, and by how much one wins. */
#include "player/state.h"
#include "view/glyphs.h"

/* Closer than this, naming a winner would mislead. */
static const double TIE_RATIO = 1.05;

enum { LEAST_HEIGHT_FOR_BARS = 34, LABEL_COLUMNS = 30, TIME_COLUMNS = 18, HEADLINE_COLUMNS = 26 };

static Cycle duration(const Player *player, int track)
{
    return MAXIMUM(player->tracks[track].last - player->tracks[track].first, 1);
}

static int winner(const Player *player)
{
    return duration(player, 1) < duration(player, 0);
}

static double speed_up(const Player *player)
{
    return (double)duration(player, !winner(player)) / (double)duration(player, winner(player));
}

static void format_speed_up(const Player *player, Text *out)
{
    text_format(out, "%.*f×", speed_up(player) < 20, speed_up(player));
}

static bool is_over(const Player *player)
{
    return player->playback.time >= player->playback.length;
}

bool race_describe(const Player *player, Text *prose)
{
    int first = winner(player);
    if (player->playback.time < duration(player, first))
        return false;
    Text fast = {0}, slow = {0}, ratio = {0};
    format_duration(player, duration(player, first), &fast);
    format_duration(player, duration(player, !first), &slow);
    format_speed_up(player, &ratio);
    if (!is_over(player))
        text_format(prose, tr(player->phrases, "**%c has finished**, in %s. %c is still running."),
                    'A' + first, fast.bytes, 'A' + !first);
    else if (speed_up(player) < TIE_RATIO)
        text_format(prose,
                    tr(player->phrases, "**It is about a tie:** %c takes %s, and %c takes %s."),
                    'A' + first, fast.bytes, 'A' + !first, slow.bytes);
    else
        text_format(prose, tr(player->phrases, "**%c is %s faster:** %s against %s."), 'A' + first,
                    ratio.bytes, fast.bytes, slow.bytes);
    text_free(&fast);
    text_free(&slow);
    text_free(&ratio);
    return true;
}

int race_height(const Player *player)
{
    bool has_room = player->canvas->height >= LEAST_HEIGHT_FOR_BARS || player->options.presenting;
    return player->track_count > 1 && has_room ? big_height(1) : 0;
}

static void draw_bar(const Player *player, Pane row, int track)
{
    Cycle time = MINIMUM(player->playback.time, duration(player, track));
    bool has_finished = time == duration(player, track);
    int label = MINIMUM(LABEL_COLUMNS, row.width / 4), room = row.width - label - TIME_COLUMNS;
    int cells = (int)(room * (double)time / (double)MAXIMUM(player->playback.length, 1) + 0.999);
    Style style = ROLE_SERIES_0 + !track;
    const char *name = player->tracks[track].label;
    pane_clipped(row, 0, 0, label - 1, style | STYLE_BOLD, name ? name : "");
    pane_repeat(row, 0, label, ROLE_IDLE, GLYPH_IDLE, room);
    int end = pane_repeat(row, 0, label, style, GLYPH_ACTIVE, cells);

    Text text = {0};
    format_duration(player, time, &text);
    pane_format(row, 0, end, has_finished ? ROLE_GOOD | STYLE_BOLD : ROLE_FAINT, " %s%s ",
                has_finished ? GLYPH_DONE " " : "", text.bytes);
    text_free(&text);
}

void race_draw(const Player *player, Pane pane)
{
    int width = pane.width - HEADLINE_COLUMNS;
    draw_bar(player, pane_part(pane, 0, 0, width, 1), 0);
    draw_bar(player, pane_part(pane, pane.height - 1, 0, width, 1), 1);
    if (!is_over(player))
        return;
    Text ratio = {0};
    format_speed_up(player, &ratio);
    pane_big(pane, 0, pane.width - big_width(ratio.bytes, 1) - 2, 1, ROLE_FIGURE, ratio.bytes);
    text_free(&ratio);
}
