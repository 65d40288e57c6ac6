/* An entry is a button too. */
#include "player/modes/map/entry.h"

#include "base/short_string.h"
#include "base/utf8.h"
#include "view/canvas/glyphs.h"

enum {
    MARK_COLUMNS = 4, /* The pointer and the mark of progress, each with a space. */
    NUMBER_COLUMNS = 3,
    STAR_COLUMNS = 3,
    TITLE_COLUMNS = 30,
    MOST_STARS = 3,
};

static bool is_needed_by(const CourseEntry *entry, const CourseEntry *other)
{
    array_each (id, &other->needs)
        if (string_equal(*id, entry->id))
            return true;
    return false;
}

int entry_width(const CourseEntry *entry)
{
    return MARK_COLUMNS + NUMBER_COLUMNS + utf8_width(entry->title) + STAR_COLUMNS;
}

void entry_draw(Frame *frame, const Syllabus *syllabus, Pane pane, int index, bool is_numbered)
{
    const CourseEntry *entries = syllabus->course->lessons.items, *entry = &entries[index];
    LessonProgress state = syllabus_progress(syllabus, entry);
    bool is_selected = index == syllabus->cursor;
    const char *mark = state.is_finished  ? GLYPH_DONE
                       : state.is_started ? GLYPH_DATA
                                          : GLYPH_REQUEST;
    pane_text(pane, 0, 0, ROLE_KEY, is_selected ? GLYPH_POINTER : " ");
    pane_text(pane, 0, 2,
              state.is_finished  ? ROLE_GOOD
              : state.is_started ? ROLE_WAITING
                                 : ROLE_IDLE,
              mark);

    int start = MARK_COLUMNS + (is_numbered ? NUMBER_COLUMNS : 0), end = pane.width;
    if (is_numbered)
        pane_right(pane, 0, start - 1, ROLE_FAINT, "%d", index + 1);
    int stars = MINIMUM(state.solved, MOST_STARS);
    /* What stands at the right gives way to the title. */
    int spare = end - start - utf8_width(entry->title) - (stars ? stars + 1 : 0) - 2;
    const char *advice = tr(syllabus->options->phrases, "do first");
    ShortString step = short_format("%d/%d", state.step + 1, entry->step_count);
    if (is_needed_by(entry, &entries[syllabus->cursor]) && !state.is_finished)
        end = pane_right(pane, 0, end - 1, ROLE_WARNING, "%s",
                         utf8_width(advice) <= spare ? advice : GLYPH_BACK) -
              1;
    else if (state.step > 0 && utf8_width(step.text) <= spare)
        end = pane_right(pane, 0, end - 1, ROLE_FAINT, "%s", step.text) - 1;
    int column = pane_clipped(pane, 0, start, end - start - (stars ? stars + 1 : 0),
                              is_selected ? ROLE_KEY : ROLE_TEXT, entry->title);
    pane_repeat(pane, 0, column + 1, ROLE_FIGURE, GLYPH_SOLVED, stars);

    const char *summary = entry->summary ? entry->summary : "";
    if (pane.height > 1)
        pane_clipped(pane, 1, 4, pane.width - 5, ROLE_FAINT, summary);
    else if (pane.width > 3 * TITLE_COLUMNS)
        pane_clipped(pane, 0, TITLE_COLUMNS + 6, end - TITLE_COLUMNS - 8, ROLE_FAINT, summary);
    if (is_selected)
        pane_add_style(pane_part(pane, 0, 0, pane.width, 2), STYLE_TINTED);
    add_button(frame, pane, (Action){ACTION_PICK_LESSON, index});
}
