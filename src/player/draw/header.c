/* The setting in which a run takes place. */
#include "player/draw/header.h"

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

int header_draw_right(const Header *header, Pane row, SettingPart to)
{
    Text setting = {0};
    int end = row.width - 1;
    header_describe_setting(header, PART_MACHINE, to, &setting);
    if (setting.length > 0)
        end = pane_right(row, 0, end, ROLE_FAINT, "%s", setting.bytes) - HEADER_GAP;
    text_free(&setting);
    return end;
}

/* A grey band costs contrast on a projector. */
void header_tint(const Shell *shell, Pane row)
{
    if (!shell->options.presenting)
        pane_add_style(row, STYLE_TINTED);
}
