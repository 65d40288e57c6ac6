/* Shares the top row between the names and the setting. */
#include "player/modes/lesson/title.h"

#include "base/short_string.h"
#include "base/utf8.h"
#include "player/draw/header.h"
#include "system/description/fields.h"

/* More changes than this would be read by nobody. */
enum { LEAST_NAME = 10, MOST_CHANGES = 4 };

static Header header_of(const LessonSession *session)
{
    const Viewer *viewer = &session->viewer;
    const Program *program =
        viewer->timeline.track_count > 0 ? track_options(viewer->timeline.tracks)->program : NULL;
    bool is_unheard_of = session_is_introductory(session) && program && !program->is_optimised;
    /* The changes are told in words that a beginner has not met. */
    bool names_changes = program && !session_is_introductory(session);
    return (Header){.viewer = viewer,
                    .base = names_changes ? session->stage->racers[0].base : NULL,
                    .hides_optimiser = is_unheard_of || panes_step_by_event(&viewer->panes) ||
                                       session->shell->options.presenting};
}

/* Returns the column where they end. If the two names are too long, the lesson's is cut short. */
static int draw_names(const LessonSession *session, Pane row, int width)
{
    const Lesson *lesson = session->lesson;
    const char *title = session_step(session)->title;
    ShortString number = short_format("%d/%d", session->step + 1, lesson->steps.count);
    int room = width - 1 - utf8_width(number.text) - utf8_width(title) - 2 * HEADER_GAP;
    int column = pane_clipped(row, 0, 1, MAXIMUM(room, LEAST_NAME), ROLE_TITLE, lesson->title);
    column = pane_text(row, 0, column + HEADER_GAP, ROLE_FAINT, number.text) + HEADER_GAP;
    return pane_clipped(row, 0, column, width - column, ROLE_STRONG, title);
}

static int setting_width(const Header *header, SettingPart from, SettingPart to)
{
    Text text = {0};
    header_describe_setting(header, from, to, &text);
    int width = utf8_width(text_string(&text));
    text_free(&text);
    return width;
}

/* Makes the header name as many of the machine's changes as fit, and returns the part before which
 * it must end. */
static SettingPart fit_setting(Header *header, SettingPart from, int room)
{
    header->most_changes = MOST_CHANGES;
    while (header->most_changes > 0 && setting_width(header, from, PART_MACHINE + 1) > room)
        header->most_changes--;
    SettingPart to = from;
    while (to < PART_COUNT && setting_width(header, from, to + 1) <= room)
        to++;
    return to;
}

static SettingPart fit_beside_names(const LessonSession *session, Header *header)
{
    int end = session->shell->width - 1;
    return fit_setting(header, PART_MACHINE,
                       end - draw_names(session, (Pane){0}, end) - HEADER_GAP);
}

void title_draw(const LessonSession *session, Frame *frame, Pane row)
{
    Header header = header_of(session);
    int setting = header_draw_right(&header, row, fit_beside_names(session, &header));
    int end = draw_names(session, row, setting);
    add_button(frame, pane_part(row, 0, 0, end, 1), (Action){ACTION_LIST_STEPS});
    if (header.base)
        add_button(frame, pane_part(row, 0, setting + HEADER_GAP, row.width, 1),
                   (Action){ACTION_LIST_CHANGES});
    header_tint(session->shell, row);
}

void title_draw_overflow(const LessonSession *session, Pane rule)
{
    Header header = header_of(session);
    SettingPart from = fit_beside_names(session, &header);
    SettingPart to = fit_setting(&header, from, rule.width - 2 * HEADER_GAP);
    Text text = {0};
    header_describe_setting(&header, from, to, &text);
    if (text.length > 0)
        pane_right(rule, 0, rule.width - 1, ROLE_FAINT, " %s ", text.bytes);
    text_free(&text);
}

static const Machine *machine_of(const Racer *racer)
{
    return system_options(history_system(racer->history))->machine;
}

/* A change that both racers have is listed once, with no letter. */
static void add_changes(Shell *shell, const Stage *stage, int index)
{
    const Racer *racer = &stage->racers[index];
    const Machine *machine = machine_of(racer);
    const Machine *other = machine_of(&stage->racers[stage->racer_count - 1 - index]);
    FieldList changes = machine_differences(machine, racer->base);
    array_each (field, &changes) {
        bool is_own = field_differs(*field, machine, other);
        ShortString label = machine_field_text(shell->phrases, machine, *field);
        if (is_own)
            label = short_format("%c: %s", 'A' + index, label.text);
        ShortString before = short_format("%s: %s", racer->base->gpu.name,
                                          machine_value_text(racer->base, *field).text);
        if (is_own || index == 0)
            overlay_add_item(&shell->overlay,
                             (MenuItem){.label = label.text, .detail = before.text});
    }
    array_free(&changes);
}

void title_list_changes(const LessonSession *session)
{
    Shell *shell = session->shell;
    int count = session->stage ? session->stage->racer_count : 0;
    overlay_open(&shell->overlay, OVERLAY_MENU, PHRASE("What this step changes in its machine"));
    for (int i = 0; i < count; i++)
        add_changes(shell, session->stage, i);
    if (shell->overlay.items.count > 0)
        return;
    overlay_close(&shell->overlay);
    notify(shell, "%s", tr(shell->phrases, "This step changes nothing in its machine."));
}
