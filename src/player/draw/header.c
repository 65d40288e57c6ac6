/* The setting in which a run takes place. */
#include "player/draw/header.h"

#include "system/description/fields.h"

FieldList header_changes(const Header *header)
{
    const Timeline *timeline = &header->viewer->timeline;
    if (!header->base)
        return (FieldList){0};
    const Machine *first = timeline_machine(timeline);
    const Machine *last = track_options(&timeline->tracks[timeline->track_count - 1])->machine;
    FieldList changes = machine_differences(first, header->base);
    for (int i = changes.count - 1; i >= 0; i--)
        if (field_differs(changes.items[i], first, last))
            array_remove(&changes, i);
    return changes;
}

/* A machine's note is about the machine as it was, so its changes take the note's place. */
static void describe_machine(const Header *header, const Machine *machine, Text *out)
{
    const Phrases *phrases = header->viewer->shell->phrases;
    FieldList changes = header_changes(header);
    int named = MINIMUM(changes.count, header->most_changes), rest = changes.count - named;
    text_append(out, machine->gpu.name);
    if (changes.count == 0 && *machine->gpu.note)
        text_format(out, " (%s)", tr(phrases, machine->gpu.note));
    for (int i = 0; i < named; i++)
        text_format(out, " · %s", machine_field_text(phrases, machine, changes.items[i]).text);
    if (rest > 0)
        text_format(out, " +%d", rest);
    array_free(&changes);
}

/* Where racers differ in a part, the difference between them tells it. */
void header_describe_setting(const Header *header, SettingPart from, SettingPart to, Text *out)
{
    const Timeline *timeline = &header->viewer->timeline;
    const Phrases *phrases = header->viewer->shell->phrases;
    if (timeline->track_count == 0 || from >= to)
        return;
    const SystemOptions *first = track_options(&timeline->tracks[0]);
    const SystemOptions *last = track_options(&timeline->tracks[timeline->track_count - 1]);
    if (from == PART_MACHINE && string_equal(first->machine->gpu.name, last->machine->gpu.name))
        describe_machine(header, first->machine, out);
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
