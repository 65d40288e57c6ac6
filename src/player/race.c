/* Two runs on one clock: who has finished, and by how much one wins. */
#include "player/state.h"

#include <math.h>

/* Closer than this, naming a winner would mislead. */
static const double TIE_RATIO = 1.1;

static Cycle duration(const Player *player, int track)
{
    return MAXIMUM(track_time(&player->tracks[track], player->tracks[track].last), 1);
}

/* Unlike `duration`, not rounded to the playback's cycles. */
static double microseconds(const Player *player, int index)
{
    const Track *track = &player->tracks[index];
    return (double)MAXIMUM(track->last - track->first, 1) / (double)track->own_mhz;
}

static int winner(const Player *player)
{
    return microseconds(player, 1) < microseconds(player, 0);
}

static double speed_up(const Player *player)
{
    return microseconds(player, !winner(player)) / microseconds(player, winner(player));
}

/* With the digits that a lesson's text gives the same figure: 1.9, 11.5, 18, 124. */
void race_format_speed_up(const Player *player, Text *out)
{
    double ratio = speed_up(player);
    text_format(out, "%.*f×", ratio < 100 && lround(10 * ratio) % 10 != 0, ratio);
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
    race_format_speed_up(player, &ratio);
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
