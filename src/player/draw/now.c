/* The sentence under the pictures, on what happens in this cycle. */
#include "player/draw/draw.h"

static void narrate(const Player *player, int track, Text *sentence)
{
    const View *views[MAX_TILES + 1];
    int count = 0;
    const Slot *first = main_slot(player);
    if (first && first->view)
        views[count++] = first->view;
    array_each (slot, &player->slots)
        if (slot->view && slot != first && slot->rank < RANK_EXTRA)
            views[count++] = slot->view;
    Scene scene = scene_of(player, track);
    scene_narrate(&scene, views, count, sentence);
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
static void draw_both_narrations(const Player *player, Pane pane)
{
    Text first = {0}, second = {0};
    narrate(player, 0, &first);
    narrate(player, 1, &second);
    if (string_equal(text_string(&first), text_string(&second))) {
        draw_sentences(pane, tr(player->phrases, "Now:"), &first);
        text_free(&second);
        return;
    }
    int width = pane.width - utf8_width(tr(player->phrases, "Now in A:")) - 1;
    drop_repetition(&first, &second, width);
    drop_repetition(&second, &first, width);
    draw_sentences(pane_part(pane, 0, 0, pane.width, 1), tr(player->phrases, "Now in A:"), &first);
    draw_sentences(pane_part(pane, 1, 0, pane.width, 1), tr(player->phrases, "Now in B:"), &second);
}

void now_draw(const Player *player, Pane pane)
{
    Text prose = {0};
    if (player->track_count == 1)
        narrate(player, 0, &prose);
    if (player->track_count == 1 || race_describe(player, &prose))
        draw_sentences(pane, tr(player->phrases, "Now:"), &prose);
    else
        draw_both_narrations(player, pane);
}
