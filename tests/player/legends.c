/* Plays every lesson, and holds each frame's legends against its pictures. Both are read from the
 * cells, as a student reads them, and not from what a picture says that it draws. */
#include "base/short_string.h"
#include "base/utf8.h"
#include "support/playing.h"
#include "support/suite.h"
#include "view/view.h"

#include <stdio.h>

enum { MOST_PRESSES = 200, TICK_MS = 700, MOST_ENTRIES = 64, MOST_SAMPLES = 12 };

static const int sizes[][2] = {{80, 24}, {160, 45}};

static const char *const role_names[] = {
#define X(name) #name,
    ROLES(X)
#undef X
};

/* Four states are common to the pictures, and each says them of its own subject. Only the wordings
 * in one of these rows may share a mark. */
static const char *const wordings[] = {
    "|runs now|selected|served now|being read|a block, running|busy|payload|",
    "|ready|block waits|lane waits|waits here|queued|",
    "|done|completed|",
    "|idle|SM idle|idle bank|switched off|left over|untouched|",
};

typedef struct Entry {
    Cell samples[MOST_SAMPLES];
    int sample_count; /* 0 in a remark. */
    ShortString words;
    int row, column;
    bool is_used;
} Entry;

typedef struct Reading {
    const Canvas *frame;
    PlacedViews views;
    Entry entries[MOST_ENTRIES];
    int entry_count;
} Reading;

/* Each fault is told once, with the first frame that has it. */
static struct {
    ShortString place;
    Text told;
    int count, marks_seen;
} faults;

static void fault(char *description)
{
    if (!strstr(text_string(&faults.told), description)) {
        text_append(&faults.told, description);
        fprintf(stderr, "%s: %s\n", faults.place.text, description);
        faults.count++;
    }
    free(description);
}

static Role role_of(Cell cell)
{
    return (Role)(cell.style & STYLE_ROLE);
}

static bool is_one_of(Cell cell, const char *glyphs)
{
    while (*glyphs)
        if (utf8_next(&glyphs) == cell.character)
            return true;
    return false;
}

static ShortString describe(Cell cell)
{
    Text glyph = {0};
    text_append_character(&glyph, cell.character < 0x80 ? 'a' : cell.character);
    ShortString text = short_format("%s in %s", text_string(&glyph), role_names[role_of(cell)]);
    text_free(&glyph);
    return text;
}

/* An entry is its samples, a cell that nothing was drawn on, and its words. */
static Entry read_entry(const Cell *cells, int width)
{
    Entry entry = {0};
    int gap = 0;
    while (gap < width && (cells[gap].character != ' ' || cells[gap].style != 0))
        gap++;
    entry.sample_count = gap < width ? MINIMUM(gap, MOST_SAMPLES) : 0;
    memcpy(entry.samples, cells, sizeof(Cell) * (size_t)entry.sample_count);
    Text words = {0};
    for (int i = gap < width ? gap + 1 : 0; i < width; i++)
        text_append_character(&words, cells[i].character);
    entry.words = short_format("%s", text_string(&words));
    text_free(&words);
    return entry;
}

static void read_entries(Reading *reading)
{
    const Canvas *frame = reading->frame;
    for (int i = 0, width; i < frame->width * frame->height; i += width) {
        const Cell *cells = &frame->cells[i];
        width = 1;
        if (cells->target.kind != TARGET_LEGEND)
            continue;
        while (cells[width].target.kind == TARGET_LEGEND &&
               cells[width].target.index == cells->target.index)
            width++;
        assert(reading->entry_count < MOST_ENTRIES);
        Entry *entry = &reading->entries[reading->entry_count++];
        *entry = read_entry(cells, width);
        entry->row = i / frame->width;
        entry->column = i % frame->width;
    }
}

static bool is_text(Cell cell)
{
    enum { FIRST_ARROW = 0x2190, LAST_DINGBAT = 0x27bf };
    return !is_one_of(cell, "·˙") &&
           (cell.character < FIRST_ARROW || cell.character > LAST_DINGBAT);
}

static bool is_block(Cell cell)
{
    return is_one_of(cell, "█▁▂▃▄▅▆▇▏▎▍▌▋▊▉▐▀");
}

static bool is_line(Cell cell)
{
    return cell.character >= U'─' && cell.character <= U'╿' && !is_one_of(cell, "╌═");
}

static bool is_series(Role role)
{
    return role >= ROLE_SERIES_0;
}

static bool is_emphasis(Role role)
{
    return role == ROLE_SELECTION || role == ROLE_HIGHLIGHT;
}

/* Whether a reader would have to look the cell up. */
static bool is_mark(Cell cell)
{
    Role role = role_of(cell);
    if (cell.target.kind == TARGET_LEGEND || role == ROLE_CALLOUT || role == ROLE_BORDER)
        return false;
    /* Figures, and a racer's time. */
    if ((cell.style & STYLE_BIG) || role == ROLE_FIGURE || is_one_of(cell, "━"))
        return false;
    /* Boxes, and signs that are read as words: here, leads to, and more this way. */
    if ((is_line(cell) && role == ROLE_FAINT) || is_one_of(cell, "▸◂▴▾≈≤≥−"))
        return false;
    if (!is_text(cell))
        return !(is_one_of(cell, "·") && role <= ROLE_TITLE);
    /* Words speak for themselves, unless their colour is a code. */
    bool is_coded = is_series(role) || role == ROLE_READ || role == ROLE_WRITE ||
                    (cell.style & (STYLE_FILLED | STYLE_WASHED));
    return is_coded && !is_emphasis(role) && cell.character != ' ';
}

static bool has_shape_of(Cell sample, Cell cell)
{
    return is_text(cell) || sample.character == cell.character ||
           (is_block(sample) && is_block(cell)) || (sample.character == U'│' && is_line(cell));
}

static bool is_inside(Pane pane, const Entry *entry)
{
    return entry->row >= pane.top && entry->row < pane.top + pane.height &&
           entry->column >= pane.left && entry->column < pane.left + pane.width;
}

/* A picture's legend stands inside it. One that racers share stands in no picture. */
static bool belongs_to(const Reading *reading, const Entry *entry, const PlacedView *picture)
{
    array_each (other, &reading->views)
        if (is_inside(other->pane, entry))
            return other == picture;
    return true;
}

/* Notes the entries that the cell bears out. The selection recolours a mark, so it takes one entry
 * for its colour and another for its shape. */
static bool look_up(Reading *reading, const PlacedView *picture, Cell cell)
{
    bool has_colour = false, has_shape = false, has_both = false;
    for (Entry *entry = reading->entries; entry < reading->entries + reading->entry_count; entry++)
        for (int i = 0; i < entry->sample_count && belongs_to(reading, entry, picture); i++) {
            Cell sample = entry->samples[i];
            bool colour = role_of(sample) == role_of(cell), shape = has_shape_of(sample, cell);
            bool is_ground = sample.character == ' ' && (sample.style & cell.style & ~STYLE_ROLE);
            entry->is_used |=
                is_ground || (shape && (colour || is_emphasis(role_of(cell))) &&
                              (is_text(sample) == is_text(cell) || (cell.style & STYLE_FILLED)));
            has_colour |= colour;
            has_shape |= shape;
            has_both |= colour && shape;
        }
    return has_both || (is_emphasis(role_of(cell)) && has_colour && has_shape);
}

static bool has_words_in(Pane pane, Role role)
{
    for (int row = 0; row < pane.height; row++)
        for (int column = 0; column < pane.width; column++) {
            Cell cell = *pane_cell(pane, row, column);
            if (role_of(cell) == role && cell.character >= 'A' && cell.character <= 'z' &&
                cell.target.kind != TARGET_LEGEND)
                return true;
        }
    return false;
}

/* A mark may be explained where it stands, by words in its row that have its colour. Three views
 * are charts, whose bars and lines are all named so, and whose dots are the rest of a bar. */
static bool is_labelled(const PlacedView *picture, int row, Cell mark)
{
    const View *view = picture->view;
    Pane pane = picture->pane;
    if (view == &progress_view || view == &spending_view || view == &roofline_view)
        return role_of(mark) == ROLE_IDLE || has_words_in(pane, role_of(mark));
    return has_words_in(pane_part(pane, row, 0, pane.width, 1), role_of(mark));
}

static void check_marks(Reading *reading, const PlacedView *picture)
{
    Pane pane = picture->pane;
    for (int row = 1; row < pane.height; row++) {
        Cell previous = {.character = ' '};
        for (int column = 0; column < pane.width; column++) {
            Cell cell = *pane_cell(pane, row, column);
            bool is_repeat = cell.character == previous.character && cell.style == previous.style;
            if (is_repeat || cell.target.kind == TARGET_LEGEND)
                continue;
            previous = cell;
            bool is_explained = look_up(reading, picture, cell);
            faults.marks_seen += is_explained;
            if (!is_explained && is_mark(cell) && !is_labelled(picture, row, cell))
                fault(string_format("%s does not explain %s.", picture->view->name,
                                    describe(cell).text));
        }
    }
}

static bool are_one_state(const Entry *a, const Entry *b)
{
    for (int i = 0; i < COUNT_OF(wordings); i++)
        if (strstr(wordings[i], short_format("|%s|", a->words.text).text) &&
            strstr(wordings[i], short_format("|%s|", b->words.text).text))
            return true;
    return false;
}

static void check_pair(const Entry *a, const Entry *b)
{
    if (a->sample_count == 0 || b->sample_count == 0)
        return;
    Cell first = a->samples[0], second = b->samples[0];
    /* The selection has the shape of whatever it falls on. */
    if (is_emphasis(role_of(first)) || is_emphasis(role_of(second)))
        return;
    bool has_one_shape = first.character == second.character;
    bool looks_alike = has_one_shape && role_of(first) == role_of(second);
    bool means_alike = string_equal(a->words.text, b->words.text);
    if (looks_alike && !means_alike && !are_one_state(a, b))
        fault(string_format("%s means both '%s' and '%s'.", describe(first).text, a->words.text,
                            b->words.text));
    if (means_alike && !looks_alike)
        fault(string_format("'%s' is both %s and %s.", a->words.text, describe(first).text,
                            describe(second).text));
}

static void check_frame(Player *player)
{
    Reading reading = {.frame = player_frame(player), .views = player_views(player)};
    read_entries(&reading);
    array_each (picture, &reading.views)
        check_marks(&reading, picture);
    for (Entry *entry = reading.entries; entry < reading.entries + reading.entry_count; entry++) {
        if (entry->sample_count > 0 && !entry->is_used)
            fault(string_format("'%s' is listed, but not drawn.", entry->words.text));
        if (entry->sample_count > 0 && is_series(role_of(entry->samples[0])))
            fault(string_format("'%s' has a series' colour, which a state may share.",
                                entry->words.text));
        for (const Entry *earlier = reading.entries; earlier < entry; earlier++)
            check_pair(earlier, entry);
    }
    array_free(&reading.views);
}

static void check_at_each_size(Player *player, const char *id)
{
    PlayerPosition at = player_position(player);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        faults.place = short_format("%s %d, beat %d, %dx%d", id, at.step + 1, at.beat, sizes[i][0],
                                    sizes[i][1]);
        player_resize(player, sizes[i][0], sizes[i][1]);
        player_finish_work(player);
        check_frame(player);
    }
}

/* Each lesson is played twice: for a desk, and for a hall. */
START_TEST(every_mark_is_explained_and_nothing_else)
{
    Course *course = bundled_course();
    ck_assert_ptr_nonnull(course);
    const char *id = course->lessons.items[_i / 2].id;
    Playing playing;
    playing_start(&playing, (PlayerOptions){.presenting = _i % 2});
    playing_open(&playing, id, NONE);
    for (int presses = 0; !player_position(playing.player).is_finished; presses++) {
        ck_assert_int_lt(presses, MOST_PRESSES);
        check_at_each_size(playing.player, id);
        for (playing_press(&playing, ' '); player_is_moving(playing.player);) {
            player_tick(playing.player, TICK_MS);
            player_finish_work(playing.player);
            if (player_is_moving(playing.player))
                check_at_each_size(playing.player, id);
        }
    }
    ck_assert_msg(faults.count == 0, "%s has %d faults, which are listed above", id, faults.count);
    ck_assert_int_gt(faults.marks_seen, 0);
    text_free(&faults.told);
    playing_end(&playing);
    course_free(course);
}

void add_tests(TCase *tests)
{
    Course *course = bundled_course();
    tcase_add_loop_test(tests, every_mark_is_explained_and_nothing_else, 0,
                        course ? 2 * course->lessons.count : 1);
    if (course)
        course_free(course);
}
