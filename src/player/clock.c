/* The playback has one clock, and each track its own cycles. This converts and tells the time. */
#include "player/state.h"
#include "view/wording.h"

Cycle track_cycle(const Track *track, Cycle time)
{
    return track->first + time * track->own_mhz / track->playback_mhz;
}

Cycle track_time(const Track *track, Cycle cycle)
{
    if (cycle == NEVER)
        return NEVER;
    return DIVIDE_UP((cycle - track->first) * track->playback_mhz, track->own_mhz);
}

bool counts_seconds(const Player *player)
{
    const Track *tracks = player->tracks;
    return travel_by_event(player) ||
           (player->track_count > 1 && tracks[0].own_mhz != tracks[1].own_mhz);
}

void format_duration(const Player *player, Cycle cycles, Text *out)
{
    if (counts_seconds(player))
        text_append(out, time_words(machine_microseconds(machine_of(player), cycles)).text);
    else
        text_format(out, tr_count(player->phrases, cycles, "%s cycle", "%s cycles"),
                    count_words(cycles).text);
}

void format_clock(const Player *player, Cycle time, Text *out)
{
    if (counts_seconds(player))
        format_duration(player, time, out);
    else
        text_format(out, tr(player->phrases, "cycle %s"), count_words(time).text);
}
