/* Asks the pictures for a sentence, the main one first, and fits it into its rows. */
#include "player/draw/now.h"

#include "base/utf8.h"
#include "player/viewer/comparison.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

static void narrate(const Pictures *pictures, int track, Text *sentence)
{
    const View *views[MAX_TILES];
    int count = 0;
    const PaneContent *first = pictures->context.main;
    if (first && first->view)
        views[count++] = first->view;
    array_each (content, &pictures->viewer->panes)
        if (content->view && content != first && content->rank < RANK_EXTRA)
            views[count++] = content->view;
    scene_narrate(&pictures->context.scenes[track], views, count, sentence);
}

/* Frees `prose`. */
static void draw_sentences(Pane pane, const char *label, Text *prose)
{
    int column = pane_text(pane, 0, 0, ROLE_CURRENT_LINE, label) + 1;
    Pane rest = pane_part(pane, 0, column, pane.width, pane.height);
    prose_shorten(prose, rest.width, rest.height);
    if (pane_prose(rest, ROLE_TEXT, text_string(prose)) > rest.height)
        pane_text(rest, rest.height - 1, rest.width - 1, ROLE_FAINT, GLYPH_MORE);
    text_free(prose);
}

/* If a row cannot hold all of `prose`, what `other` has already told makes way for the rest. */
static void drop_repetition(Text *prose, const Text *other, int width)
{
    if (other->length == 0 || !string_starts_with(text_string(prose), other->bytes) ||
        prose_height(prose->bytes, width) == 1)
        return;
    Text rest = {0};
    const char *after = prose->bytes + other->length;
    text_append(&rest, after + strspn(after, " "));
    text_free(prose);
    *prose = rest;
}

/* One sentence where both runs tell the same, and else a row for each. */
static void draw_both_narrations(const Pictures *pictures, Pane pane)
{
    Text first = {0}, second = {0};
    narrate(pictures, 0, &first);
    narrate(pictures, 1, &second);
    if (string_equal(text_string(&first), text_string(&second))) {
        draw_sentences(pane, tr(pictures->context.phrases, "Now:"), &first);
        text_free(&second);
        return;
    }
    int width = pane.width - utf8_width(tr(pictures->context.phrases, "Now in A:")) - 1;
    drop_repetition(&first, &second, width);
    drop_repetition(&second, &first, width);
    draw_sentences(pane_part(pane, 0, 0, pane.width, 1), tr(pictures->context.phrases, "Now in A:"),
                   &first);
    draw_sentences(pane_part(pane, 1, 0, pane.width, 1), tr(pictures->context.phrases, "Now in B:"),
                   &second);
}

void now_draw(const Pictures *pictures, Pane pane)
{
    Text prose = {0};
    if (pictures->context.track_count == 1)
        narrate(pictures, 0, &prose);
    if (pictures->context.track_count == 1 || comparison_describe(pictures->viewer, &prose))
        draw_sentences(pane, tr(pictures->context.phrases, "Now:"), &prose);
    else
        draw_both_narrations(pictures, pane);
}
