/* The winner is the one that takes less real time, whatever its clock's rate. */
#include "player/viewer/comparison.h"

#include "player/viewer/clock.h"

#include <math.h>

/* Closer than this, naming a winner would mislead. */
static const double TIE_RATIO = 1.1;

static Cycle duration(const Viewer *viewer, int track)
{
    return MAXIMUM(track_time(&viewer->timeline.tracks[track], viewer->timeline.tracks[track].last),
                   1);
}

/* Unlike `duration`, not rounded to the playback's cycles. */
static double microseconds(const Viewer *viewer, int index)
{
    const Track *track = &viewer->timeline.tracks[index];
    return (double)MAXIMUM(track->last - track->first, 1) / (double)track->own_mhz;
}

static int winner(const Viewer *viewer)
{
    assert(viewer->timeline.track_count == 2);
    return microseconds(viewer, 1) < microseconds(viewer, 0);
}

static double speed_up(const Viewer *viewer)
{
    return microseconds(viewer, !winner(viewer)) / microseconds(viewer, winner(viewer));
}

/* With the digits that a lesson's text gives the same figure: 1.9, 11.5, 18, 124. */
void comparison_format_speed_up(const Viewer *viewer, Text *out)
{
    double ratio = speed_up(viewer);
    text_format(out, "%.*f×", ratio < 100 && lround(10 * ratio) % 10 != 0, ratio);
}

static bool is_over(const Viewer *viewer)
{
    return viewer->timeline.playback.time >= viewer->timeline.playback.length;
}

bool comparison_describe(const Viewer *viewer, Text *prose)
{
    int first = winner(viewer);
    if (viewer->timeline.playback.time < duration(viewer, first))
        return false;
    Text fast = {0}, slow = {0}, ratio = {0};
    format_duration(viewer, duration(viewer, first), &fast);
    format_duration(viewer, duration(viewer, !first), &slow);
    comparison_format_speed_up(viewer, &ratio);
    if (!is_over(viewer))
        text_format(prose,
                    tr(viewer->shell->phrases, "**%c has finished**, in %s. %c is still running."),
                    'A' + first, fast.bytes, 'A' + !first);
    else if (speed_up(viewer) < TIE_RATIO)
        text_format(
            prose,
            tr(viewer->shell->phrases, "**It is about a tie:** %c takes %s, and %c takes %s."),
            'A' + first, fast.bytes, 'A' + !first, slow.bytes);
    else
        text_format(prose, tr(viewer->shell->phrases, "**%c is %s faster:** %s against %s."),
                    'A' + first, ratio.bytes, fast.bytes, slow.bytes);
    text_free(&fast);
    text_free(&slow);
    text_free(&ratio);
    return true;
}
