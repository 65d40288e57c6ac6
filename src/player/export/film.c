/* Drives a player with simulated time and keys, so that exports show what the terminal does. */
#include "player/export/film.h"

#include "base/utf8.h"

enum {
    /* Smooth enough to follow, and few enough frames for a page to stay small. */
    LEAST_FRAME_MS = 120,
    GLANCE_MS = 1200,
    READING_MS_PER_COLUMN = 35,
};

/* A recording has no keys, so it waits at each stop for as long as its words take to read. */
static int reading_time(const PlayerPosition *at)
{
    const Stage *stage = at->stage;
    const char *text = stage->question.ask ? stage->question.ask : stage->text;
    if (at->beat > stage->pauses.count)
        text = stage->after;
    else if (at->beat > 0)
        text = stage->pauses.items[at->beat - 1].text;
    return GLANCE_MS + (text ? READING_MS_PER_COLUMN * utf8_width(text) : 0);
}

typedef struct Film {
    Player *player;
    bool has_key_bar;
    Camera *camera;
    void *context;
} Film;

static void shoot(const Film *film, int milliseconds)
{
    Player *player = film->player;
    Canvas frame = *player_frame(player);
    frame.height -= film->has_key_bar; /* A film has no keys. */
    PlayerPosition at = player_position(player);
    bool is_stop = !player_is_moving(player);
    film->camera(film->context,
                 &(Shot){.frame = &frame,
                         .lesson = at.lesson,
                         .stage = at.stage,
                         .step = at.step,
                         .beat = at.beat,
                         .is_stop = is_stop,
                         .milliseconds = is_stop ? reading_time(&at) : milliseconds});
}

static void play_to_stop(const Film *film)
{
    Player *player = film->player;
    while (player_is_moving(player)) {
        int milliseconds = MAXIMUM(player_wait_ms(player), LEAST_FRAME_MS);
        shoot(film, milliseconds);
        player_tick(player, milliseconds);
        player_finish_work(player);
    }
    shoot(film, 0);
}

bool film_lesson(const Export *export, Camera *camera, void *context, Diagnostics *diagnostics)
{
    Player *player = player_new(&export->player);
    Film film = {.player = player,
                 .has_key_bar = !export->player.presenting,
                 .camera = camera,
                 .context = context};
    player_resize(player, export->width, export->height);
    bool is_fine = player_open_lesson(player, export->lesson, export->step, diagnostics);
    while (is_fine) {
        player_finish_work(player);
        PlayerPosition at = player_position(player);
        if (!at.lesson || (export->step != NONE && export->step != at.step))
            break;
        is_fine = at.stage != NULL;
        if (is_fine) {
            play_to_stop(&film);
            player_input(player, (Input){.key = ' '});
        } else {
            /* Once more, for the messages that the player kept to itself. */
            stage_free(lesson_stage(at.lesson, at.step, &(StageOptions){0}, diagnostics));
        }
    }
    player_free(player);
    return is_fine;
}

bool next_cell_run(const Canvas *canvas, int row, CellRun *run)
{
    const Cell *cells = canvas->cells + row * canvas->width;
    int column = run->column += run->width;
    text_truncate(&run->text, 0);
    if (column >= canvas->width) {
        text_free(&run->text);
        return false;
    }
    run->style = cells[column].style;
    bool is_wide = character_width(cells[column].character) == 2;
    do
        text_append_character(&run->text, cells[column].character ? cells[column].character : ' ');
    while (++column < canvas->width && !is_wide && cells[column].style == run->style &&
           character_width(cells[column].character) < 2);
    run->width = column - run->column + is_wide;
    return true;
}

Paint paint_of(const Export *export, Style style)
{
    Look look = theme_look(export->theme, 256, export->player.presenting, style);
    bool is_dark = export->theme == THEME_DARK;
    uint32_t ink = is_dark ? 0xdcdcdc : 0x1c1c1c, paper = is_dark ? 0x16181d : 0xffffff;
    ink = look.foreground == DEFAULT_COLOUR ? ink : palette_rgb(look.foreground);
    paper = look.background == DEFAULT_COLOUR ? paper : palette_rgb(look.background);
    return (Paint){.ink = look.reversed ? paper : ink,
                   .paper = look.reversed ? ink : paper,
                   .has_paper = look.reversed || look.background != DEFAULT_COLOUR,
                   .bold = look.bold,
                   .underlined = look.underlined};
}

void append_xml_escaped(Text *out, const char *text)
{
    while (*text) {
        uint32_t character = utf8_next(&text);
        if (character < 0x80 && strchr("&<>\"", (int)character))
            text_format(out, "&#%d;", (int)character);
        else if (character_is_control(character) || (character | 1) == 0xffff)
            text_append(out, " "); /* XML has no way to write these. */
        else
            text_append_character(out, character);
    }
}
