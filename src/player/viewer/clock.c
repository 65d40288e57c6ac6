/* Tells a time in cycles or in seconds, whichever the pictures use. */
#include "player/viewer/clock.h"

#include "base/numbers.h"

void format_duration(const Viewer *viewer, Cycle cycles, Text *out)
{
    const Machine *machine = timeline_machine(&viewer->timeline);
    if (viewer_counts_seconds(viewer))
        text_append(out, format_time(machine_microseconds(machine, cycles)).text);
    else
        text_format(out, tr_count(viewer->shell->phrases, cycles, "%s cycle", "%s cycles"),
                    format_count(cycles).text);
}

void format_clock(const Viewer *viewer, Cycle time, Text *out)
{
    if (viewer_counts_seconds(viewer))
        format_duration(viewer, time, out);
    else
        text_format(out, tr(viewer->shell->phrases, "cycle %s"), format_count(time).text);
}
