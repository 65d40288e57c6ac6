/* The setting and the clock. */
#include "player/draw/header.h"

#include "base/utf8.h"
#include "player/viewer/clock.h"

enum { LEAST_WIDTH_FOR_CLOCK = 110, LEAST_CLOCK_COLUMNS = 10 };

/* Where racers differ in a part, their labels tell it. */
void header_describe_setting(const Header *header, SettingPart from, SettingPart to, Text *out)
{
    const Timeline *timeline = &header->viewer->timeline;
    const Phrases *phrases = header->viewer->shell->phrases;
    if (timeline->track_count == 0 || from >= to)
        return;
    const SystemOptions *first = track_options(&timeline->tracks[0]);
    const SystemOptions *last = track_options(&timeline->tracks[timeline->track_count - 1]);
    const GpuSpec *gpu = &first->machine->gpu;
    if (from == PART_MACHINE && string_equal(gpu->name, last->machine->gpu.name)) {
        text_append(out, gpu->name);
        if (*gpu->note)
            text_format(out, " (%s)", tr(phrases, gpu->note));
    }
    if (to <= PART_OPTIMISER || header->hides_optimiser || !first->program || !last->program ||
        first->program->is_optimised != last->program->is_optimised)
        return;
    text_format(out, "%s%s", out->length > 0 ? " · " : "",
                tr(phrases, first->program->is_optimised ? PHRASE("optimiser on")
                                                         : PHRASE("optimiser off")));
}

static bool has_clock(const Header *header, int width)
{
    return header->viewer->timeline.track_count > 0 && width >= LEAST_WIDTH_FOR_CLOCK;
}

/* Room is kept for the longest reading, so that the setting does not move as time does. */
int header_clock_start(const Header *header, int width)
{
    if (!has_clock(header, width))
        return width - 1;
    Text longest = {0};
    if (!header->hides_length)
        format_clock(header->viewer, header->viewer->timeline.playback.length, &longest);
    int columns = MAXIMUM(utf8_width(text_string(&longest)), LEAST_CLOCK_COLUMNS);
    text_free(&longest);
    return width - 1 - columns - HEADER_GAP;
}

int header_draw_right(const Header *header, Pane row, SettingPart to)
{
    Text clock = {0}, setting = {0};
    if (has_clock(header, row.width)) {
        format_clock(header->viewer, header->viewer->timeline.playback.time, &clock);
        pane_right(row, 0, row.width - 1, ROLE_FIGURE, "%s", clock.bytes);
    }
    int end = header_clock_start(header, row.width);
    header_describe_setting(header, PART_MACHINE, to, &setting);
    if (setting.length > 0)
        end = pane_right(row, 0, end, ROLE_FAINT, "%s", setting.bytes) - HEADER_GAP;
    text_free(&clock);
    text_free(&setting);
    return end;
}

/* A grey band costs contrast on a projector. */
void header_tint(const Shell *shell, Pane row)
{
    if (!shell->options.presenting)
        pane_add_style(row, STYLE_TINTED);
}
