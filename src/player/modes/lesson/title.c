/* Shares the top row between the names and the setting. */
#include "player/modes/lesson/title.h"

#include "base/short_string.h"
#include "base/utf8.h"
#include "player/draw/header.h"

enum { LEAST_NAME = 10 };

static Header header_of(const LessonSession *session)
{
    const Viewer *viewer = &session->viewer;
    const Program *program =
        viewer->timeline.track_count > 0 ? track_options(viewer->timeline.tracks)->program : NULL;
    bool is_unheard_of = session_is_introductory(session) && program && !program->is_optimised;
    return (Header){.viewer = viewer,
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

static SettingPart first_part_left_out(const LessonSession *session, const Header *header)
{
    int end = session->shell->width - 1;
    int room = end - draw_names(session, (Pane){0}, end) - HEADER_GAP;
    for (SettingPart part = PART_MACHINE; part < PART_COUNT; part++) {
        Text text = {0};
        header_describe_setting(header, PART_MACHINE, part + 1, &text);
        int width = utf8_width(text_string(&text));
        text_free(&text);
        if (width > room)
            return part;
    }
    return PART_COUNT;
}

void title_draw(const LessonSession *session, Frame *frame, Pane row)
{
    Header header = header_of(session);
    int end = header_draw_right(&header, row, first_part_left_out(session, &header));
    end = draw_names(session, row, end);
    add_button(frame, pane_part(row, 0, 0, end, 1), (Action){ACTION_LIST_STEPS});
    header_tint(session->shell, row);
}

void title_draw_overflow(const LessonSession *session, Pane rule)
{
    Header header = header_of(session);
    SettingPart from = first_part_left_out(session, &header);
    for (SettingPart to = PART_COUNT; to > from; to--) {
        Text text = {0};
        header_describe_setting(&header, from, to, &text);
        bool fits = text.length > 0 && utf8_width(text.bytes) + 2 * HEADER_GAP <= rule.width;
        if (fits)
            pane_right(rule, 0, rule.width - 1, ROLE_FAINT, " %s ", text.bytes);
        text_free(&text);
        if (fits)
            return;
    }
}
